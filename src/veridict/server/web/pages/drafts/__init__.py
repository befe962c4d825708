"""The matter's drafts, the form that asks for one, and each as paper."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse

from veridict.drafting.records.brief import DocumentType
from veridict.reports.legal import note
from veridict.server.paging import Paging
from veridict.server.web.frame import InMatter, MatterFrame
from veridict.server.web.pages.drafts import kinds
from veridict.server.web.pages.drafts.form import form_for
from veridict.server.web.pages.drafts.result import result_of
from veridict.service.access.accounts import user_by_id
from veridict.service.drafts.following import (
    DraftStatus,
    draft_status,
    list_drafts,
    sees_confidences,
)
from veridict.service.drafts.kept import REQUEST_PATH
from veridict.service.drafts.requests import DraftRequest
from veridict.service.drafts.tracing import request_for

router = APIRouter(prefix="/matters/{matter_id}/drafts")


@dataclass(frozen=True, slots=True)
class Draft:
    status: DraftStatus
    kind: kinds.Kind
    author: str
    request: DraftRequest | None
    """None for a viewer."""
    is_readable: bool

    @property
    def state(self) -> kinds.State:
        return kinds.STATES[self.status.status]

    @property
    def is_running(self) -> bool:
        return self.status.status in ("queued", "in_progress")

    @property
    def has_result(self) -> bool:
        return self.is_readable and self.status.status in ("complete", "blocked")


@router.get("")
def drafts(matter: InMatter, request: Request, window: Paging) -> HTMLResponse:
    statuses, total = list_drafts(matter.permit, window.offset, window.limit)
    return matter.render(
        "drafts/list.html",
        drafts=[_draft(matter, status) for status in statuses],
        kinds=kinds,
        total=total,
        window=window,
        url=request.url,
    )


@router.get("/new")
def new_draft(
    matter: InMatter, kind: DocumentType | None = None, like: str | None = None
) -> HTMLResponse:
    """`like` is a draft whose request the form starts with."""
    if not (matter.can_review and (kind or like)):
        return matter.render("drafts/new.html", form=None, kinds=kinds)
    earlier = None
    if like:
        status = draft_status(matter.permit, like)
        kind, earlier = kind or status.document_type, request_for(matter.permit, status.id)
    assert kind is not None
    form = form_for(matter.permit, kinds.KINDS[kind], earlier)
    return matter.render("drafts/new.html", form=form, kinds=kinds)


@router.get("/{draft_id}")
def draft(matter: InMatter, draft_id: str, paper: Annotated[int, Query(ge=1)] = 1) -> HTMLResponse:
    shown = _draft(matter, draft_status(matter.permit, draft_id))
    return matter.render(
        "drafts/draft.html",
        draft=shown,
        result=result_of(matter.permit, shown.status, paper) if shown.has_result else None,
        kinds=kinds,
        note=note,
        request_path=REQUEST_PATH,
    )


def _draft(matter: MatterFrame, status: DraftStatus) -> Draft:
    permit, is_trusted = matter.permit, sees_confidences(matter.permit)
    return Draft(
        status=status,
        kind=kinds.KINDS[status.document_type],
        author=user_by_id(permit.service, status.requested_by).name,
        request=request_for(permit, status.id) if is_trusted else None,
        is_readable=is_trusted or status.document_type.is_outward,
    )
