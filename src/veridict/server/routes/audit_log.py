"""Who did what, and who was refused."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel, ConfigDict, Field

from veridict.server.guards import Administering, Owning, TheService
from veridict.server.instants import Instant
from veridict.server.paging import Page, Paging
from veridict.service.access.audit_reading import firm_log, matter_log
from veridict.store.firm.audit import AuditFilter, EventType, Result

router = APIRouter()

_Id = Annotated[str | None, Query(pattern=r"^[0-9a-f]{32}$")]


class AuditLogEntry(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    timestamp: datetime
    event_type: EventType
    action: str = Field(description="The method and route, or what a worker or the operator did.")
    result: Result
    status: int | None = Field(description="The HTTP status of the answer.")
    user_id: str | None
    user_email: str | None
    key_id: str | None
    matter_id: str | None
    contract_id: str | None = Field(description="The `analysis_id`, not the file's SHA-256.")
    details: dict[str, str] = Field(description="Other ids concerned, and roles or flags set.")
    clauses_analyzed: int | None
    ip_address: str | None
    user_agent: str | None


async def _filter(
    user_id: _Id = None,
    contract_id: _Id = None,
    event_type: EventType | None = None,
    result: Result | None = None,
    since: Instant | None = None,
    until: Instant | None = None,
    newest_first: bool = False,
) -> AuditFilter:
    return AuditFilter(None, user_id, contract_id, event_type, result, since, until, newest_first)


_Filtering = Annotated[AuditFilter, Depends(_filter)]


@router.get("/audit-log")
def read_firm_log(
    service: TheService,
    admin: Administering,
    wanted: _Filtering,
    window: Paging,
    matter_id: _Id = None,
) -> Page[AuditLogEntry]:
    """The whole firm's log, oldest first, deleted matters included."""
    wanted = replace(wanted, matter_id=matter_id)
    entries, total = firm_log(service, admin, wanted, window.offset, window.limit)
    return window.page(map(AuditLogEntry.model_validate, entries), total)


@router.get("/matters/{matter_id}/audit-log")
def read_matter_log(permit: Owning, wanted: _Filtering, window: Paging) -> Page[AuditLogEntry]:
    """One matter's log, oldest first."""
    entries, total = matter_log(permit, wanted, window.offset, window.limit)
    return window.page(map(AuditLogEntry.model_validate, entries), total)
