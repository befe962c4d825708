"""The risk agent, as models answer for it."""

from veridict.analysis.agents.records import Agent, Risk, RiskArea, RiskType, Severity
from veridict.analysis.agents.risks.catalogue import catalogue
from veridict.panel.agents.brief import Brief, Closed, Entry, Reply, by_parties
from veridict.panel.agents.source import Source


class RiskEntry(Entry):
    risk_type: RiskType
    area: RiskArea
    risk_description: str
    severity: Severity
    remediation_suggestion: str
    favours: list[str]
    exposes: list[str]

    def item(self, source: Source) -> Risk:
        return Risk(
            span=source.quote(self.quote),
            rule="",
            risk_type=self.risk_type,
            area=self.area,
            risk_description=self.risk_description,
            severity=self.severity,
            remediation_suggestion=self.remediation_suggestion,
            favours=source.parties(self.favours),
            exposes=source.parties(self.exposes),
        )


def _claims_absence(risk: Risk, _: Source) -> bool:
    rules = (rule for rule in catalogue() if rule.key == risk.rule)
    return any(rule.claims_absence or rule.unless_found for rule in rules)


RISKS = Brief[Risk](
    agent=Agent.RISKS,
    stored_as="risks",
    reply=Reply[RiskEntry],
    closed=(
        Closed("risk_type"),
        Closed("favours", by_parties, carries=("exposes",)),
        Closed("severity", is_grade=True),
        Closed("area", is_grade=True),
    ),
    described_by="risk_description",
    prose=("risk_description", "remediation_suggestion"),
    claims_absence=_claims_absence,
)
