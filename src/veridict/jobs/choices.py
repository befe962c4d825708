"""What lawyers have said about a matter. It is applied to the baseline, and reads nothing anew."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

from veridict.answers.columns.records import Definition
from veridict.deal.audit.sample import Audit
from veridict.deal.decisions.records import Entry
from veridict.deal.engagement import Engagement
from veridict.jobs import fingerprints
from veridict.store import shapes
from veridict.store.matter import Matter


@dataclass(frozen=True, slots=True)
class Choices:
    engagement: Engagement | None
    audit: Audit | None
    decisions: Sequence[Entry]
    columns: Mapping[int, Definition]
    as_of: date

    @classmethod
    def of(cls, matter: Matter, engagement: Engagement | None) -> Self:
        as_of = (engagement and engagement.profile.as_of) or date.today()
        audit, decisions = matter.memos.get(shapes.AUDIT), matter.decisions.entries()
        return cls(engagement, audit, decisions, matter.columns.definitions(), as_of)

    @property
    def setting(self) -> str:
        """A digest of the deal, the audit and the columns."""
        return fingerprints.digest([self.engagement, self.audit, *self.columns.values()])

    @property
    def filler(self) -> str:
        return fingerprints.column_filler() if self.columns else ""

    def key(self, baseline_key: str) -> str:
        """A digest of all that a finished review is made from."""
        code = (fingerprints.adviser(), self.filler)
        said = (self.setting, self.as_of, len(self.decisions))
        return fingerprints.digest([baseline_key, *code, *said])
