"""Rooms handed to a server's workers, and what became of them."""

from dataclasses import dataclass

from tests.support.processes import contract, eventually
from veridict.service.access.permits import Permit
from veridict.service.matters import create_matter
from veridict.service.results.current import conclusion_of
from veridict.service.uploads.receiving import Wishes, add_upload, request_analysis
from veridict.service.work.progress import progress_of
from veridict.store.firm.events import Events
from veridict.store.firm.jobs import Jobs, Priority


def contracts(count, extra=""):
    return {f"{n}.txt": contract(f"Pellwick {n} Inc.", extra) for n in range(count)}


@dataclass
class Submitted:
    permit: Permit
    id: str

    @property
    def job(self):
        return Jobs(self.permit.service.engine).get(self.id)

    @property
    def progress(self):
        return progress_of(self.permit.service, self.job)

    @property
    def review(self):
        return conclusion_of(self.permit.service, self.permit.matter).review

    @property
    def statuses(self):
        return {file.path: file.status for file in self.review.documents}

    @property
    def events(self):
        return Events(self.permit.service.engine, self.permit.matter.id).after(0, 10**4, self.id)

    def wait(self):
        eventually(lambda: self.job.status.ended)
        return self.job.status


def submit(served, files, priority=Priority.NORMAL, permit=None, **wishes):
    permit = permit or create_matter(served.service, served.person().principal, "Project Heron")
    for path, text in files.items():
        add_upload(permit, path, text.encode())
    return Submitted(permit, request_analysis(permit, Wishes(priority=priority, **wishes)).id)
