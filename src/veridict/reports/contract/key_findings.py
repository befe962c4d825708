"""The issues as the executive summary lists them."""

from veridict.analysis.agents.records import Deviation, Gap, Risk, RiskArea, RiskType
from veridict.analysis.findings import Contract, Facts
from veridict.analysis.terms.parties import Cast
from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.quantities.money import sums
from veridict.analysis.terms.readers.currency import currency_of
from veridict.reports.contract import phrases
from veridict.reports.contract.dossier import Dossier
from veridict.reports.contract.issues import Issue, Raised
from veridict.reports.contract.record.parts import Level
from veridict.reports.contract.record.report import KeyFinding
from veridict.reports.contract.votes import item_confidence, item_status


def key_finding(dossier: Dossier, rank: int, issue: Issue) -> KeyFinding:
    lead, finding = issue[0], _described(issue)
    favoured = {one.favours for one in issue if one.favours}
    exposed = {one.exposes for one in issue if one.exposes}
    spans = {one.item.span.start: one.item.span for one in issue}
    # Another agent's account of the matter would only say the same again.
    others = (o.description for o in issue if o.agent is lead.agent and not isinstance(o.item, Gap))
    departures = [one.item for one in issue if isinstance(one.item, Deviation)]
    risks = [one for one in issue if isinstance(one.item, Risk)]
    return KeyFinding(
        rank=rank,
        clause_id=dossier.clause_id(lead.clause),
        clause_type=dossier.analyses[lead.clause].clause_type,
        finding=finding,
        related_findings=tuple(other for other in dict.fromkeys(others) if other != finding),
        risk_level=Level.of(lead.severity),
        category=lead.area,
        recommendation=(risks or [lead])[0].remedy,
        favours=favoured.pop() if len(favoured) == 1 else (),
        affected_party=phrases.listed(exposed.pop()) if len(exposed) == 1 else None,
        financial_impact_usd=_sum_stated(dossier, lead),
        market_prevalence=dossier.prevalence_of(departures[0]) if departures else None,
        agents=tuple(dict.fromkeys(one.agent for one in issue)),
        status=item_status(lead.item),
        scored=lead.counts,
        confidence=item_confidence(lead.agent, lead.item),
        evidence=tuple(map(dossier.place, spans.values())),
    )


def _described(issue: Issue) -> str:
    gaps = [one.item for one in issue if isinstance(one.item, Gap)]
    if not gaps:
        return issue[0].description
    return phrases.gaps(gaps[0].kind, list(dict.fromkeys(gap.term for gap in gaps)))


def _sum_stated(dossier: Dossier, lead: Raised) -> float | None:
    """The one sum in US dollars that the issue's words state. No sum sizes an unlimited risk."""
    unlimited = isinstance(lead.item, Risk) and lead.item.risk_type is RiskType.UNLIMITED_EXPOSURE
    if unlimited or lead.area is not RiskArea.FINANCIAL:
        return None
    stated = sums(dossier.document.cut(lead.item.span).lower())
    if len({money.figure for money in stated}) != 1 or stated[0].figure.doubtful:
        return None
    contract = Contract(dossier.document, dossier.outline, Facts(governing_law=dossier.law))
    currency, in_doubt = currency_of(stated[0], Passage(contract, Cast(contract), ()))
    return stated[0].figure.value if currency == "USD" and not in_doubt else None
