"""The grid's filters and orders in words, and the chips that undo them."""

from collections.abc import Iterator
from dataclasses import dataclass

from veridict.reports.outcomes import ACTIONS, STRUCTURES
from veridict.results.columns import AnswerType
from veridict.server.web.pages.grid.headings import Heading, Nature
from veridict.server.web.pages.grid.view import EXPIRY, STATE_OF, View
from veridict.server.web.states import STATES
from veridict.service.board.ordering import Sort


@dataclass(frozen=True, slots=True)
class Sorting:
    sort: str
    reverse: bool
    label: str
    column: str = Nature.CONTRACT
    """The key of the heading under which it is offered."""


@dataclass(frozen=True, slots=True)
class Chip:
    label: str
    undo: str
    """The address without it."""


SORTINGS = (
    Sorting(Sort.RISK, False, "Riskiest first", Nature.FLAG),
    Sorting(Sort.ACTION, False, "Strongest action first", Nature.ACTION),
    Sorting(Sort.VALUE, False, "Largest revenue first", Nature.VALUE),
    Sorting(EXPIRY, False, "Soonest to expire first", Nature.TERM),
    Sorting(Sort.OPEN, False, "Most open points first"),
    Sorting(Sort.COUNTERPARTY, False, "Counterparty, A to Z"),
    Sorting(Sort.TITLE, False, "Title, A to Z"),
    Sorting(Sort.CONTRACT_TYPE, False, "Type, A to Z"),
    Sorting(Sort.PATH, False, "Order of the data room"),
)
ANSWER_TYPES = {
    AnswerType.YES_NO: "Yes or no",
    AnswerType.DATE: "A date",
    AnswerType.AMOUNT: "An amount",
    AnswerType.PERCENT: "A percentage",
    AnswerType.NUMBER: "A number",
    AnswerType.PERIOD: "A period",
    AnswerType.PARTY: "A party",
    AnswerType.TEXT: "The clause’s words",
}
_FROM_END_TO_END = {
    AnswerType.YES_NO: ("No first", "Yes first"),
    AnswerType.DATE: ("Earliest first", "Latest first"),
    AnswerType.PERIOD: ("Shortest first", "Longest first"),
    AnswerType.PARTY: ("A to Z", "Z to A"),
    AnswerType.TEXT: ("A to Z", "Z to A"),
}


def sortings_under(heading: Heading) -> list[Sorting]:
    key = heading.key
    if not heading.has_states:
        return [sorting for sorting in SORTINGS if sorting.column == key]
    up, down = "Found first", "Not found first"
    if heading.own:
        up, down = _FROM_END_TO_END.get(heading.own.type, ("Lowest first", "Highest first"))
    return [Sorting(key, False, up, key), Sorting(key, True, down, key)]


def sorting_of(view: View) -> Sorting:
    if usual := next((each for each in SORTINGS if each.sort == view.sort), None):
        return Sorting(
            usual.sort, view.reverse, usual.label + ", reversed" * view.reverse, usual.column
        )
    heading = view.headings[view.sort]
    label = sortings_under(heading)[view.reverse].label
    return Sorting(view.sort, view.reverse, f"{heading.name}, {label}", heading.key)


def filtered_columns(view: View) -> set[str]:
    homes = {"action": Nature.ACTION, "severity": Nature.FLAG, "contract_type": Nature.CONTRACT}
    return {*view.states, *(home for name, home in homes.items() if view.all(name))}


def chips_of(view: View) -> Iterator[Chip]:
    def chip(name: str, title: str, values: list[str]) -> Iterator[Chip]:
        if values:
            yield Chip(f"{title}: {' or '.join(values)}", view.having(name).url)

    selection = view.selection
    yield from chip("q", "Search", [f"“{words}”" for words in view.all("q")])
    yield from chip("structure", "As if", [STRUCTURES[view.structure]] if view.structure else [])
    yield from chip("action", "Action", [ACTIONS[each] for each in selection.actions])
    yield from chip(
        "severity", "Gravest flag", [each.capitalize() for each in selection.severities]
    )
    yield from chip("contract_type", "Type", list(selection.contract_types))
    for key, states in view.states.items():
        yield from chip(STATE_OF + key, view.headings[key].name, [STATES[each] for each in states])
    if view.sort != Sort.RISK or view.reverse:
        yield Chip(f"Sorted: {sorting_of(view).label}", view.sorted_by(Sort.RISK).url)
