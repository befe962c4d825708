"""The work that a worker process does towards one contract's own report."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import (
    Library,
    Prevalence,
    Profile,
    profile_of,
    with_deviations,
)
from veridict.analysis.findings import Finding
from veridict.jobs.messages import Beat
from veridict.jobs.tasks import allowance
from veridict.llm.ledger import Call
from veridict.results.documents import ReviewedFile
from veridict.results.risk import RiskSummary
from veridict.store import shapes
from veridict.store.packed import PackedContract


@dataclass(frozen=True, slots=True)
class PackedCase:
    contract: PackedContract
    findings: Sequence[Finding]

    def unpack(self) -> Case:
        return Case(self.contract.unpack(), self.findings)


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportOrder:
    file: ReviewedFile
    case: PackedCase
    clauses: bytes
    library: Library | None
    """None if the clauses were compared with it already, when language models heard them."""
    prevalence: Prevalence
    calls: Sequence[Call]
    max_error: float
    analysed_at: datetime
    folder: Path


def profile(packed: PackedCase, library: Library, beat: Beat) -> Profile:
    case = packed.unpack()
    beat(allowance(case.contract.document))
    return profile_of(case, library)


def write_report(order: ReportOrder, beat: Beat) -> RiskSummary | OSError:
    """A full disk is returned, because it must stop the run and not only this report."""
    from veridict.reports.contract.dossier import Dossier
    from veridict.reports.contract.files import write_contract_report

    case = order.case.unpack()
    beat(allowance(case.contract.document))
    analyses = shapes.CLAUSES.unpack(order.clauses)
    dossier = Dossier(
        file=order.file,
        document=case.contract.document,
        outline=case.outline,
        analyses=with_deviations(case, analyses, order.library) if order.library else analyses,
        max_error=order.max_error,
        analysed_at=order.analysed_at,
        prevalence=order.prevalence,
        calls=order.calls,
    )
    try:
        return write_contract_report(dossier, order.folder)
    except OSError as error:
        return error
