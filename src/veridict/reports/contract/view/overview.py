"""The executive summary and the risk dashboard."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.reports import wording
from veridict.reports.contract import phrases
from veridict.reports.contract.record.dashboard import Category
from veridict.reports.contract.record.parts import Agreement, Level
from veridict.reports.contract.record.report import (
    ContractReport,
    KeyFinding,
    KeyTerm,
    OpenQuestion,
    Query,
)
from veridict.reports.contract.summary import RATINGS, Rating
from veridict.reports.contract.view.parts import STATUSES, Field, Link, Links, fields

_LEADING = 5
_QUOTE_LENGTH = 480
_ANSWER_LENGTH = 190
_PLACES = 8


@dataclass(frozen=True, slots=True)
class Gauge:
    name: str
    level: str
    """Names its colour."""
    score: float | None
    note: str


@dataclass(frozen=True, slots=True)
class Issue:
    rank: int
    level: str
    text: str
    about: str
    status: str
    quote: str | None
    """Left out of the lesser issues of an executive summary."""
    places: tuple[Link, ...]
    more_places: int
    details: tuple[Field, ...]


@dataclass(frozen=True, slots=True)
class Line:
    """A row of key terms or of open questions."""

    name: str
    text: str
    quote: str
    status: str
    places: tuple[Link, ...]


def verdict(report: ContractReport) -> Gauge:
    results = report.analysis_results
    overall, left = results.overall_risk_rating, len(results.open_questions)
    note = _by_level([finding.risk_level for finding in results.key_findings])
    if left:
        note += f"; {wording.counted(left, 'open question')}"
    if overall is Rating.UNDETERMINED:
        note += ". The contract is not cleared"
    score = report.risk_dashboard.overall_risk_score
    return Gauge(RATINGS[overall], overall.lower(), score, f"{note}.")


def gauges(report: ContractReport) -> list[Gauge]:
    categories = report.risk_dashboard.risk_categories
    return [
        _gauge("Financial", categories.financial_risk),
        _gauge("Legal", categories.legal_risk),
        _gauge("Operational", categories.operational_risk),
    ]


def issue(finding: KeyFinding, links: Links, in_full: bool) -> Issue:
    first, *_ = finding.evidence
    leading = finding.rank <= _LEADING or finding.risk_level is Level.CRITICAL
    amount = finding.financial_impact_usd
    about = (first.clause_title, phrases.favouring(finding.favours), f"{finding.category} risk")
    places = _distinct([links.to(place) for place in finding.evidence])
    details = fields(
        ("Also", " ".join(finding.related_findings) if in_full else None),
        ("Sum stated", (amount and f"USD {wording.term_value(amount)}") or None),
        ("To address", finding.recommendation),
        ("How common", finding.market_prevalence if in_full else None),
    )
    return Issue(
        rank=finding.rank,
        level=finding.risk_level.lower(),
        text=finding.finding,
        about=" · ".join(part[0].upper() + part[1:] for part in about if part),
        status=STATUSES[finding.status],
        quote=wording.opening(first.supporting_quote, _QUOTE_LENGTH)
        if in_full or leading
        else None,
        places=places[:_PLACES],
        more_places=len(places[_PLACES:]),
        details=details if in_full or leading else (),
    )


def terms(report: ContractReport, links: Links, in_full: bool) -> list[Line]:
    """At the executive level, those that move deals or that can be put in a line."""
    return [
        _term(term, links)
        for term in report.analysis_results.key_terms
        if term.state is State.FOUND and (in_full or _is_key(term))
    ]


def other_terms(report: ContractReport, in_full: bool) -> tuple[Field, ...]:
    every = report.analysis_results.key_terms
    rest = [t for t in every if t.state is State.FOUND and not (in_full or _is_key(t))]
    absent = [
        term
        for term in every
        if term.state is State.NOT_FOUND and term.status is not Agreement.UNDECIDED
        if in_full or provisions()[term.provision].critical
    ]
    return fields(("Also found", _names(rest)), ("Not found", _names(absent)))


def questions(report: ContractReport, links: Links) -> list[Line]:
    """Those that say the same and cite nothing share a line, as in a partly unread contract."""
    lines: dict[object, list[OpenQuestion]] = {}
    for question in report.analysis_results.open_questions:
        if question.kind is not Query.READING:
            lines.setdefault(question if question.evidence else question.question, []).append(
                question
            )
    return [_question(alike, links) for alike in lines.values()]


def _question(alike: Sequence[OpenQuestion], links: Links) -> Line:
    first = alike[0]
    places = _distinct([links.to(place) for place in first.evidence])[:_PLACES]
    if len(alike) > 1:
        subjects = "; ".join(question.subject for question in alike)
        return Line(
            wording.counted(len(alike), "point"), f"{first.question} {subjects}.", "", "", ()
        )
    return Line(first.subject, first.question, "", "", places)


def _is_key(term: KeyTerm) -> bool:
    return bool(term.summary) or provisions()[term.provision].critical


def _names(listed: Sequence[KeyTerm]) -> str:
    return "; ".join(
        provisions()[term.provision].name
        + (f" ({STATUSES[term.status].lower()})" if STATUSES[term.status] else "")
        for term in listed
    )


def _term(term: KeyTerm, links: Links) -> Line:
    quotes = (wording.opening(place.supporting_quote, _ANSWER_LENGTH) for place in term.evidence)
    return Line(
        name=provisions()[term.provision].name,
        text=term.summary or "",
        quote="" if term.summary else next(quotes, ""),
        status=STATUSES[term.status],
        places=_distinct([links.to(place) for place in term.evidence])[:2],
    )


def _gauge(name: str, category: Category) -> Gauge:
    levels = [entry.severity for entry in category.issues]
    gravest = next((level.lower() for level in Level if level in levels), "none_found")
    return Gauge(name, gravest, category.score, _by_level(levels))


def _by_level(levels: Sequence[Level]) -> str:
    counts = Counter(levels)
    parts = [f"{counts[level]} {level.lower()}" for level in Level if counts[level]]
    if not parts:
        return "No issue found"
    return f"{phrases.listed(parts)} {'issue' if len(levels) == 1 else 'issues'}"


def _distinct(links: Sequence[Link]) -> tuple[Link, ...]:
    first: dict[str, Link] = {}
    for link in links:
        first.setdefault(link.text, link)
    return tuple(first.values())
