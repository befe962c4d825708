"""Where a panel points: into the sources, and to other panels."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from urllib.parse import urlencode

from veridict.analysis.provisions import provisions
from veridict.deal.decisions.records import Topic
from veridict.reports.families import label_of
from veridict.reports.wording import citation
from veridict.results.cells import Evidence
from veridict.service.board.briefs import Brief, brief_of
from veridict.service.board.details import Detail
from veridict.service.board.subjects import Subject
from veridict.service.board.surroundings import Meaning


def panel_url(matter_url: str, subject: Subject, number: int | None = None) -> str:
    """`number` is that of a stale decision on it."""
    return f"{matter_url}/panel?{query_of(subject)}" + (f"&number={number}" if number else "")


def query_of(subject: Subject) -> str:
    return urlencode({name: value for name, value in asdict(subject).items() if value})


@dataclass(frozen=True, slots=True)
class Cited:
    text: str
    label: str
    url: str
    document_id: str | None
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Passage:
    """Words of the documents, under a name."""

    name: str
    quotes: tuple[Cited, ...]
    note: str = ""


@dataclass(frozen=True, slots=True)
class CellLink:
    name: str
    url: str
    brief: Brief


@dataclass(frozen=True, slots=True)
class Links:
    """Within one family."""

    matter_url: str
    detail: Detail

    @property
    def family(self) -> str:
        return f"{self.matter_url}/panel/families/{self.detail.id}"

    @property
    def action(self) -> str:
        return self._panel(Topic.ACTION)

    def flag(self, issue: str) -> str:
        return self._panel(Topic.FLAG, key=issue)

    def member(self, path: str) -> str:
        return self._panel(Topic.FAMILY, self.detail.id_of(path))

    def cell(self, key: str, document_id: str | None = None) -> str:
        return f"{self.family}/cells/{key}" + (f"?document_id={document_id}" if document_id else "")

    def cells(self, keys: Iterable[str]) -> tuple[CellLink, ...]:
        held = self.detail.family.provisions if self.detail.family else {}
        known = (key for key in dict.fromkeys(keys) if key in held and key in provisions())
        return tuple(
            CellLink(provisions()[key].name, self.cell(key), brief_of(key, held[key]))
            for key in known
        )

    def document(self, path: str) -> str:
        return f"{self.matter_url}/documents/{self.detail.id_of(path)}"

    def report(self, path: str) -> str:
        return f"/api/v1{self.document(path)}/report?format=pdf&detail_level=detailed"

    def label(self, path: str) -> str:
        return label_of(self.detail.family, path) if self.detail.family else path

    def cite(self, evidence: Iterable[Evidence]) -> tuple[Cited, ...]:
        return tuple(map(self._cited, evidence))

    def definitions(self, meanings: Iterable[Meaning]) -> tuple[Passage, ...]:
        return tuple(Passage(each.term, self.cite(each.evidence)) for each in meanings)

    def opening(self, quotes: Iterable[Cited], path: str | None = None) -> str:
        """The first quote or, with none, the first page of that document or of the agreement."""
        first = next((quote.url for quote in quotes), None)
        return first or self.document(path or self.detail.files[0].path)

    def _cited(self, evidence: Evidence) -> Cited:
        place = citation(evidence.section, evidence.page)
        named = self.label(evidence.path) if len(self.detail.files) > 1 or not place else ""
        return Cited(
            text=evidence.quote,
            label=", ".join(filter(None, (named, place))),
            url=f"{self.document(evidence.path)}?start={evidence.start}&end={evidence.end}",
            document_id=self.detail.id_of(evidence.path),
            start=evidence.start,
            end=evidence.end,
        )

    def _panel(self, topic: Topic, document_id: str | None = None, key: str | None = None) -> str:
        return panel_url(self.matter_url, Subject(topic, self.detail.id, document_id, key))
