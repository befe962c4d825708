"""Naming a contract, and the words in it that a statement rests on."""

from collections.abc import Sequence

from veridict.reports import wording
from veridict.reports.calendar.diary import counterparty
from veridict.reports.digest import Digest
from veridict.reports.glance.records import Mention, Source
from veridict.reports.redflag.citations import Citations
from veridict.results.cells import Evidence, Mark
from veridict.results.families import Family


class Mentions:
    def __init__(self, digest: Digest) -> None:
        self._digest, self._cite = digest, Citations(digest)

    def of(
        self, family: Family, evidence: Sequence[Evidence], settled: bool, mark: Mark | None = None
    ) -> Mention:
        name = counterparty(family, self._digest.review) or family.title
        source = self._source(family, evidence[:1])
        return Mention(family.id, name, settled, source, wording.decision(mark))

    def _source(self, family: Family, evidence: Sequence[Evidence]) -> Source | None:
        row = self._digest.row_at.get(evidence[0].path if evidence else family.documents[0])
        if row is None:
            return None
        label = self._cite.source(family, evidence)[0].text
        if evidence and evidence[0].start < evidence[0].end:
            return Source(row.document_id, label, evidence[0].start, evidence[0].end)
        return Source(row.document_id, label)
