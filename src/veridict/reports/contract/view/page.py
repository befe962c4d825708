"""The whole report, section by section."""

from dataclasses import dataclass
from datetime import date

from veridict.analysis.provisions import provisions
from veridict.reports import wording
from veridict.reports.contract.record.report import ContractReport, Query
from veridict.reports.contract.record.supplied import Supplied
from veridict.reports.contract.view.basis import basis
from veridict.reports.contract.view.clauses import Entry, entries
from veridict.reports.contract.view.findings import Finding, findings
from veridict.reports.contract.view.gauges import Gauge, gauges, verdict
from veridict.reports.contract.view.parts import Field, Links, fields
from veridict.reports.contract.view.terms import Question, Term, other_terms, questions, terms


@dataclass(frozen=True, slots=True)
class View:
    kind: str
    title: str
    path: str
    name: str
    dated: str
    facts: tuple[Field, ...]
    warnings: tuple[Field, ...]
    verdict: Gauge
    gauges: list[Gauge]
    findings: list[Finding]
    questions: list[Question]
    terms: list[Term]
    other_terms: tuple[Field, ...]
    basis: tuple[Field, ...]
    clauses: list[Entry]
    standards: tuple[Field, ...]


def view_of(report: ContractReport, supplied: Supplied | None = None, alone: bool = False) -> View:
    links, in_full = Links(report, alone), report.clauses is not None
    metadata, results = report.contract_metadata, report.analysis_results
    name = metadata.file_name.rpartition("/")[2]
    quoted = _quoted(report)
    unread = (
        Field(q.subject, q.question) for q in results.open_questions if q.kind is Query.READING
    )
    differing = supplied.disagreements if supplied else ()
    return View(
        kind="Detailed report" if in_full else "Executive summary",
        title=metadata.title or name,
        path=metadata.file_name,
        name=name,
        dated=f"Analysed {_day(report.generated_timestamp)}" if report.generated_timestamp else "",
        facts=_beside(_facts(report), supplied),
        warnings=(*unread, *(Field("Differs from the upload", line) for line in differing)),
        verdict=verdict(report),
        gauges=gauges(report),
        findings=list(findings(results.key_findings, links, in_full)),
        questions=questions(results.open_questions, links),
        terms=terms(results.key_terms, links, in_full),
        other_terms=other_terms(results.key_terms, in_full),
        basis=basis(report, in_full),
        clauses=list(entries([one.clause_analysis for one in report.clauses or ()], links, quoted)),
        standards=_standards(report),
    )


def _facts(report: ContractReport) -> tuple[Field, ...]:
    metadata, clauses = report.contract_metadata, report.analysis_results.total_clauses_analyzed
    doubted = {question.subject for question in report.analysis_results.open_questions}

    def read(subject: str, value: str | None) -> str:
        return (value or wording.NOT_FOUND) + ("\n(in doubt)" if subject in doubted else "")

    day = _day(metadata.execution_date) if metadata.execution_date else None
    parties = (
        f"{name} ({role})" if role else name
        for name, role in zip(metadata.parties, metadata.roles, strict=True)
    )
    pages = wording.counted(metadata.page_count, "page") if metadata.page_count else None
    return fields(
        ("Parties", read(wording.FACTS["parties"], "\n".join(parties))),
        ("Type", metadata.contract_type),
        ("Dated", read(wording.FACTS["agreement_date"], day)),
        ("Governing law", read(provisions()["governing_law"].name, metadata.jurisdiction)),
        ("Length", "\n".join(filter(None, (pages, wording.counted(clauses, "clause"))))),
    )


def _beside(facts: tuple[Field, ...], supplied: Supplied | None) -> tuple[Field, ...]:
    if supplied is None:
        return facts
    given = {
        "Parties": "; ".join(supplied.parties),
        "Type": supplied.contract_type,
        "Dated": _day(supplied.execution_date) if supplied.execution_date else None,
        "Governing law": supplied.jurisdiction,
    }
    return tuple(
        Field(fact.name, f"{fact.value}\n(given: {said})")
        if (said := given.get(fact.name))
        else fact
        for fact in facts
    )


def _quoted(report: ContractReport) -> list[int]:
    results = report.analysis_results
    cited = (
        *(finding.evidence for finding in results.key_findings),
        *(term.evidence for term in results.key_terms),
        *(question.evidence for question in results.open_questions),
    )
    return sorted({place.start for evidence in cited for place in evidence})


def _standards(report: ContractReport) -> tuple[Field, ...]:
    """The library's wording, once for each provision that departs from it."""
    answers = (one.clause_analysis.voting_analysis.winning_answer for one in report.clauses or ())
    wordings = {
        deviation.provision: deviation
        for answer in answers
        for deviation in answer.deviations_from_standard or ()
    }
    return tuple(
        field
        for key, deviation in wordings.items()
        for field in fields(
            (provisions()[key].name if key in provisions() else key, deviation.standard_language),
            ("Fallback", deviation.fallback_language),
        )
    )


def _day(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"
