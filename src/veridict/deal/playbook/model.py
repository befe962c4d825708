"""The playbook's tables. The head of playbook.toml explains each key."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from veridict.analysis.agents.records import Severity
from veridict.deal.playbook.conditions import Condition, Count, OneOrMore, Words
from veridict.deal.playbook.sentences import well_formed
from veridict.deal.positions.matrix import Matrix
from veridict.results.positions import Stance, Structure
from veridict.toml_files import Table

AREAS = (
    "Corporate and capital",
    "Customers and suppliers",
    "Debt and liens",
    "IP and IT",
    "Privacy",
    "Employment",
    "Property",
    "Disputes",
    "Regulatory",
    "Related parties",
    "Gaps in the papers",
)
"""In the report's order. An area that a user adds comes after them."""

Protection = Literal[
    "price change",
    "closing condition",
    "covenant",
    "specific indemnity",
    "escrow",
    "representation",
    "post-closing fix",
]
Text = Annotated[str, Field(min_length=1)]
Level = Annotated[Severity, BeforeValidator(lambda v: v.lower() if isinstance(v, str) else v)]
Share = Annotated[float, Field(ge=0, le=1)]


class BySide(Table):
    buyer: Text
    seller: Text

    def for_side(self, side: str) -> str:
        return self.seller if side == "seller" else self.buyer


Advice = Annotated[
    BySide, BeforeValidator(lambda v: {"buyer": v, "seller": v} if isinstance(v, str) else v)
]


class Trigger(Condition):
    says: Annotated[Text, AfterValidator(well_formed)]
    title: Text | None = None
    summary: Text | None = None
    severity: Level | None = None
    side_known: bool = False


class Rise(Condition):
    to: Level


class Issue(Table):
    enabled: bool = True
    title: Text
    area: Text | None = None
    severity: Level
    summary: Text = "raise this issue"
    why: Advice
    action: Advice
    protection: Protection | None = None
    when: Annotated[tuple[Trigger, ...], OneOrMore, Field(min_length=1)]
    rises: Annotated[tuple[Rise, ...], OneOrMore] = ()
    binds_affiliates: Annotated[tuple[Condition, ...], OneOrMore] = ()
    carries: bool = False
    unless_raised: Words = ()


class Materiality(Table):
    top_rank: Count
    revenue_share: Share

    def is_met(self, rank: int, share: float) -> bool:
        return rank <= self.top_rank or share >= self.revenue_share


class StructureNotes(Table):
    called: Text
    reaches_buyer: bool
    carries: Text


class Playbook(Table):
    name: Text
    least_chance: Share
    materiality: Materiality
    structures: dict[Structure, StructureNotes]
    areas: dict[Stance, Text]
    issues: dict[str, Issue]
    matrix: Matrix

    def watched(self) -> dict[str, Severity]:
        """For each provision that an issue asks about, the gravest that it can raise."""
        gravest: dict[str, Severity] = {}
        for issue in filter(lambda issue: issue.enabled, self.issues.values()):
            for trigger in issue.when:
                levels = [trigger.severity or issue.severity, *(rise.to for rise in issue.rises)]
                stepped = trigger.step.provision if trigger.step else ()
                for key in filter(None, (trigger.provision, trigger.absent, *stepped)):
                    known = gravest.get(key, Severity.LOW)
                    gravest[key] = min(known, *levels, key=lambda severity: severity.rank)
        return gravest
