"""A contract's own report, written again once a lawyer has decided any of its cells."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import Library, Prevalence, with_deviations
from veridict.analysis.findings import Finding, State, Terms
from veridict.documents.model import Span
from veridict.jobs import fingerprints
from veridict.llm.ledger import Call
from veridict.results.cells import Cell
from veridict.results.documents import ReviewedFile
from veridict.results.review import Review
from veridict.results.risk import RiskSummary, stored_at
from veridict.store.matter import Matter
from veridict.store.report_shapes import LIBRARY, PROFILES, REWRITTEN, Rewritten


def with_decided_reports(review: Review, matter: Matter, folder: Path, baseline_key: str) -> Review:
    """A withdrawn decision counts too, since `folder` starts with the last delivery's reports."""
    earlier, now = matter.memos.get(REWRITTEN) or {}, {}
    writer, files = _Writer(matter, folder, review.max_error), []
    for file in review.documents:
        id = file.document_id or ""
        marked = any(cell.mark for cell in file.provisions.values())
        if file.risk and (marked or id in earlier):
            key = fingerprints.digest([baseline_key, file.model_dump_json()])
            last = earlier.get(id)
            if not last or (last.key, last.digest) != (key, _digest(folder, id)):
                risk = writer.write(id, file)
                last = Rewritten(key, _digest(folder, id), risk)
            now[id], file = last, file.model_copy(update={"risk": last.risk})
        files.append(file)
    if now != earlier:
        matter.memos.put(REWRITTEN, now)
    return review.model_copy(update={"documents": tuple(files)})


class _Writer:
    def __init__(self, matter: Matter, folder: Path, max_error: float) -> None:
        self._matter, self._folder, self._max_error = matter, folder, max_error

    def write(self, id: str, file: ReviewedFile) -> RiskSummary:
        from veridict.analysis.agents.clause_by_clause import analyse_clauses
        from veridict.reports.contract.dossier import Dossier
        from veridict.reports.contract.files import write_contract_report

        matter = self._matter
        theirs = matter.findings(id)
        findings = [as_decided(finding, file.provisions[finding.provision]) for finding in theirs]
        case = Case(matter.contract(id), findings)
        stamp = matter.hearings.stamps().get(id)
        # What language models made of the clauses cannot be worked out again.
        analyses = (
            matter.clause_analyses(id) if stamp or findings == theirs else analyse_clauses(case)
        )
        if not (stamp and stamp.origin.library == self._library.digest):
            analyses = with_deviations(case, analyses, self._library)
        dossier = Dossier(
            file=file,
            document=case.contract.document,
            outline=case.outline,
            analyses=analyses,
            max_error=self._max_error,
            analysed_at=matter.analysed_at(id),
            prevalence=self._prevalence,
            calls=[call for call in self._calls if call.subject.document_id == id],
        )
        return write_contract_report(dossier, self._folder)

    @cached_property
    def _library(self) -> Library:
        return self._matter.memos.get(LIBRARY) or Library({})

    @cached_property
    def _prevalence(self) -> Prevalence:
        return Prevalence(self._library, self._matter.memos.get(PROFILES) or ())

    @cached_property
    def _calls(self) -> Sequence[Call]:
        return self._matter.ledger.calls()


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


def _digest(folder: Path, id: str) -> str:
    return hashlib.sha256((folder / stored_at(id, "json")).read_bytes()).hexdigest()
