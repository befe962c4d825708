"""The key findings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.agents.records import Agent
from veridict.reports import wording
from veridict.reports.contract import phrases
from veridict.reports.contract.record.parts import Level
from veridict.reports.contract.record.report import KeyFinding
from veridict.reports.contract.view.parts import STATUSES, Field, Link, Links, fields

_QUOTED = 5
"""How many of an executive summary's findings are quoted."""
_QUOTE_LENGTH = 700
_PLACES = 6


@dataclass(frozen=True, slots=True)
class Finding:
    rank: int
    level: str
    text: str
    about: str
    status: str
    quote: str | None
    places: tuple[Link, ...]
    more_places: int
    details: tuple[Field, ...]
    prevalence: str | None


def findings(listed: Sequence[KeyFinding], links: Links, in_full: bool) -> Iterator[Finding]:
    quoted: dict[str, int] = {}
    for finding in listed:
        first = finding.evidence[0]
        weighty = in_full or finding.risk_level is not Level.LOW
        leading = weighty and (in_full or finding.rank <= _QUOTED)
        quote = wording.opening(first.supporting_quote, _QUOTE_LENGTH)
        about = (
            f"Quoted in finding {quoted[quote]}" if quote in quoted else first.clause_title,
            finding.category.title(),
            phrases.favouring(finding.favours),
            "Departs from the standard wording" if _only_departs(finding) else None,
        )
        places = links.to_each(finding.evidence)
        yield Finding(
            rank=finding.rank,
            level=finding.risk_level.lower(),
            text=finding.finding,
            about=" · ".join(filter(None, about)),
            status=STATUSES[finding.status] + ("" if finding.scored else ", not scored"),
            quote=quote if leading and quote not in quoted else None,
            places=places[:_PLACES],
            more_places=len(places[_PLACES:]),
            details=_details(finding) if weighty else (),
            prevalence=finding.market_prevalence if in_full else None,
        )
        if leading:
            quoted.setdefault(quote, finding.rank)


def _only_departs(finding: KeyFinding) -> bool:
    return finding.agents == (Agent.COMPARISON,)


def _details(finding: KeyFinding) -> tuple[Field, ...]:
    amount = finding.financial_impact_usd
    return fields(
        ("Also", " ".join(finding.related_findings)),
        ("Sum stated", f"USD {wording.term_value(amount)}" if amount else None),
        ("Possible fix", None if _only_departs(finding) else finding.recommendation),
    )
