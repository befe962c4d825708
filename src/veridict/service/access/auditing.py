"""Writing the audit log. Only ids go into it: never a name, a question or a document's words."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass, field
from threading import Lock
from time import monotonic

import sqlalchemy as sa
import structlog

from veridict.service.context import Service
from veridict.service.refusals import Unavailable
from veridict.store.firm.api_keys import ApiKeys
from veridict.store.firm.audit import AuditEntry, AuditLog, EventType, Result
from veridict.store.firm.jobs import Job, JobStatus, Kind
from veridict.store.firm.users import User, Users

MAX_BACKLOG = 1_000
"""With more entries than this that the database would not take, every caller is refused."""
_LAST_USE_SECONDS = 60

_log = structlog.get_logger(__name__)


@dataclass(slots=True)
class Notes:
    """What has been learnt, while answering a request, that belongs in its entry."""

    user: User | None = None
    key_id: str | None = None
    ids: dict[str, str] = field(default_factory=dict)
    repeated: bool = False
    """Refused for its rate, and not the first this minute: a flood must not fill the log."""


_notes: ContextVar[Notes] = ContextVar("notes")


@contextmanager
def taking_notes() -> Iterator[Notes]:
    notes = Notes()
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)


def note(**ids: str) -> None:
    """Add to the entry of the request that is being answered, if there is one."""
    _notes.get(Notes()).ids.update(ids)


def note_caller(user: User, key_id: str | None) -> None:
    notes = _notes.get(Notes())
    notes.user, notes.key_id = user, key_id


def note_repeat() -> None:
    _notes.get(Notes()).repeated = True


def record(
    service: Service,
    action: str,
    *,
    event_type: EventType = EventType.CHANGE,
    result: Result = Result.SUCCESS,
    user_id: str | None = None,
    matter_id: str | None = None,
    contract_id: str | None = None,
    clauses_analyzed: int | None = None,
    **details: str,
) -> None:
    """At once, for what is done outside a request: by a worker, or on the command line."""
    user = Users(service.engine).get(user_id) if user_id else None
    entry = AuditEntry(
        event_type,
        action,
        result,
        user_id=user_id,
        user_email=user.email if user else None,
        matter_id=matter_id,
        contract_id=contract_id,
        details=details,
        clauses_analyzed=clauses_analyzed,
    )
    AuditLog(service.engine).append([entry])


def record_ending(service: Service, job: Job) -> None:
    """Of an analysis that ran to its end. Cancelling one is a request, and has its own entry."""
    if job.kind is Kind.ANALYSIS and job.status is not JobStatus.CANCELLED:
        record(
            service,
            "analyzed_contract",
            event_type=EventType.CONTRACT_ANALYZED,
            result=Result.SUCCESS if job.status is JobStatus.COMPLETE else Result.FAILED,
            user_id=job.user_id,
            matter_id=job.matter_id,
            contract_id=job.id,
            clauses_analyzed=job.clauses_analyzed,
        )


class Scribe:
    """Writes requests' entries on one thread, so that all which are waiting share a commit."""

    def __init__(self, service: Service) -> None:
        self._engine = service.engine
        self._thread = ThreadPoolExecutor(1, "audit")
        self._lock = Lock()
        self._waiting: list[AuditEntry] = []
        self._unwritten: list[AuditEntry] = []
        self._marked: dict[str, float] = {}

    def write(self, *entries: AuditEntry) -> Future[None]:
        """Done when these, and all before them, have been offered to the database."""
        with self._lock:
            self._waiting += entries
        return self._thread.submit(self._drain)

    def check_backlog(self) -> None:
        if len(self._unwritten) >= MAX_BACKLOG:
            raise Unavailable("The audit log cannot be written.", retry_after=5)

    def _drain(self) -> None:
        with self._lock:
            fresh, self._waiting = self._waiting, []
        if not fresh:
            return
        entries = self._unwritten + fresh
        try:
            AuditLog(self._engine).append(entries)
        except sa.exc.SQLAlchemyError as error:
            # They go with the next entry. The process's log has them in case there is none.
            self._unwritten = entries[:MAX_BACKLOG]
            for entry in fresh:
                _log.error("audit_entry_unwritten", cause=type(error).__name__, entry=asdict(entry))
        else:
            self._unwritten = []
            self._mark_used({each.key_id for each in entries if each.key_id and each.status != 401})

    def _mark_used(self, key_ids: set[str]) -> None:
        recent = monotonic() - _LAST_USE_SECONDS
        self._marked = {key_id: at for key_id, at in self._marked.items() if at > recent}
        for key_id in key_ids - self._marked.keys():
            try:
                ApiKeys(self._engine).mark_used(key_id)
            except sa.exc.SQLAlchemyError:
                return  # The key's next use will do.
            self._marked[key_id] = monotonic()
