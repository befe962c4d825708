"""What a heading or a button of the toolbar offers, with how many rows each filter would leave."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from veridict.analysis.agents.records import Severity
from veridict.reports.outcomes import ACTIONS, STRUCTURES
from veridict.server.web.pages.grid.headings import Heading, Nature
from veridict.server.web.pages.grid.labels import SORTINGS, Sorting, sortings_under
from veridict.server.web.pages.grid.view import STATE_OF, View
from veridict.server.web.states import STATES
from veridict.service.board.briefs import CellState
from veridict.service.board.sheet import Sheet
from veridict.service.refusals import NotFound


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str
    current: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str
    count: int
    ticked: bool
    state: CellState | None = None


@dataclass(frozen=True, slots=True)
class Filter:
    parameter: str
    options: Sequence[Option]


@dataclass(frozen=True, slots=True)
class Menu:
    title: str
    note: str = ""
    links: Sequence[Link] = ()
    filter: Filter | None = None
    heading: Heading | None = None
    """The column that it can hide, or remove."""


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    headings: Sequence[Heading]
    alone: str
    """The address with no provisions but its own."""


def menu_of(name: str, view: View, sheet: Sheet) -> Menu:
    """`name` is a heading's key, or that of a button of the toolbar."""
    match name:
        case "sort":
            offered = [
                each for each in SORTINGS if each.column in view.headings or each.sort == "risk"
            ]
            return Menu("Sort", links=_sorts(offered, view))
        case "structure" if sheet.structure:
            note = (
                "Shows the action under another structure. The deal and its flags stay as they are."
            )
            return Menu("Structure", note, _structures(view, sheet))
        case "type":
            return Menu("Type of contract", filter=_types(view, sheet))
    if (heading := view.headings.get(name)) is None:
        raise NotFound("This column is no longer in the grid.")
    return Menu(
        title=heading.name,
        note=heading.question,
        links=_sorts(sortings_under(heading), view),
        filter=_filter_under(heading, view, sheet),
        heading=None if heading.nature is Nature.CONTRACT else heading,
    )


def groups_of(view: View) -> list[Group]:
    optional = (each for each in view.headings.values() if each.nature is not Nature.CONTRACT)
    groups = ((name, list(own)) for name, own in groupby(optional, key=lambda each: each.group))
    return [Group(name, own, _alone(own, view)) for name, own in groups]


def _alone(headings: Sequence[Heading], view: View) -> str:
    keys = {heading.key for heading in headings}
    own = {heading.key for heading in headings if heading.nature is Nature.PROVISION}
    others = (
        key for key, each in view.headings.items() if each.nature in (Nature.TERM, Nature.OWN)
    )
    return view.showing(own).having("hide", *(key for key in others if key not in keys)).url


def _sorts(sortings: Sequence[Sorting], view: View) -> list[Link]:
    now = view.sort, view.reverse
    return [
        Link(
            each.label,
            view.sorted_by(each.sort, each.reverse).url,
            now == (each.sort, each.reverse),
        )
        for each in sortings
    ]


def _structures(view: View, sheet: Sheet) -> list[Link]:
    return [
        Link(
            name + " (this deal)" * (structure is sheet.structure),
            view.having("structure", structure).url,
            structure is (view.structure or sheet.structure),
        )
        for structure, name in STRUCTURES.items()
    ]


def _filter_under(heading: Heading, view: View, sheet: Sheet) -> Filter | None:
    if heading.has_states:
        return _states(heading, view, sheet)
    filters = {Nature.CONTRACT: _types, Nature.ACTION: _actions, Nature.FLAG: _severities}
    return filters[heading.nature](view, sheet) if heading.nature in filters else None


def _states(heading: Heading, view: View, sheet: Sheet) -> Filter:
    name = STATE_OF + heading.key
    counts, ticked = sheet.count_states(view.having(name).selection, heading.key), view.all(name)
    return Filter(name, [Option(s, STATES[s], n, s in ticked, s) for s, n in counts.items()])


def _actions(view: View, sheet: Sheet) -> Filter:
    under, ticked = view.structure or sheet.structure, view.all("action")
    counts = sheet.count(
        view.having("action").selection, lambda row: row.results[under].action if under else None
    )
    return Filter(
        "action", [Option(a, name, counts[a], a in ticked) for a, name in ACTIONS.items()]
    )


def _severities(view: View, sheet: Sheet) -> Filter:
    counts = sheet.count(view.having("severity").selection, lambda row: row.severity)
    ticked = view.all("severity")
    return Filter("severity", [Option(s, s.capitalize(), counts[s], s in ticked) for s in Severity])


def _types(view: View, sheet: Sheet) -> Filter:
    counts = sheet.count(view.having("contract_type").selection, lambda row: row.contract_type)
    ticked = {name.casefold(): name for name in view.all("contract_type")}
    names = ticked | {name.casefold(): name for name in counts if name}
    options = [
        Option(name, name, counts[name], key in ticked) for key, name in sorted(names.items())
    ]
    return Filter("contract_type", options)
