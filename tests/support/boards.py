"""A small room reviewed on a server, and a lawyer who works on it through the API."""

from dataclasses import dataclass

from tests.support.amended_room import DELETING, REPLACING, paper
from tests.support.amendments import agreement, amendment
from tests.support.desk import MSA, OTHER, TARGET
from tests.support.serving import Person, Served
from tests.support.working import PoolOfNone, finish
from veridict.jobs.tasks import analyse_text
from veridict.service.access.permits import Permit, permit_for
from veridict.service.matters import create_matter
from veridict.service.uploads.receiving import add_upload, request_analysis
from veridict.store.firm.members import Members, Role

PAIR = {"pellwick.txt": MSA, "tarnwick.txt": OTHER}
ROOM = PAIR | {
    "alder.txt": paper(agreement(), "Alder"),
    "alder 1.txt": paper(amendment(REPLACING, DELETING), "Alder"),
    "birch.txt": paper(agreement(), "Birch"),
    "birch 2.txt": paper(amendment(DELETING, number=2), "Birch"),
    "broken.pdf": "%PDF-1.7 and nothing more",
    "revenue.csv": "Customer,Revenue 2026\nPellwick Foods Inc.,900000\nTarnwick Mills Ltd,100000\n",
}
DEAL = {"target": [TARGET], "structure": "stock_purchase", "as_of": "2027-01-15"}


class _Remembering(PoolOfNone):
    """The jury reads each text once, in however many matters it stands."""

    def __init__(self):
        self._analysed = {}

    def run(self, task):
        if getattr(task, "func", None) is not analyse_text:
            return super().run(task)
        if task.args not in self._analysed:
            self._analysed[task.args] = super().run(task)
        return self._analysed[task.args]


_POOL = _Remembering()


@dataclass
class Lawyer:
    served: Served
    person: Person
    permit: Permit

    def url(self, page=""):
        return f"/matters/{self.permit.matter.id}" + (page and f"/{page}")

    def read(self, url, status=200, **params):
        """The HTML of a page."""
        response = self.person.client.get(url, params=params or None)
        assert response.status_code == status, response.text
        return response.text

    def call(self, method, path, status=200, **options):
        response = self.person.client.request(method, f"/api/v1{self.url()}/{path}", **options)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def get(self, path, status=200, **params):
        return self.call("GET", path, status, params=params)

    def items(self, path, **params):
        return self.get(path, limit=500, **params)["items"]

    def paths(self, **params):
        return [row["documents"][0]["path"] for row in self.items("families", **params)]

    def row(self, path):
        rows = self.items("families")
        return next(row for row in rows if path in (each["path"] for each in row["documents"]))

    def document_id(self, path):
        return next(each["id"] for each in self.row(path)["documents"] if each["path"] == path)

    def text(self, path):
        return self.permit.matter.document(self.document_id(path)).text

    def family(self, path):
        return self.get(f"families/{self.row(path)['id']}")

    def cell(self, path, provision, **params):
        return self.get(f"families/{self.row(path)['id']}/cells/{provision}", **params)

    def decide(self, ruling, seen, status=201, **given):
        named = {"ruling": ruling, "subject": seen["subject"], "version": seen["version"]}
        return self.call("POST", "decisions", status, json=named | given)

    def colleague(self, name, role=Role.REVIEWER, served=None):
        """`served` is another server of the same firm."""
        served, matter_id = served or self.served, self.permit.matter.id
        person = served.person(name)
        Members(served.service.engine).add(matter_id, person.id, role)
        return Lawyer(served, person, permit_for(served.service, person.principal, matter_id, role))

    def upload(self, files):
        for path, text in files.items():
            add_upload(self.permit, path, text.encode() if isinstance(text, str) else text)
        request_analysis(self.permit)
        self.finish()

    def finish(self):
        finish(self.served, _POOL)


def new_matter(served):
    person = served.person("Ana Roe")
    return Lawyer(served, person, create_matter(served.service, person.principal, "Project Wren"))


def reviewed(served, files=ROOM, deal=DEAL):
    lawyer = new_matter(served)
    if deal:
        lawyer.call("PUT", "deal", json=deal)
    lawyer.upload(files)
    return lawyer
