"""A small room on a server, and the changes that lawyers make to it."""

from datetime import UTC, datetime

from tests.support.processes import contract
from tests.support.working import finish
from veridict.answers.columns.values import lawyers_value
from veridict.deal.decisions.recording import Recorder
from veridict.deal.decisions.request import Decision
from veridict.service.matters import create_matter
from veridict.service.results.current import conclusion_of
from veridict.service.uploads.receiving import add_upload, request_analysis

TERMS = """4. Fees. Customer shall pay each invoice within thirty days after it is received.

5. Records. Supplier shall keep true and complete records of the services for three years.

6. Notices. Every notice must be in writing and be sent to jane.roe@aldwick.example by courier.

7. Staff. Supplier shall use only staff who are trained for the work that they are given to do.

8. Liability. Supplier's total liability under this Agreement shall not exceed $50,000.
"""
ROOM = {
    "a.txt": contract("Aldwick Foods Inc.", TERMS),
    "b.txt": contract("Brennock Mills LLC", TERMS),
    "c.txt": contract("Corvane Freight Ltd.", TERMS.replace("$50,000", "$900,000")),
    "copy of a.txt": contract("Aldwick Foods Inc.", TERMS),
    "locked.pdf": "%PDF-1.7 and nothing more",
}
DEAL = """name = "Project Tern"
side = "buyer"
structure = "asset_purchase"
target = ["Quarrendon Systems LLC"]
as_of = 2026-01-15
"""
NO_CAP = Decision("dismiss", "c.txt", "cap_on_liability", note="Overridden by the side letter.")


def analysed(served, person, files=ROOM):
    """The owner's permit, and the finished job."""
    permit = create_matter(served.service, person.principal, "Project Tern")
    return permit, add_files(permit, files)


def add_files(permit, files, pool=None):
    for path, content in files.items():
        add_upload(permit, path, content.encode() if isinstance(content, str) else content)
    job = request_analysis(permit)
    finish(permit.service, pool)
    return job


def review_of(permit):
    return conclusion_of(permit.service, permit.matter).review


def record(permit, decision):
    """In the log alone: no refresh is asked for."""
    matter, log = permit.matter, permit.matter.decisions
    recorder = Recorder(review_of(permit), matter, log.entries(), datetime.now(UTC), lawyers_value)
    log.append([recorder.record(decision, "Jane Doe")])
