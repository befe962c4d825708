"""The reviewed room, as the deal's logic sees it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from veridict.analysis.findings import Contract
from veridict.analysis.particulars.passages import Passage
from veridict.analysis.particulars.records import Particulars
from veridict.deal.engagement import GivenFile
from veridict.deal.faults import Faults
from veridict.results.cells import Evidence
from veridict.results.documents import ReviewedFile, Status

_KEPT_OPEN = 8


class Stored(Protocol):
    def particulars(self, document_id: str) -> Particulars: ...

    def contract(self, document_id: str) -> Contract: ...

    def original(self, document_id: str) -> bytes: ...


@dataclass(frozen=True, slots=True)
class Paper:
    """One reviewed contract."""

    id: str
    file: ReviewedFile
    particulars: Particulars
    _open: Callable[[str], Contract]

    @property
    def path(self) -> str:
        return self.file.path

    def contract(self) -> Contract:
        """Its whole text and outline, which take a while to load."""
        return self._open(self.id)

    def cite(self, passage: Passage) -> Evidence:
        return Evidence(
            path=self.path,
            quote=passage.quote,
            page=passage.page,
            section=passage.section,
            start=passage.span.start,
            end=passage.span.end,
        )


class Room:
    def __init__(self, files: Sequence[ReviewedFile], stored: Stored) -> None:
        self.files = files
        self.faults = Faults()
        self._stored = stored
        open_contract = lru_cache(_KEPT_OPEN)(stored.contract)
        self.papers = {
            file.path: Paper(id, file, stored.particulars(id), open_contract)
            for file in files
            if file.status is Status.REVIEWED and (id := file.document_id)
        }

    def spreadsheets(self) -> Iterator[GivenFile]:
        """Those of the room, under their paths."""
        for file in self.files:
            if file.status is Status.NOT_CONTRACT and file.document_id and not file.format:
                yield GivenFile(file.path, self._stored.original(file.document_id))
