"""The one door to a matter. All that acts for a user takes a `Permit`, never an id."""

from dataclasses import dataclass

from veridict.service.access.auditing import note
from veridict.service.access.principals import Principal
from veridict.service.access.spelling import is_id
from veridict.service.context import Service
from veridict.service.refusals import Conflict, Forbidden, NotFound
from veridict.store.firm.jobs import Job, Jobs
from veridict.store.firm.members import Members, Role
from veridict.store.firm.register import Register
from veridict.store.firm.users import User
from veridict.store.matter import Matter


@dataclass(frozen=True, slots=True)
class Permit:
    service: Service
    principal: Principal
    matter: Matter
    role: Role

    @property
    def user(self) -> User:
        return self.principal.user

    def require(self, needed: Role) -> None:
        if not self.role.covers(needed):
            raise Forbidden(
                f"This needs the role of {needed} on the matter, and yours is {self.role}."
            )

    def require_no_hold(self) -> None:
        """Before anything of the matter is deleted."""
        if Register(self.service.engine).is_held(self.matter.id):
            raise Conflict("This matter is under a legal hold, so nothing can be removed from it.")


@dataclass(frozen=True, slots=True)
class JobPermit:
    permit: Permit
    job: Job


def permit_for(service: Service, principal: Principal, matter_id: str, needed: Role) -> Permit:
    if not (is_id(matter_id) and (permit := _permit(service, principal, matter_id, needed))):
        raise NotFound("There is no such matter.")
    return permit


def permit_for_job(service: Service, principal: Principal, job_id: str, needed: Role) -> JobPermit:
    job = Jobs(service.engine).get(job_id) if is_id(job_id) else None
    if not (job and (permit := _permit(service, principal, job.matter_id, needed))):
        raise NotFound("There is no such analysis or draft.")
    return JobPermit(permit, job)


def _permit(service: Service, principal: Principal, matter_id: str, needed: Role) -> Permit | None:
    note(matter_id=matter_id)
    role = Members(service.engine).role_of(matter_id, principal.user.id)
    if role is None or (matter := service.store.matter(matter_id)) is None:
        return None
    permit = Permit(service, principal, matter, role)
    permit.require(needed)
    return permit
