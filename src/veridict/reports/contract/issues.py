"""What the agents raise, grouped so that each matter stands once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.agents.records import (
    Agent,
    ClauseAnalysis,
    Deviation,
    Gap,
    Item,
    Risk,
    RiskArea,
    Severity,
)
from veridict.reports.contract import phrases
from veridict.reports.contract.record.parts import Agreement
from veridict.reports.contract.scoring import category_of, matter_of
from veridict.reports.contract.votes import is_built_in, item_status


@dataclass(frozen=True, slots=True, kw_only=True)
class Raised:
    """A risk, a gap or a departure, in the terms that the three share."""

    agent: Agent
    item: Risk | Gap | Deviation
    clause: int
    matter: str
    """Empty for a finding that only models made, which no catalogue names."""
    label: str
    description: str
    remedy: str
    area: RiskArea
    favours: tuple[str, ...] = ()
    exposes: tuple[str, ...] = ()

    @property
    def severity(self) -> Severity:
        return self.item.severity

    @property
    def counts(self) -> bool:
        return counts_towards_score(self.item)


Issue = Sequence[Raised]
"""Every finding of one matter, the gravest first."""


def counts_towards_score(item: Item) -> bool:
    """An outage must not lower a score, and a model's undecided proposal must not raise one."""
    return is_built_in(item) or item_status(item) is not Agreement.UNDECIDED


def raised_in(analysis: ClauseAnalysis) -> list[Raised]:
    return sorted(_raised(analysis), key=_gravity)


def issues_of(raised: Iterable[Raised]) -> list[Issue]:
    """The gravest first."""
    issues: defaultdict[tuple[str, bool], list[Raised]] = defaultdict(list)
    placed: defaultdict[int, list[tuple[Raised, str]]] = defaultdict(list)
    for one in sorted(raised, key=lambda one: (not one.matter, _gravity(one))):
        echoed = (matter for other, matter in placed[one.clause] if _echoes(one, other))
        matter = one.matter or next(echoed, one.description)
        issues[matter, one.counts].append(one)
        placed[one.clause].append((one, matter))
    ordered = (sorted(issue, key=_gravity) for issue in issues.values())
    return sorted(ordered, key=lambda issue: _gravity(issue[0]))


def _echoes(one: Raised, other: Raised) -> bool:
    """With no key to go by, a risk and a departure on the same words are taken for one matter."""
    agents = {one.agent, other.agent}
    return agents == {Agent.RISKS, Agent.COMPARISON} and one.item.span.overlaps(other.item.span)


def _gravity(one: Raised) -> tuple[bool, int, bool, bool, int]:
    """Among equals, a risk before a departure from the library, and both before a drafting slip."""
    is_gap, is_risk = one.agent is Agent.DEFINITIONS, one.agent is Agent.RISKS
    return not one.counts, one.severity.rank, is_gap, not is_risk, one.item.span.start


def _raised(analysis: ClauseAnalysis) -> Iterator[Raised]:
    for risk in analysis.risks or ():
        yield Raised(
            agent=Agent.RISKS,
            item=risk,
            clause=analysis.clause,
            matter=matter_of(risk.rule),
            label=risk.risk_type,
            description=risk.risk_description,
            remedy=risk.remediation_suggestion,
            area=risk.area,
            favours=risk.favours,
            exposes=risk.exposes,
        )
    for deviation in analysis.deviations or ():
        yield Raised(
            agent=Agent.COMPARISON,
            item=deviation,
            clause=analysis.clause,
            matter=matter_of(deviation.feature),
            label=deviation.deviation_type,
            description=deviation.description,
            remedy=phrases.departure_remedy(deviation),
            area=category_of(deviation.provision),
            favours=deviation.favours,
        )
    for gap in analysis.gaps or ():
        yield Raised(
            agent=Agent.DEFINITIONS,
            item=gap,
            clause=analysis.clause,
            matter=gap.kind,
            label=f"undefined_{gap.kind}",
            description=phrases.gaps(gap.kind, [gap.term]),
            remedy=phrases.GAP_REMEDIES[gap.kind],
            area=RiskArea.LEGAL,
        )
