"""Where a statement comes from, in a few words and one click."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from veridict.reports.answers import quotes_of
from veridict.reports.blocks import Look, Run, joined
from veridict.reports.digest import Digest
from veridict.reports.wording import citation
from veridict.results.cells import Evidence
from veridict.results.families import Family

_INDEX_NUMBER = re.compile(r"(?:\d{1,3}\.)+\d{1,3}(?=[ _])")


class Citations:
    def __init__(self, digest: Digest) -> None:
        self._rows = {file.path: row for row, file in digest.contracts()}
        numbers = {file.path: _index_number(file.path) for file in digest.review.documents}
        uses = Counter(numbers.values())
        self._keys = {
            path: f"VDR\xa0{numbers[path]}"
            if numbers[path] and uses[numbers[path]] == 1
            else row.name
            for path, row in self._rows.items()
        }

    def words(self, evidence: Evidence) -> Run:
        """Such as "VDR 3.1.7, § 14.2, p. 2". A file with no number of its own goes by its name."""
        row = self._rows.get(evidence.path)
        href = row.link(quotes_of([evidence])[0]) if row else None
        key = self._keys.get(evidence.path, evidence.path)
        place = citation(evidence.section, evidence.page)
        return Run(f"{key}, {place}" if place else key, Look.CITATION, href)

    def file(self, path: str) -> Run:
        if row := self._rows.get(path):
            return Run(row.name, Look.CITATION, row.text_view)
        return Run(path)

    def source(self, family: Family, evidence: Iterable[Evidence], most: int = 1) -> list[Run]:
        """What has no words to cite, such as an absent cap, is traced to its agreement."""
        cited: dict[str, Run] = {}
        for run in map(self.words, evidence):
            cited.setdefault(run.text, run)
        path = family.documents[0]
        whole = replace(self.file(path), text=self._keys.get(path, path))
        return joined(list(cited.values())[:most] or [whole], "; ")


def _index_number(path: str) -> str | None:
    found = _INDEX_NUMBER.match(path.rpartition("/")[2])
    return found[0] if found else None
