"""The firm's audit log, newest first."""

from datetime import UTC, date, datetime, time
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, field_validator

from veridict.server.guards import Administering, TheService
from veridict.server.paging import WidePaging
from veridict.server.web.audit_words import lines_of
from veridict.server.web.pages.admin.matters import rows_of
from veridict.server.web.rendering import render
from veridict.service.access.accounts import names_of
from veridict.service.access.audit_reading import firm_log
from veridict.service.access.oversight import all_matters
from veridict.store.firm.audit import AuditFilter, EventType, Result

router = APIRouter()


class Filters(BaseModel):
    user_id: str | None = None
    matter_id: str | None = None
    event_type: EventType | None = None
    result: Result | None = None
    first_day: date | None = None
    last_day: date | None = None

    @field_validator("*", mode="before")
    @classmethod
    def _blank_is_none(cls, value: object) -> object:
        return value or None

    def wanted(self) -> AuditFilter:
        return AuditFilter(
            self.matter_id,
            self.user_id,
            event_type=self.event_type,
            result=self.result,
            since=datetime.combine(self.first_day, time.min, UTC) if self.first_day else None,
            until=datetime.combine(self.last_day, time.max, UTC) if self.last_day else None,
            newest_first=True,
        )


@router.get("/admin/log")
def log_page(
    request: Request,
    service: TheService,
    admin: Administering,
    window: WidePaging,
    filters: Annotated[Filters, Query()],
) -> HTMLResponse:
    entries, total = firm_log(service, admin, filters.wanted(), window.offset, window.limit)
    shown = {filters.matter_id, *(entry.matter_id for entry in entries)}
    kept = rows_of(service, admin, (m for m in all_matters(service, admin) if m.id in shown))
    return render(
        "admin/log.html",
        user=admin.user,
        lines=lines_of(service, entries),
        matters=dict.fromkeys(shown, "Deleted, or unknown") | {r.matter.id: r.label for r in kept},
        people=names_of(service),
        filters=filters,
        total=total,
        url=request.url,
        window=window,
    )
