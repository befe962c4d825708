"""Asking for the conclusion that a change makes necessary."""

from veridict.service.access.permits import Permit
from veridict.service.work.requests import request_job
from veridict.store.firm.jobs import Jobs, Kind


def refresh(permit: Permit) -> str | None:
    """The job's id. None if nothing was ever sent for review: the first one will hold the change."""
    service, matter_id = permit.service, permit.matter.id
    if not Jobs(service.engine).count(matter_id, Kind.ANALYSIS):
        return None
    return request_job(service, matter_id, Kind.REFRESH, permit.user.id).id
