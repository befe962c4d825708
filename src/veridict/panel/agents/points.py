"""The clause analysis agent, as models answer for it."""

from veridict.analysis.agents.records import Agent, Point, PointType, Severity
from veridict.panel.agents.brief import Brief, Closed, Entry, Reply
from veridict.panel.agents.source import Source


class PointEntry(Entry):
    finding_type: PointType
    finding_text: str
    importance: Severity

    def item(self, source: Source) -> Point:
        return Point(
            span=source.quote(self.quote),
            finding_type=self.finding_type,
            finding_text=self.finding_text,
            importance=self.importance,
        )


POINTS = Brief[Point](
    agent=Agent.CLAUSE_ANALYSIS,
    stored_as="points",
    reply=Reply[PointEntry],
    closed=(Closed("finding_type"), Closed("importance", is_grade=True)),
    described_by="finding_text",
    prose=("finding_text",),
)
