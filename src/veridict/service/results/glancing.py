"""The latest review at a glance. Each conclusion makes one, so no reader opens the review."""

from veridict.reports.glance import glance_at
from veridict.reports.glance.records import Glance
from veridict.results.review import Review
from veridict.service.access.permits import Permit
from veridict.service.context import Service
from veridict.service.results.current import Conclusion
from veridict.service.results.press import LARGE_REVIEW_BYTES, Press
from veridict.service.work.requests import request_job
from veridict.store import shapes
from veridict.store.firm.jobs import Jobs, JobStatus, Kind
from veridict.store.matter import Matter
from veridict.store.shape import Shape

_NAME = "glance"
_GLANCE = Shape(Glance, compressed=True)


def keep_glance(service: Service, matter: Matter, revision: str, review: Review) -> None:
    service.part(Press).keep(matter, revision, _NAME, _GLANCE.pack(glance_at(review)))


def mend_glance(service: Service, matter: Matter, conclusion: Conclusion) -> bytes:
    """Makes it if it is lost, or if another release made it."""

    def make() -> bytes:
        return _GLANCE.pack(glance_at(shapes.REVIEW.unpack(conclusion.packed_review())))

    return service.part(Press).kept(matter, conclusion.revision, _NAME, make)


def glance_of(permit: Permit, conclusion: Conclusion) -> Glance | None:
    """None while a worker makes it again, which for a large review no request should wait for."""
    service, matter = permit.service, permit.matter
    if packed := service.part(Press).find(matter, conclusion.revision, _NAME):
        return _GLANCE.unpack(packed)
    if len(conclusion.packed_review()) < LARGE_REVIEW_BYTES:
        return _GLANCE.unpack(mend_glance(service, matter, conclusion))
    jobs = Jobs(service.engine)
    # Asking again after a failure would only fail again, each time that the page is shown.
    failed = any(
        j.status is JobStatus.FAILED for j in jobs.of_matter(matter.id, Kind.REFRESH, 0, 1)
    )
    if not (failed or jobs.is_busy(matter.id)):
        request_job(service, matter.id, Kind.REFRESH, permit.user.id, renew=False)
    return None
