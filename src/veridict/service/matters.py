"""Opening, listing and closing matters."""

from veridict.service.access.permits import Permit
from veridict.service.access.principals import Principal
from veridict.service.context import Service
from veridict.store.firm.members import Members, Role
from veridict.store.firm.register import Register


def create_matter(
    service: Service, principal: Principal, name: str, retention_days: int | None = None
) -> Permit:
    matter = service.store.create_matter()
    Register(service.engine).add(matter, name, retention_days or service.settings.retention_days)
    Members(service.engine).add(matter.id, principal.user.id, Role.OWNER)
    return Permit(service, principal, matter, Role.OWNER)
