"""Discussions as they are stored, so a new field needs a default."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from veridict.deal.decisions.records import Topic
from veridict.service.board.subjects import Subject

OF_ONE_DOCUMENT = (Topic.CELL, Topic.FAMILY)


class Spot(NamedTuple):
    """What is discussed, within a family."""

    topic: Topic
    key: str = ""

    @classmethod
    def of(cls, subject: Subject) -> "Spot":
        """A document's cell and the term in force above it share one discussion."""
        if subject.topic is Topic.FAMILY:
            return cls(Topic.FAMILY, subject.document_id or "")
        topic = Topic.IN_FORCE if subject.topic is Topic.CELL else subject.topic
        return cls(topic, subject.key or "")


@dataclass(frozen=True, slots=True)
class Colleague:
    id: str
    name: str


class RemarkKind(StrEnum):
    COMMENT = "comment"
    ASSIGNED = "assigned"
    UNASSIGNED = "unassigned"
    RAISED = "raised"
    DROPPED = "dropped"
    """No longer to be raised."""


@dataclass(frozen=True, slots=True)
class Remark:
    id: str
    kind: RemarkKind
    by: Colleague
    at: datetime
    text: str | None = None
    assignee: Colleague | None = None


@dataclass(frozen=True, slots=True)
class Thread:
    """It hangs on a document, because a family's id changes when its first document does."""

    id: str
    document_id: str
    path: str
    topic: Topic
    key: str | None
    name: str
    """Of its subject, which may later go from the review."""
    comments: int = 0
    assignee: Colleague | None = None
    assigned_after: int = 0
    """The length of the review log at the time. A later decision completes the assignment."""
    raised: bool = False

    def subject_in(self, family_id: str) -> Subject:
        document_id = self.document_id if self.topic in OF_ONE_DOCUMENT else None
        return Subject(self.topic, family_id, document_id, self.key)

    @property
    def spot(self) -> Spot:
        return Spot.of(self.subject_in(""))


@dataclass(frozen=True, slots=True)
class Index:
    revision: int = 0
    threads: tuple[Thread, ...] = ()
