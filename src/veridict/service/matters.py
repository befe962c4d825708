"""Opening, listing, changing and deleting matters."""

from dataclasses import dataclass

from veridict.errors import InputError
from veridict.service.access.auditing import note
from veridict.service.access.permits import Permit
from veridict.service.access.principals import Principal
from veridict.service.access.spelling import checked_name
from veridict.service.context import Service
from veridict.service.refusals import Conflict, Forbidden, NotFound, Unavailable
from veridict.service.retention import destroy
from veridict.service.settings.storage import MAX_RETENTION_DAYS
from veridict.store.firm.members import Role
from veridict.store.firm.register import Register, Registration, enter
from veridict.store.firm.users import NAME_LENGTH
from veridict.store.inserts import Inserts

MAX_NAME = NAME_LENGTH


@dataclass(frozen=True, slots=True)
class Standing:
    """A matter as one of its members sees it."""

    registration: Registration
    role: Role


def create_matter(
    service: Service, principal: Principal, name: str, retention_days: int | None = None
) -> Permit:
    permit = new_matter(service, principal, inserts := Inserts(), name, retention_days)
    service.store.new_matters.commit(inserts)
    return permit


def new_matter(
    service: Service,
    principal: Principal,
    inserts: Inserts,
    name: str,
    retention_days: int | None = None,
) -> Permit:
    """It exists once `inserts` is committed."""
    service.require_own_store()
    name = checked_name(name, "matter's name")
    days = service.settings.retention_days if retention_days is None else retention_days
    _check_days(days)
    matter = service.store.new_matter(inserts)
    enter(inserts, matter, name, days, principal.user.id)
    note(matter_id=matter.id)
    return Permit(service, principal, matter, Role.OWNER)


def list_matters(
    service: Service, principal: Principal, offset: int = 0, limit: int = 50
) -> tuple[list[Standing], int]:
    """Some of the caller's own, newest first, and how many there are."""
    register = Register(service.engine)
    roles, total = register.of_user(principal.user.id, offset, limit)
    matters = filter(None, map(service.store.matter, roles))
    registrations = filter(None, map(register.get, matters))
    return [Standing(each, roles[each.matter_id]) for each in registrations], total


def standing_of(permit: Permit) -> Standing:
    if (registration := Register(permit.service.engine).get(permit.matter)) is None:
        raise NotFound("There is no such matter.")
    return Standing(registration, permit.role)


def change_matter(
    permit: Permit,
    *,
    name: str | None = None,
    retention_days: int | None = None,
    legal_hold: bool | None = None,
) -> Standing:
    """What is None stays. To set the retention, or lift a hold, starts the period again."""
    permit.require(Role.OWNER)
    register = Register(permit.service.engine)
    name = None if name is None else checked_name(name, "matter's name")
    if retention_days is not None:
        permit.service.require_own_store()
        _check_days(retention_days)
    if legal_hold is not None:
        register.hold(permit.matter.id, legal_hold)
        note(legal_hold=str(legal_hold).lower())
        if not legal_hold and register.is_held(permit.matter.id):
            raise Forbidden("An administrator placed this hold, and only one can lift it.")
    if name is not None:
        register.rename(permit.matter, name)
    if retention_days is not None:
        register.keep_for(permit.matter.id, retention_days)
        note(retention_days=str(retention_days))
    return standing_of(permit)


def delete_matter(permit: Permit) -> None:
    """Destroy its key, and then all that it holds. Only its entries in the audit log stay."""
    permit.require(Role.OWNER)
    permit.service.require_own_store()
    if not Register(permit.service.engine).condemn(permit.matter.id):
        standing_of(permit)  # Another caller may have just deleted it.
        raise Conflict("This matter is under a legal hold. Lift the hold before deleting it.")
    if not destroy(permit.service, permit.matter.id):
        raise Unavailable(
            "The matter is closed to everyone, but its key could not yet be destroyed. "
            "A worker will do that as soon as storage answers."
        )


def _check_days(days: int) -> None:
    if not 1 <= days <= MAX_RETENTION_DAYS:
        raise InputError(f"Retention must be from 1 to {MAX_RETENTION_DAYS:,} days.")
