"""The one door to a matter. All that acts for a user takes a `Permit`, never an id."""

from dataclasses import dataclass

from veridict.service.access.principals import Principal
from veridict.service.context import Service
from veridict.service.refusals import Forbidden, NotFound
from veridict.store.firm.jobs import Job, Jobs
from veridict.store.firm.members import Members, Role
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


@dataclass(frozen=True, slots=True)
class JobPermit:
    permit: Permit
    job: Job


def permit_for(service: Service, principal: Principal, matter_id: str, needed: Role) -> Permit:
    role = Members(service.engine).role_of(matter_id, principal.user.id)
    if role is None or (matter := service.store.matter(matter_id)) is None:
        raise NotFound("There is no such matter.")
    if not role.covers(needed):
        raise Forbidden(f"This needs the role of {needed} on the matter, and yours is {role}.")
    return Permit(service, principal, matter, role)


def permit_for_job(service: Service, principal: Principal, job_id: str, needed: Role) -> JobPermit:
    job = Jobs(service.engine).get(job_id)
    if job is None or not Members(service.engine).role_of(job.matter_id, principal.user.id):
        raise NotFound("There is no such job.")
    return JobPermit(permit_for(service, principal, job.matter_id, needed), job)
