"""What an administrator may do about matters of which they are not a member.

They see ids, dates and owners, but no name and no content.
"""

from dataclasses import dataclass
from datetime import datetime

from veridict.service.access.auditing import note
from veridict.service.access.membership import seat
from veridict.service.access.principals import Principal, require_admin
from veridict.service.access.spelling import is_id
from veridict.service.context import Service
from veridict.service.refusals import Conflict, NotFound
from veridict.store.firm.members import Members, Role
from veridict.store.firm.register import Keeping, Register


@dataclass(frozen=True, slots=True)
class Overseen:
    id: str
    owner_ids: list[str]
    """Those who are not disabled."""
    legal_hold: bool
    held_by_firm: bool
    created_at: datetime
    expires_at: datetime | None


def all_matters(service: Service, admin: Principal) -> list[Overseen]:
    require_admin(admin)
    owners = Members(service.engine).owners()
    return [_overseen(kept, owners) for kept in Register(service.engine).keepings()]


def name_if_member(service: Service, admin: Principal, matter_id: str) -> str | None:
    is_member = Members(service.engine).role_of(matter_id, admin.user.id)
    matter = service.store.matter(matter_id) if is_member else None
    registration = Register(service.engine).get(matter) if matter else None
    return registration.name if registration else None


def appoint_owner(service: Service, admin: Principal, matter_id: str, user_id: str) -> Overseen:
    if _matter(service, admin, matter_id).owner_ids:
        raise Conflict("This matter has an owner, and only its owners choose its members.")
    seat(service, matter_id, user_id, Role.OWNER)
    return _matter(service, admin, matter_id)


def set_hold(service: Service, admin: Principal, matter_id: str, held: bool) -> Overseen:
    _matter(service, admin, matter_id)
    note(legal_hold=str(held).lower())
    Register(service.engine).hold(matter_id, held, by_firm=True)
    return _matter(service, admin, matter_id)


def _matter(service: Service, admin: Principal, matter_id: str) -> Overseen:
    require_admin(admin)
    if not (is_id(matter_id) and (found := Register(service.engine).keepings(matter_id))):
        raise NotFound("There is no such matter.")
    return _overseen(found[0], Members(service.engine).owners())


def _overseen(kept: Keeping, owners: dict[str, list[str]]) -> Overseen:
    owner_ids = owners.get(kept.matter_id, [])
    return Overseen(
        kept.matter_id,
        owner_ids,
        kept.legal_hold,
        kept.held_by_firm,
        kept.created_at,
        kept.expires_at,
    )
