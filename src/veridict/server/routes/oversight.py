"""Matters as an administrator sees them: from outside the wall."""

from datetime import datetime

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from veridict.server.guards import Administering, TheService
from veridict.server.paging import Page, Paging
from veridict.service.access import oversight

router = APIRouter()


class OverseenMatter(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    owner_ids: list[str] = Field(description="Those not disabled. An orphaned matter has none.")
    legal_hold: bool
    created_at: datetime
    expires_at: datetime | None = Field(description="Null under a legal hold.")


class OwnerChoice(BaseModel, extra="forbid"):
    user_id: str


class HoldChoice(BaseModel, extra="forbid"):
    legal_hold: bool


@router.get("/admin/matters")
def list_all_matters(
    service: TheService, admin: Administering, window: Paging
) -> Page[OverseenMatter]:
    """Every matter, newest first, without its name or anything in it."""
    matters = oversight.all_matters(service, admin)
    return window.of([OverseenMatter.model_validate(matter) for matter in matters])


@router.put("/admin/matters/{matter_id}/owner")
def appoint_owner(
    service: TheService, admin: Administering, matter_id: str, body: OwnerChoice
) -> OverseenMatter:
    """Give an owner to a matter whose owners are all disabled."""
    matter = oversight.appoint_owner(service, admin, matter_id, body.user_id)
    return OverseenMatter.model_validate(matter)


@router.put("/admin/matters/{matter_id}/hold")
def set_legal_hold(
    service: TheService, admin: Administering, matter_id: str, body: HoldChoice
) -> OverseenMatter:
    """Place or lift a legal hold."""
    matter = oversight.set_hold(service, admin, matter_id, body.legal_hold)
    return OverseenMatter.model_validate(matter)
