"""A clause's best reading, and every other reading that its doubts allow."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from veridict.analysis.findings import State
from veridict.analysis.particulars.ownership.records import Unquoted
from veridict.deal.room import Paper, Room
from veridict.documents.model import FlagKind
from veridict.results.cells import Cell, Evidence
from veridict.results.families import Change, Family, LackKind

T = TypeVar("T")

_UNREVIEWED = Cell(state=State.NOT_FOUND, settled=False, probability=0, evidence=())


@dataclass(frozen=True, slots=True)
class Clause:
    """One provision in force."""

    cell: Cell
    doubt: str | None
    """Why the provision may be there although not found, or absent although found."""
    rivals: tuple[Cell, ...] | None = None
    """All else that it may say, if it is there. None if it may say anything."""

    @property
    def found(self) -> bool:
        return self.cell.state is State.FOUND

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return self.cell.evidence if self.found else ()

    @property
    def words(self) -> str:
        quoted = (*self.evidence, *self.cell.term_sources)
        return " ".join(" ".join(e.quote for e in quoted).lower().split())

    def flag(self, term: str) -> bool:
        return bool(self.cell.terms.get(term))

    def text(self, term: str) -> str | None:
        value = self.cell.terms.get(term)
        return value if isinstance(value, str) else None

    def listed(self, term: str) -> tuple[str, ...]:
        value = self.cell.terms.get(term)
        return value if isinstance(value, tuple) else ()

    def is_open(self, *terms: str) -> bool:
        return any(term in self.cell.open_terms for term in terms)


@dataclass(slots=True)
class Readings(Generic[T]):
    """Of a frozen dataclass of facts."""

    best: T
    possible: set[T] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.possible.add(self.best)

    def vary(self, fact: str, values: Iterable[Any], when: object = True) -> None:
        """Doubts combine, as two may change the action where neither does alone."""
        if when:
            known: list[Any] = list(self.possible)
            self.possible |= {replace(k, **{fact: value}) for value in values for k in known}


def binding_papers(family: Family, room: Room) -> list[Paper]:
    return [room.papers[member.path] for member in family.members if member.binding]


def clause_in_force(family: Family, room: Room, provision: str) -> Clause:
    cell = family.provisions.get(provision, _UNREVIEWED)
    if cell.mark and not cell.mark.stale:
        return Clause(cell.model_copy(update={"open_terms": ()}), None)
    if cell.state is State.NOT_FOUND and provision not in family.history:
        for paper in reversed(binding_papers(family, room)):
            if missed := _second_look(paper, provision, cell):
                return replace(missed, rivals=_rivals(family, room, provision))
    if cell.settled:
        return Clause(cell, None)
    return Clause(cell, "is not settled", _rivals(family, room, provision))


def _rivals(family: Family, room: Room, provision: str) -> tuple[Cell, ...] | None:
    """What each paper says or may say, if the whole text was swept and nothing else turned up."""
    changes = {version.change for version in family.history.get(provision, ())}
    unseen = any(lack.kind is not LackKind.SIGNATURE for lack in family.lacks)
    papers = binding_papers(family, room)
    if unseen or not papers or changes & {Change.AMENDED, Change.UNCERTAIN}:
        return None
    cells = []
    for paper in papers:
        own, ownership = paper.file.provisions.get(provision), paper.particulars.ownership
        swept = next((a for a in ownership.accounted if a.provision == provision), None)
        unread = any(flag.kind is not FlagKind.STRUCTURE for flag in paper.file.flags)
        # Language models may have seen what neither the built-in jury nor the sweep did.
        if own is None or swept is None or unread or own.rivals:
            return None
        if own.state is State.FOUND:
            cells.append(own)
        cells += [_as_found(own, paper, reading) for reading in swept.readings]
    return tuple(cells)


def _as_found(cell: Cell, paper: Paper, reading: Unquoted) -> Cell:
    evidence, terms = tuple(map(paper.cite, reading.passages)), reading.terms
    read = {"evidence": evidence, "terms": terms.values, "open_terms": terms.open}
    return cell.model_copy(update={"state": State.FOUND, **read})


def _second_look(paper: Paper, provision: str, cell: Cell) -> Clause | None:
    """Wording that the jury passed over opens the cell; if it is plain, it is the best reading."""
    look = next((u for u in paper.particulars.ownership.unquoted if u.provision == provision), None)
    if look is None:
        return None
    terms, doubt = look.terms, "was not found, but some wording reads like one"
    if not (terms.values.get("effect") or terms.values.get("consent_required")):
        return Clause(cell, doubt)
    if {"effect", "consent_required"} & {*terms.open}:
        return Clause(cell, doubt)
    return Clause(_as_found(cell, paper, look), doubt)
