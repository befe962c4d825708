"""All that is kept of one draft, sealed, in a folder that goes when the draft does."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import ConfigDict

from veridict.drafting.records.brief import Brief, Confidences
from veridict.drafting.records.common import Unresolved
from veridict.drafting.records.paper import Paper
from veridict.drafting.records.progress import Artifacts, Phase
from veridict.drafting.records.room import Room
from veridict.drafting.result import DraftResult
from veridict.results.cells import Record
from veridict.service.drafts.requests import DraftRequest
from veridict.store.matter import Matter
from veridict.store.memos import Memo
from veridict.store.shape import Shape

T = TypeVar("T")

REQUEST_PATH = "request"
"""Stands where a fact from the summary would name its file."""


class Listed(Record):
    id: str
    path: str


class Order(Record):
    """Settled when the draft is asked for, so that every worker drafts from the same."""

    brief: Brief
    confidences: Confidences
    documents: tuple[Listed, ...]
    unread: tuple[Unresolved, ...]
    room: Room | None


class Headway(Record):
    """Small, since it is what a caller polls."""

    done: tuple[Phase, ...] = ()
    missing: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


class Finished(Record):
    result: DraftResult
    papers: dict[str, Paper]
    """By the name of the file, less its suffix."""
    unresolved: tuple[Unresolved, ...]


class File(Record):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    data: bytes


@dataclass(frozen=True)
class Part(Generic[T]):
    name: str
    shape: Shape[T]


REQUEST = Part("request", Shape(DraftRequest, compressed=True))
"""As it was sent, so that it can be amended."""
ORDER = Part("order", Shape(Order, compressed=True))
HEADWAY = Part("headway", Shape(Headway))
ARTIFACTS = Part("artifacts", Shape(Artifacts, compressed=True))
FINISHED = Part("finished", Shape(Finished, compressed=True))
MASKED_PAPERS = Part("masked", Shape(dict[str, Paper], compressed=True))
_FILE = Shape(File)


def file_part(name: str) -> Part[File]:
    return Part(f"files/{name}", _FILE)


class Docket:
    def __init__(self, matter: Matter, draft_id: str) -> None:
        self._memos = matter.memos
        self._folder = f"drafts/{draft_id}"

    def get(self, part: Part[T]) -> T | None:
        return self._memos.get(Memo(f"{self._folder}/{part.name}", part.shape))

    def put(self, part: Part[T], record: T) -> None:
        self._memos.put(Memo(f"{self._folder}/{part.name}", part.shape), record)

    def delete(self) -> None:
        self._memos.delete(self._folder)
