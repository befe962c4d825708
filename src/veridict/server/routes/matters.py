"""Matters: the unit of access, encryption, retention and deletion."""

from datetime import datetime
from typing import Annotated, Self

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, StrictBool

from veridict.server.guards import Caller, Owning, TheService, Viewing
from veridict.server.paging import Page, Paging
from veridict.service import matters
from veridict.service.settings.storage import MAX_RETENTION_DAYS
from veridict.store.firm.members import Role

router = APIRouter(tags=["matters"])

Name = Annotated[str, Field(min_length=1, max_length=matters.MAX_NAME)]
Days = Annotated[int, Field(ge=1, le=MAX_RETENTION_DAYS, strict=True)]


class NewMatter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    retention_days: Days | None = Field(None, description="By default, the server's.")


class MatterChange(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    name: Name | None = None
    retention_days: Days | None = None
    legal_hold: StrictBool | None = None


class MatterBody(BaseModel):
    id: str
    name: str
    role: Role = Field(description="The caller's.")
    created_at: datetime
    retention_days: int
    legal_hold: bool
    expires_at: datetime | None = Field(
        description="When it will be deleted, unless work on it goes on. Null under a legal hold."
    )

    @classmethod
    def of(cls, standing: matters.Standing) -> Self:
        entry = standing.registration
        return cls(
            id=entry.matter_id,
            name=entry.name,
            role=standing.role,
            created_at=entry.created_at,
            retention_days=entry.retention_days,
            legal_hold=entry.legal_hold,
            expires_at=entry.expires_at,
        )


@router.post("/matters", status_code=201)
def create_matter(service: TheService, caller: Caller, body: NewMatter) -> MatterBody:
    """Open a matter, with a key of its own and the caller as its owner."""
    permit = matters.create_matter(service, caller, body.name, body.retention_days)
    return MatterBody.of(matters.standing_of(permit))


@router.get("/matters")
def list_matters(service: TheService, caller: Caller, window: Paging) -> Page[MatterBody]:
    """The matters of which the caller is a member, newest first."""
    standings, total = matters.list_matters(service, caller, window.offset, window.limit)
    return window.page(map(MatterBody.of, standings), total)


@router.get("/matters/{matter_id}")
def get_matter(permit: Viewing) -> MatterBody:
    """A matter, and when it expires."""
    return MatterBody.of(matters.standing_of(permit))


@router.patch("/matters/{matter_id}")
def change_matter(permit: Owning, body: MatterChange) -> MatterBody:
    """Rename a matter, set its retention, or place or lift a legal hold."""
    standing = matters.change_matter(
        permit, name=body.name, retention_days=body.retention_days, legal_hold=body.legal_hold
    )
    return MatterBody.of(standing)


@router.delete("/matters/{matter_id}", status_code=204)
def delete_matter(permit: Owning) -> None:
    """Destroy a matter's key and all that it holds, for good. 409 under a legal hold."""
    matters.delete_matter(permit)
