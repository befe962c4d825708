"""Gathers from the store what a worker needs for one contract's report or markup."""

from dataclasses import dataclass, replace
from functools import cached_property

from veridict.analysis.agents.comparison import Library, Prevalence
from veridict.analysis.findings import Finding, State, Terms
from veridict.documents.model import Span
from veridict.jobs.contract_tasks import PackedCase, Papers, ReportOrder
from veridict.results.cells import Cell
from veridict.results.documents import ReviewedFile
from veridict.store.matter import Matter
from veridict.store.report_shapes import LIBRARY, PROFILES


class ReportOrders:
    """Under the library, and among the contracts, of the last baseline."""

    def __init__(self, matter: Matter, max_error: float) -> None:
        self._matter, self._max_error = matter, max_error

    def order(self, file: ReviewedFile, in_room: bool = True) -> ReportOrder:
        """With any decisions on the file. A rating alone needs nothing of the room."""
        matter, id = self._matter, file.document_id or ""
        papers = papers_of(matter, id, self.library, self._max_error, file)
        if not in_room:
            return ReportOrder(file=file, papers=papers)
        return ReportOrder(
            file=file,
            papers=papers,
            prevalence=self._prevalence,
            calls=matter.ledger.calls(id),
            analysed_at=matter.analysed_at(id),
        )

    @cached_property
    def library(self) -> Library:
        return self._matter.memos.get(LIBRARY) or Library({})

    @cached_property
    def _prevalence(self) -> Prevalence:
        return Prevalence(self.library, self._matter.memos.get(PROFILES) or ())


def papers_of(
    matter: Matter, id: str, library: Library, max_error: float, file: ReviewedFile | None = None
) -> Papers:
    theirs, stamp = matter.findings(id), matter.hearings.stamp(id)
    findings = [as_decided(f, file.provisions[f.provision]) for f in theirs] if file else theirs
    return Papers(
        case=PackedCase(matter.packed_contract(id), findings),
        # What language models made of the clauses cannot be worked out again.
        clauses=matter.packed_clauses(id) if stamp or findings == theirs else None,
        library=library,
        compared=stamp is not None and stamp.origin.library == library.digest,
        max_error=max_error,
    )


@dataclass(frozen=True, slots=True)
class MarkupOrder:
    case: PackedCase
    clauses: bytes
    original: bytes
    library: Library
    author: str


def markup_order(matter: Matter, id: str, library: Library, author: str) -> MarkupOrder:
    case = PackedCase(matter.packed_contract(id), matter.findings(id))
    return MarkupOrder(case, matter.packed_clauses(id), matter.original(id), library, author)


def is_decided(file: ReviewedFile) -> bool:
    return any(cell.mark for cell in file.provisions.values())


def as_decided(finding: Finding, cell: Cell) -> Finding:
    if not cell.mark or cell.mark.stale:
        return finding
    sources = tuple(Span(e.start, e.end) for e in cell.term_sources)
    return replace(
        finding,
        state=cell.state,
        probability=float(cell.state is State.FOUND),
        evidence=tuple(Span(e.start, e.end) for e in cell.evidence),
        terms=Terms(cell.terms, cell.open_terms, sources),
        doubts=(),
    )
