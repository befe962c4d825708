"""Who is on a matter. Its owners decide."""

from veridict.service.access.accounts import user_by_id
from veridict.service.access.auditing import note
from veridict.service.access.permits import Permit
from veridict.service.access.spelling import is_id
from veridict.service.context import Service
from veridict.service.refusals import Conflict, NotFound
from veridict.store.firm.members import LastOwner, Member, Members, Role


def list_members(permit: Permit) -> list[Member]:
    return Members(permit.service.engine).on_matter(permit.matter.id)


def set_member(permit: Permit, user_id: str, role: Role) -> Member:
    permit.require(Role.OWNER)
    return seat(permit.service, permit.matter.id, user_id, role)


def remove_member(permit: Permit, user_id: str) -> None:
    """Anyone may leave. Only an owner removes another."""
    if user_id != permit.user.id:
        permit.require(Role.OWNER)
    if not (is_id(user_id) and Members(permit.service.engine).role_of(permit.matter.id, user_id)):
        raise NotFound("There is no such member.")
    _put(permit.service, permit.matter.id, user_id, None)


def seat(service: Service, matter_id: str, user_id: str, role: Role) -> Member:
    """For a caller whose right to do so has been checked."""
    if (user := user_by_id(service, user_id)).disabled:
        raise Conflict("This user is disabled.")
    note(user_id=user.id, role=role)
    _put(service, matter_id, user.id, role)
    return Member(user, role)


def _put(service: Service, matter_id: str, user_id: str, role: Role | None) -> None:
    try:
        Members(service.engine).put(matter_id, user_id, role)
    except LastOwner:
        raise Conflict("This is the matter's last owner. Appoint another first.") from None
