"""Reading events: a page at a time, or as they come."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field

from veridict.service.access.permits import Permit
from veridict.service.context import Service
from veridict.service.events.emitting import ENDINGS, EventType, emit_ending
from veridict.service.refusals import NotFound, TooOften
from veridict.store.firm.events import Events, StoredEvent
from veridict.store.firm.jobs import Jobs

_BATCH = 500


class Event(BaseModel):
    """Each type adds ids and counts of its own, such as `document_id` and `clause_id`."""

    model_config = ConfigDict(extra="allow", frozen=True)

    sequence: int = Field(description="Counts from 1 within the matter, with no gaps.")
    type: EventType
    timestamp: datetime
    matter_id: str
    job_id: str | None = Field(description="The id of the analysis or the draft.")


def page_of_events(
    permit: Permit, job_id: str | None, after: int, offset: int, limit: int
) -> tuple[list[Event], int]:
    """With how many there are after `after`."""
    events = Events(permit.service.engine, permit.matter.id)
    start, total = events.seek(after, offset, job_id)
    found = events.after(start, min(limit, total - offset), job_id) if offset < total else []
    return [_event(permit.matter.id, each) for each in found], total


@dataclass(slots=True)
class Feed:
    """Whoever holds one must ask for a new permit before passing on what it gives."""

    service: Service
    matter_id: str
    job_id: str | None
    after: int
    ended: bool = False
    """The job has ended, and all its events have been given. A matter's feed never ends."""

    @classmethod
    def of(cls, permit: Permit, job_id: str | None, after: int) -> "Feed":
        return cls(permit.service, permit.matter.id, job_id, after)

    def read(self) -> list[Event]:
        """What is new, without waiting."""
        job = Jobs(self.service.engine).get(self.job_id) if self.job_id else None
        if self.job_id and job is None:
            raise NotFound("There is no such job.")
        if job:
            emit_ending(self.service, job)  # Its worker may have died before it could.
        stored = Events(self.service.engine, self.matter_id).after(self.after, _BATCH, self.job_id)
        found = []
        for each in stored:
            found.append(_event(self.matter_id, each))
            self.after = each.sequence
            if job and each.type in ENDINGS:
                self.ended = True
                return found
        self.ended = job is not None and job.status.ended and len(stored) < _BATCH
        return found


class Seats:
    """How many sockets each user has open on this server."""

    def __init__(self, service: Service) -> None:
        self._limit = service.settings.sockets_per_user
        self._taken: Counter[str] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def taken_by(self, user_id: str) -> Iterator[None]:
        with self._lock:
            if self._taken[user_id] >= self._limit:
                raise TooOften(
                    f"You have {self._limit} sockets open already. Close one.", retry_after=5
                )
            self._taken[user_id] += 1
        try:
            yield
        finally:
            with self._lock:
                self._taken -= Counter([user_id])


def _event(matter_id: str, stored: StoredEvent) -> Event:
    return Event(
        sequence=stored.sequence,
        type=EventType(stored.type),
        timestamp=stored.created_at,
        matter_id=matter_id,
        job_id=stored.job_id,
        **stored.details,
    )
