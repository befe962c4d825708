"""Who is on a matter."""

from typing import Self

from fastapi import APIRouter
from pydantic import BaseModel

from veridict.server.guards import Owning, Viewing
from veridict.server.paging import Page, Paging
from veridict.service.access import membership
from veridict.store.firm.members import Member, Role

router = APIRouter()


class Membership(BaseModel):
    user_id: str
    name: str
    email: str | None
    disabled: bool
    role: Role

    @classmethod
    def of(cls, member: Member) -> Self:
        user = member.user
        return cls(
            user_id=user.id,
            name=user.name,
            email=user.email,
            disabled=user.disabled,
            role=member.role,
        )


class RoleChoice(BaseModel, extra="forbid"):
    role: Role


@router.get("/matters/{matter_id}/members")
def list_members(permit: Viewing, window: Paging) -> Page[Membership]:
    """The matter's members."""
    return window.of([Membership.of(member) for member in membership.list_members(permit)])


@router.put("/matters/{matter_id}/members/{user_id}")
def set_member(permit: Owning, user_id: str, body: RoleChoice) -> Membership:
    """Add a member, or change their role."""
    return Membership.of(membership.set_member(permit, user_id, body.role))


@router.delete("/matters/{matter_id}/members/{user_id}", status_code=204)
def remove_member(permit: Viewing, user_id: str) -> None:
    """Leave the matter or, as an owner, remove a member."""
    membership.remove_member(permit, user_id)
