"""Reading the audit log: a matter's for its owners, and all of it for administrators."""

from dataclasses import replace

from veridict.service.access.auditing import Scribe
from veridict.service.access.permits import Permit
from veridict.service.access.principals import Principal, require_admin
from veridict.service.context import Service
from veridict.store.firm.audit import AuditEntry, AuditFilter, AuditLog
from veridict.store.firm.members import Role


def firm_log(
    service: Service, admin: Principal, wanted: AuditFilter, offset: int, limit: int
) -> tuple[list[AuditEntry], int]:
    require_admin(admin)
    return _read(service, wanted, offset, limit)


def matter_log(
    permit: Permit, wanted: AuditFilter, offset: int, limit: int
) -> tuple[list[AuditEntry], int]:
    permit.require(Role.OWNER)
    return _read(permit.service, replace(wanted, matter_id=permit.matter.id), offset, limit)


def _read(
    service: Service, wanted: AuditFilter, offset: int, limit: int
) -> tuple[list[AuditEntry], int]:
    service.part(Scribe).write().result()  # So that all which this server has answered is there.
    return AuditLog(service.engine).read(wanted, offset, limit)
