"""A matter's name, members, retention and deletion, and its audit log."""

from enum import StrEnum

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from veridict.server.paging import WidePaging
from veridict.server.web.audit_words import lines_of
from veridict.server.web.frame import InMatter
from veridict.service.access.accounts import colleagues
from veridict.service.access.audit_reading import matter_log
from veridict.service.access.membership import list_members
from veridict.service.matters import MAX_NAME
from veridict.service.settings.storage import MAX_RETENTION_DAYS
from veridict.store.firm.audit import AuditFilter, EventType, Result
from veridict.store.firm.members import Role

router = APIRouter()

_ROLES = {
    Role.VIEWER: "reads and downloads",
    Role.REVIEWER: "also adds files, decides, asks and drafts",
    Role.OWNER: "also manages these settings",
}


class Entries(StrEnum):
    CHANGES = "changes"
    REFUSED = "refused"
    EVERYTHING = "everything"


_FILTERS = {
    Entries.CHANGES: AuditFilter(event_type=EventType.CHANGE, newest_first=True),
    Entries.REFUSED: AuditFilter(result=Result.REFUSED, newest_first=True),
    Entries.EVERYTHING: AuditFilter(newest_first=True),
}


@router.get("/matters/{matter_id}/settings")
def settings_page(matter: InMatter) -> HTMLResponse:
    permit, members = matter.permit, list_members(matter.permit)
    seated = {member.user.id for member in members}
    owners = [
        each.user.id for each in members if each.role is Role.OWNER and not each.user.disabled
    ]
    others = colleagues(permit.service) if matter.can_manage else []
    return matter.render(
        "settings/page.html",
        members=members,
        last_owner=owners[0] if len(owners) == 1 else None,
        others=[user for user in others if user.id not in seated],
        roles=_ROLES,
        longest_name=MAX_NAME,
        most_days=MAX_RETENTION_DAYS,
    )


@router.get("/matters/{matter_id}/settings/log")
def log_page(
    request: Request, matter: InMatter, window: WidePaging, show: Entries = Entries.CHANGES
) -> HTMLResponse:
    entries, total = matter_log(matter.permit, _FILTERS[show], window.offset, window.limit)
    return matter.render(
        "settings/log.html",
        url=request.url,
        window=window,
        lines=lines_of(matter.permit.service, entries),
        total=total,
        choices=list(Entries),
        show=show,
    )
