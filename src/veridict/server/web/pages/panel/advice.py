"""What the deal sets off in a family: its action and its flags."""

from dataclasses import dataclass

from veridict.analysis.agents.records import Severity
from veridict.reports.outcomes import ACTIONS, STRUCTURES, result_in_words
from veridict.results.deal import RedFlag
from veridict.results.positions import Action, Outcome, Position
from veridict.server.web.pages.panel.fields import Field
from veridict.server.web.pages.panel.heading import Choices, Heading, heading_of
from veridict.server.web.pages.panel.links import CellLink, Cited, Links
from veridict.service.board.examining import Dossier, Examined

_TRANSFER = ("change_of_control", "anti_assignment")
_NOT_TRIGGERED = "the deal triggers nothing"


@dataclass(frozen=True, slots=True)
class Under:
    structure: str
    chosen: bool
    result: str
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class ActionView:
    heading: Heading
    position: Position
    structures: tuple[Under, ...]
    """The deal's own first."""
    quotes: tuple[Cited, ...]
    rests_on: tuple[CellLink, ...]
    field: Field


@dataclass(frozen=True, slots=True)
class FlagView:
    heading: Heading
    flag: RedFlag
    dismissed: bool
    quotes: tuple[Cited, ...]
    rests_on: tuple[CellLink, ...]
    field: Field


def structures_of(found: Dossier, position: Position) -> tuple[Under, ...]:
    """Under the deal's own it is the position, which a lawyer may have decided."""
    own = found.setting.deal.profile.structure if found.setting.deal else None
    outcomes = {
        key: position if key is own else position.by_structure.get(key) for key in STRUCTURES
    }
    each = (
        Under(STRUCTURES[key], key is own, result_in_words(outcome), outcome)
        for key, outcome in outcomes.items()
        if outcome
    )
    return tuple(sorted(each, key=lambda under: not under.chosen))


def action_view(found: Examined, position: Position, links: Links) -> ActionView:
    action, answer = position.action, result_in_words(position)
    choices = Choices(f"the result is “{ACTIONS[action]}”", _NOT_TRIGGERED)
    if action is Action.REVIEW:
        choices = Choices(
            "This one is left to you. Give it as a correction.", _NOT_TRIGGERED, False
        )
    elif action is Action.NONE:
        choices = Choices(_NOT_TRIGGERED, _NOT_TRIGGERED)
        answer += "" if position.settled else ": on the best reading, not triggered"
    quotes = links.cite(position.evidence)
    options = tuple(
        (each.value, name) for each, name in ACTIONS.items() if each is not Action.REVIEW
    )
    if action is Action.REVIEW:
        options = (("", "Choose…"), *options)
    keys = (*position.depends_on, *(step.provision for step in position.steps), *_TRANSFER)
    return ActionView(
        heading=heading_of(
            found, links, "Result for this deal", answer, choices, links.opening(quotes)
        ),
        position=position,
        structures=structures_of(found, position),
        quotes=quotes,
        rests_on=links.cells(keys),
        field=Field("to", "The right result", "select", (action.value,), options),
    )


def flag_view(found: Examined, flag: RedFlag, links: Links) -> FlagView:
    dismissed, quotes = flag in found.detail.dismissed, links.cite(flag.evidence)
    answer = "No issue" if dismissed else f"{flag.severity.capitalize()}: {flag.finding}"
    choices = Choices(f"it is an issue, of {flag.severity} severity", "it is no issue")
    options = tuple((each.value, each.capitalize()) for each in Severity)
    return FlagView(
        heading=heading_of(found, links, flag.title, answer, choices, links.opening(quotes)),
        flag=flag,
        dismissed=dismissed,
        quotes=quotes,
        rests_on=links.cells(flag.provisions),
        field=Field("to", "The right severity", "select", (flag.severity.value,), options),
    )
