"""What is asked of the grid. All of it is in the page's address, so that it can be shared."""

from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import urlencode

from veridict.analysis.agents.records import Severity
from veridict.analysis.provisions import provisions
from veridict.results.positions import Action, Structure
from veridict.server.web.pages.grid.headings import Heading, Headings, Nature, usual_provisions
from veridict.service.board.briefs import CellState
from veridict.service.board.listing import Selection
from veridict.service.board.ordering import ByColumn, ByExpiry, ByProvision, Order, Sort

STATE_OF = "is."
"""As in `is.exclusivity=found`. Unlike the API's `state`, it can be given for several columns."""
ALL, NONE = "all", "none"
EXPIRY = "expiry"
_FILTERS = ("q", "action", "severity", "contract_type")


class Height(StrEnum):
    COMPACT = "compact"
    USUAL = "usual"
    WHOLE = "whole"


@dataclass(frozen=True, slots=True)
class View:
    headings: Headings
    pairs: tuple[tuple[str, str], ...] = ()
    """Parameters that have been checked."""

    def all(self, name: str) -> tuple[str, ...]:
        return tuple(value for each, value in self.pairs if each == name)

    def one(self, name: str, default: str = "") -> str:
        return next(reversed(self.all(name)), default)

    def having(self, name: str, *values: str) -> "View":
        """With these values in place of the parameter's own, if any."""
        others = (pair for pair in self.pairs if pair[0] != name)
        return View(self.headings, (*others, *((name, value) for value in values)))

    def unfiltered(self) -> "View":
        return View(self.headings, tuple(pair for pair in self.pairs if not _is_filter(pair[0])))

    def sorted_by(self, sort: str, reverse: bool = False) -> "View":
        named = () if sort == Sort.RISK else (sort,)
        return self.having("sort", *named).having("reverse", *["true"] * reverse)

    def filtered_as(self, selection: Selection) -> "View":
        view = self.having("action", *selection.actions)
        for key, states in selection.cells.items():
            view = view.having(STATE_OF + key, *states)
        return view

    def showing(self, keys: set[str]) -> "View":
        """Of the provisions, these alone."""
        if keys == provisions().keys():
            return self.having("show", ALL)
        if keys == usual_provisions() >= self._named_provisions():
            return self.having("show")
        return self.having("show", *([key for key in provisions() if key in keys] or [NONE]))

    def hiding(self, heading: Heading) -> "View":
        if heading.nature is Nature.PROVISION:
            return self.showing(self.provisions - {heading.key})
        return self.having("hide", *self.all("hide"), heading.key)

    @property
    def url(self) -> str:
        """Of its first page."""
        return f"?{urlencode(self.pairs)}"

    @property
    def is_filtered(self) -> bool:
        return any(_is_filter(name) for name, _ in self.pairs)

    @property
    def sort(self) -> str:
        return self.one("sort", Sort.RISK)

    @property
    def reverse(self) -> bool:
        return bool(self.one("reverse"))

    @property
    def height(self) -> Height:
        return Height(self.one("rows", Height.USUAL))

    @property
    def provisions(self) -> set[str]:
        """By default, the usual ones and any that is filtered or sorted by."""
        if not (chosen := self.all("show")):
            return usual_provisions() | self._named_provisions()
        return set(provisions()) if ALL in chosen else provisions().keys() & set(chosen)

    @property
    def shown(self) -> list[Heading]:
        hidden = {*self.all("hide"), *(provisions().keys() - self.provisions)}
        return [heading for key, heading in self.headings.items() if key not in hidden]

    @property
    def states(self) -> dict[str, tuple[CellState, ...]]:
        """By the key of each column that is filtered."""
        names = dict.fromkeys(name for name, _ in self.pairs if name.startswith(STATE_OF))
        return {n.removeprefix(STATE_OF): tuple(map(CellState, self.all(n))) for n in names}

    @property
    def structure(self) -> Structure | None:
        """If it is not the deal's own."""
        return Structure(named) if (named := self.one("structure")) else None

    @property
    def selection(self) -> Selection:
        order = self._order()
        return Selection(
            words=self.one("q"),
            cells=self.states,
            actions=tuple(map(Action, self.all("action"))),
            structure=self.structure,
            contract_types=self.all("contract_type"),
            severities=tuple(map(Severity, self.all("severity"))),
            sort=order,
            reverse=self.reverse and not isinstance(order, ByColumn),
        )

    def _order(self) -> Order:
        if self.sort in tuple(Sort):
            return Sort(self.sort)
        if self.sort == EXPIRY:
            return ByExpiry()
        own = self.headings[self.sort].own
        return ByColumn(own.key, self.reverse) if own else ByProvision(self.sort)

    def _named_provisions(self) -> set[str]:
        return provisions().keys() & {*self.states, self.sort}


def _is_filter(name: str) -> bool:
    return name in _FILTERS or name.startswith(STATE_OF)
