"""The sample, as a lottery: each cell has a ticket, and those up to a cut-off are drawn.

A ticket depends only on the seed, the file's bytes and the provision. So a sample can grow, and the
cells of a new file join it with the same chance as all the others had.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from hashlib import sha256
from typing import Protocol, TypeVar

from veridict.analysis.findings import State
from veridict.deal.audit.bounds import draws_needed
from veridict.results.cells import Cell
from veridict.results.documents import ReviewedFile
from veridict.results.review import Review

CONFIDENCE = 0.95


def risk_at(draw: int) -> float:
    """The chance that one stratum's bound fails, at the first draw or a later one.

    Topping a sample up until its bound is good enough gives luck several tries. So each draw may
    spend only half of the risk that is left.
    """
    return (1 - CONFIDENCE) / len(State) * 0.5**draw


@dataclass(frozen=True, slots=True)
class Verdict:
    check: str
    right: bool
    by: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Audit:
    """This record is stored, so a new field needs a default."""

    seed: int = 0
    wanted: float = 0.05
    cut_offs: dict[State, str] = field(default_factory=dict)
    draws: dict[State, int] = field(default_factory=dict)
    verdicts: tuple[Verdict, ...] = ()

    def standing_verdicts(self) -> Mapping[str, Verdict]:
        return {verdict.check: verdict for verdict in self.verdicts}


class Lot(Protocol):
    """A settled cell, as far as the lottery needs to know it."""

    @property
    def ticket(self) -> str: ...

    @property
    def check(self) -> str: ...


L = TypeVar("L", bound=Lot)

Lots = Mapping[State, Sequence[Lot]]
"""Each state's settled cells, in the order of their tickets."""


@dataclass(frozen=True, slots=True)
class Entry:
    ticket: str
    file: ReviewedFile
    provision: str
    cell: Cell

    @property
    def check(self) -> str:
        return check_of(self.file.document_id, self.provision, self.cell)


def check_of(document_id: str | None, provision: str, cell: Cell) -> str:
    """Names the cell with its answer, since a verdict on one answer says nothing of another."""
    quote = " ".join(cell.evidence[0].quote.split()) if cell.evidence else ""
    # The letter keeps a spreadsheet from taking it for a number.
    return "C" + _digest(document_id, provision, cell.state, quote)[:12]


def ticket_of(seed: int, document_id: str | None, provision: str) -> str:
    return _digest(seed, document_id, provision)


def lots_of(review: Review, seed: int) -> Lots:
    return {state: settled_cells(review, seed, state) for state in State}


def settled_cells(review: Review, seed: int, state: State) -> list[Entry]:
    """In the order in which they are drawn."""
    entries = (
        Entry(ticket_of(seed, file.document_id, provision), file, provision, cell)
        for file in review.documents
        for provision, cell in file.provisions.items()
        if cell.settled and cell.state is state
    )
    return sorted(entries, key=lambda entry: entry.ticket)


def drawn_of(entries: Sequence[L], audit: Audit, state: State) -> Sequence[L]:
    cut_off = audit.cut_offs.get(state, "")
    return entries[: bisect_right(entries, cut_off, key=lambda entry: entry.ticket)]


def drawn(review: Review, audit: Audit) -> Iterator[Entry]:
    for state in State:
        yield from drawn_of(settled_cells(review, audit.seed, state), audit, state)


def wrong_among(entries: Sequence[L], audit: Audit) -> list[L]:
    verdicts = audit.standing_verdicts()
    return [e for e in entries if e.check in verdicts and not verdicts[e.check].right]


def next_draw(entries: Sequence[Lot], audit: Audit, state: State) -> tuple[int, int]:
    """The size of sample that the wanted bound needs, and the number of the draw that it is."""
    sample, draw = drawn_of(entries, audit, state), audit.draws.get(state, 1)
    wrong = len(wrong_among(sample, audit))
    size = draws_needed(wrong, len(entries), audit.wanted, risk_at(draw))
    if size > len(sample) and audit.verdicts:
        return draws_needed(wrong, len(entries), audit.wanted, risk_at(draw + 1)), draw + 1
    return size, draw


def enlarged(audit: Audit, review: Review) -> Audit:
    return enlarged_among(audit, lots_of(review, audit.seed))


def enlarged_among(audit: Audit, lots: Lots) -> Audit:
    """With as many cells drawn as the wanted bound needs. A sample never shrinks."""
    cut_offs, draws = dict(audit.cut_offs), dict(audit.draws)
    for state, entries in lots.items():
        size, draws[state] = next_draw(entries, audit, state)
        if size:
            cut_offs[state] = max(entries[size - 1].ticket, cut_offs.get(state, ""))
    return replace(audit, cut_offs=cut_offs, draws=draws)


def _digest(*parts: object) -> str:
    return sha256("\0".join(map(str, parts)).encode()).hexdigest()
