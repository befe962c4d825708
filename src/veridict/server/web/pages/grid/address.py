"""Reading the page's address, which may be old, or typed by hand."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from starlette.datastructures import QueryParams

from veridict.analysis.agents.records import Severity
from veridict.results.positions import Action, Structure
from veridict.server.web.pages.grid.headings import Headings, Nature, headings_of
from veridict.server.web.pages.grid.view import ALL, EXPIRY, NONE, STATE_OF, Height, View
from veridict.service.board.briefs import CellState
from veridict.service.board.ordering import Sort
from veridict.service.board.sheet import Sheet

LONGEST_SEARCH = 200
_MOST_DIGITS = 9
_FREE_TEXT = ("q", "contract_type")
_SINGLE = ("q", "structure", "sort", "reverse", "rows")
_NARROWING = ("action", "severity", "structure")


@dataclass(frozen=True, slots=True)
class Address:
    view: View
    offset: int
    sought: str
    """The family whose page of rows is wanted, if the address names a cell and no page."""
    lost_a_filter: bool
    """A filter that is silently ignored would pass for an answer."""


def address_of(params: QueryParams, sheet: Sheet) -> Address:
    headings = headings_of(sheet)
    allowed = _allowed(headings, has_deal=sheet.structure is not None)
    given = dict.fromkeys(_given(params))
    understood = (
        (name, value)
        for name, value in given
        if name in _FREE_TEXT or value in allowed.get(name, ())
    )
    view = View(headings, tuple(understood))
    lost = {name for name, _ in given.keys() - set(view.pairs)}
    family_id, _, column = params.get("open", "").partition("/")
    offset = params.get("offset", "")
    return Address(
        view=_tidied(view, sheet, also={column, params.get("provision", "")}),
        offset=int(offset) if offset.isdecimal() and len(offset) <= _MOST_DIGITS else 0,
        sought="" if offset else family_id,
        lost_a_filter=any(name in _NARROWING or name.startswith(STATE_OF) for name in lost),
    )


def _given(params: QueryParams) -> Iterator[tuple[str, str]]:
    """With the API's way of naming a column's states turned into the page's."""
    column = params.get("provision") or params.get("column") or ""
    for name, value in params.multi_items():
        if words := " ".join(value.split())[:LONGEST_SEARCH]:
            yield STATE_OF + column if name == "state" else name, words


def _allowed(headings: Headings, has_deal: bool) -> dict[str, Container[str]]:
    answered = [key for key, heading in headings.items() if heading.has_states]
    optional = headings.keys() - {Nature.CONTRACT}
    return {
        **dict.fromkeys((STATE_OF + key for key in answered), tuple(CellState)),
        "action": tuple(Action) if has_deal else (),
        "structure": tuple(Structure) if has_deal else (),
        "severity": tuple(Severity) if has_deal else (),
        "sort": (*Sort, EXPIRY, *answered),
        "reverse": ("true", "1"),
        "rows": tuple(Height),
        "show": {ALL, NONE, *optional},
        "hide": optional,
    }


def _tidied(view: View, sheet: Sheet, also: set[str]) -> View:
    """One view has one address, with no default in it. `also` are columns to be shown."""
    defaults = (sheet.structure, Sort.RISK, Height.USUAL)
    for name in _SINGLE:
        value = view.one(name)
        is_default = not value or (name != "q" and value in defaults)
        view = view.having(name) if is_default else view.having(name, value)
    hidden = [key for key in view.all("hide") if key not in {*view.all("show"), *also}]
    keys = {key for key, each in view.headings.items() if each.nature is Nature.PROVISION}
    view = view.showing((view.provisions | (also & keys)) - set(hidden))
    return view.having("hide", *(key for key in hidden if key not in keys))
