"""Asking for the conclusion that a change makes necessary."""

from veridict.service.access.permits import Permit
from veridict.service.work.requests import request_job
from veridict.store.firm.jobs import Jobs, Kind


def refresh(permit: Permit) -> str | None:
    """The job's id. None before the first review, which will hold the change anyway."""
    service, matter_id = permit.service, permit.matter.id
    if not (service.workspace or Jobs(service.engine).count(matter_id, Kind.ANALYSIS)):
        return None
    return request_job(service, matter_id, Kind.REFRESH, permit.user.id).id
