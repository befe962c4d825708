"""All that a contract's report is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict

from veridict.analysis.agents.comparison import Prevalence
from veridict.analysis.agents.records import ClauseAnalysis, Deviation
from veridict.analysis.findings import State
from veridict.clauses.model import Clause, Outline
from veridict.documents.model import Document, FlagKind, Span
from veridict.llm.ledger import Call
from veridict.reports.contract.record.report import Place
from veridict.results.cells import Evidence
from veridict.results.documents import ReviewedFile

_POORLY_READ = (FlagKind.UNREAD_PAGES, FlagKind.WEAK_SCAN, FlagKind.OTHER_LANGUAGE)


class Citation(TypedDict):
    supporting_quote: str
    start: int
    end: int
    page: int | None
    section: str | None


@dataclass(frozen=True, kw_only=True)
class Dossier:
    file: ReviewedFile
    document: Document
    outline: Outline
    analyses: Sequence[ClauseAnalysis]
    max_error: float
    analysed_at: datetime | None = None
    """When the analysis was stored. The time of writing would change the files on every run."""
    prevalence: Prevalence | None = None
    calls: Sequence[Call] = ()
    """The ledger's calls about this contract."""

    @property
    def contract_id(self) -> str:
        if self.file.document_id is None:
            raise ValueError(f"{self.file.path} is marked as reviewed but has no document id.")
        return self.file.document_id

    @property
    def is_well_read(self) -> bool:
        """Whether silence from the agents can mean that nothing is there."""
        return not any(flag.kind in _POORLY_READ for flag in self.file.flags)

    @property
    def law(self) -> str | None:
        cell = self.file.provisions["governing_law"]
        law = cell.terms.get("law") if cell.state is State.FOUND else None
        return law if isinstance(law, str) else None

    def clause_id(self, index: int) -> str:
        """As in the clause stream."""
        return f"{self.contract_id}_{index + 1}"

    def heading(self, clause: Clause) -> str | None:
        return next((above.title for above in self.outline.lineage(clause) if above.title), None)

    def cite(self, span: Span) -> Citation:
        return Citation(
            supporting_quote=self.document.cut(span),
            start=span.start,
            end=span.end,
            page=self.document.page_at(span.start),
            section=self.outline.section_at(span.start),
        )

    def place(self, words: Span | Evidence) -> Place:
        clause = self.outline.clause_at(words.start)
        return Place(
            **self.cite(Span(words.start, words.end)),
            clause_id=self.clause_id(clause.index),
            clause_title=self.heading(clause),
        )

    def prevalence_of(self, deviation: Deviation) -> str | None:
        if self.prevalence is None or not deviation.feature:
            return None
        return self.prevalence.sentence(deviation.feature)
