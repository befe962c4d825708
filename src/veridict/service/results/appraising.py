"""The part of a conclusion that needs one contract alone, so that any worker can do it."""

from veridict.jobs.appraisals import Appraiser
from veridict.jobs.hands import Hands
from veridict.jobs.libraries import Libraries
from veridict.jobs.pool import Pool
from veridict.jobs.standards import PUBLISHED, Standards
from veridict.results.documents import Status
from veridict.service.context import Service
from veridict.service.work.setup import setup_of
from veridict.store.matter import Matter
from veridict.store.records import Stage
from veridict.store.report_shapes import LIBRARY


def appraise(service: Service, matter: Matter, pool: Pool, document_id: str) -> None:
    """Does nothing if it is done already, or if the document is no contract."""
    analysed = matter.work(document_id).stage is Stage.ANALYSED
    if analysed and matter.outcome(document_id).status is Status.REVIEWED:
        Appraiser(matter, standards_for(service, matter), Hands(pool)).one(document_id)


def standards_for(service: Service, matter: Matter) -> Standards:
    """The operator's. Where they say nothing, a workspace keeps those of its last review."""
    ours = service.part(_operators)
    if (published := matter.memos.get(PUBLISHED)) is None:
        return ours
    libraries = ours.libraries
    if published.library and not libraries.digest and (kept := matter.memos.get(LIBRARY)):
        libraries = Libraries.kept(kept)
    return Standards(service.settings.max_error or published.max_error, libraries)


def _operators(service: Service) -> Standards:
    setup = setup_of(service)
    return Standards(setup.max_error, setup.libraries)
