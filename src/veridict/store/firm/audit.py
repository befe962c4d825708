"""The audit log. Triggers in the database refuse to change or remove an entry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import uuid4

import sqlalchemy as sa

from veridict.store.firm.moments import Moment, now
from veridict.store.firm.users import EMAIL_LENGTH
from veridict.store.tables import metadata

TEXT_LENGTH = 200

# No foreign key, since an entry outlives its matter.
audit_log = sa.Table(
    "audit_log",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("timestamp", Moment, nullable=False),
    sa.Column("event_type", sa.String(32), nullable=False),
    sa.Column("action", sa.String(TEXT_LENGTH), nullable=False),
    sa.Column("result", sa.String(32), nullable=False),
    sa.Column("status", sa.Integer),
    sa.Column("user_id", sa.String(32)),
    sa.Column("user_email", sa.String(EMAIL_LENGTH)),
    sa.Column("key_id", sa.String(32)),
    sa.Column("matter_id", sa.String(32)),
    sa.Column("contract_id", sa.String(TEXT_LENGTH)),
    sa.Column("details", sa.JSON, nullable=False),
    sa.Column("clauses_analyzed", sa.Integer),
    sa.Column("ip_address", sa.String(TEXT_LENGTH)),
    sa.Column("user_agent", sa.String(TEXT_LENGTH)),
    sa.Index(None, "timestamp"),
    sa.Index(None, "matter_id", "timestamp"),
    sa.Index(None, "user_id", "timestamp"),
)


class EventType(StrEnum):
    ACCESS = "access"
    CHANGE = "change"
    CONTRACT_ANALYZED = "contract_analyzed"


class Result(StrEnum):
    SUCCESS = "success"
    REFUSED = "refused"
    FAILED = "failed"
    """The fault was the server's."""


@dataclass(frozen=True, slots=True)
class AuditEntry:
    event_type: EventType
    action: str
    result: Result
    status: int | None = None
    user_id: str | None = None
    user_email: str | None = None
    key_id: str | None = None
    matter_id: str | None = None
    contract_id: str | None = None
    details: Mapping[str, str] = field(default_factory=dict)
    """The other ids concerned, and any role or flag that was set."""
    clauses_analyzed: int | None = None
    ip_address: str | None = None
    user_agent: str | None = None
    id: str = field(default_factory=lambda: uuid4().hex)
    timestamp: datetime = field(default_factory=now)


@dataclass(frozen=True, slots=True)
class AuditFilter:
    matter_id: str | None = None
    user_id: str | None = None
    contract_id: str | None = None
    event_type: EventType | None = None
    result: Result | None = None
    since: datetime | None = None
    until: datetime | None = None
    newest_first: bool = False


class AuditLog:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def append(self, entries: Sequence[AuditEntry]) -> None:
        names = audit_log.c.keys()
        rows = [{name: getattr(entry, name) for name in names} for entry in entries]
        with self._engine.begin() as connection:
            connection.execute(audit_log.insert(), rows)

    def read(self, wanted: AuditFilter, offset: int, limit: int) -> tuple[list[AuditEntry], int]:
        """Some of the entries that match, and how many match in all."""
        conditions = [
            audit_log.c[name] == value
            for name in ("matter_id", "user_id", "contract_id", "event_type", "result")
            if (value := getattr(wanted, name))
        ]
        if wanted.since:
            conditions.append(audit_log.c.timestamp >= wanted.since)
        if wanted.until:
            conditions.append(audit_log.c.timestamp < wanted.until)
        time = audit_log.c.timestamp.desc() if wanted.newest_first else audit_log.c.timestamp
        query = audit_log.select().where(*conditions).order_by(time, audit_log.c.id)
        count = sa.select(sa.func.count()).select_from(audit_log).where(*conditions)
        with self._engine.connect() as connection:
            rows = connection.execute(query.offset(offset).limit(limit)).all()
            return [_entry(row) for row in rows], connection.execute(count).scalar_one()


def _entry(row: Any) -> AuditEntry:
    kinds = {"event_type": EventType(row.event_type), "result": Result(row.result)}
    return AuditEntry(**row._asdict() | kinds)
