"""A matter on a server, with its papers uploaded and analysed, and a member in each role."""

import hashlib
from dataclasses import dataclass

from tests.support.serving import Person, Served
from tests.support.working import finish
from veridict.service.access.permits import Permit
from veridict.service.matters import create_matter
from veridict.service.uploads.receiving import add_upload, request_analysis
from veridict.store.firm.members import Members, Role


@dataclass
class Retainer:
    served: Served
    permit: Permit
    owner: Person
    ids: dict

    @property
    def url(self):
        return f"/api/v1/matters/{self.permit.matter.id}"

    def member(self, role):
        person = self.served.person(f"A {role}")
        Members(self.served.service.engine).add(self.permit.matter.id, person.id, Role(role))
        return person

    def remove(self, path):
        files = self.owner.client.get(f"{self.url}/files").json()["items"]
        (file,) = (file for file in files if file["path"] == path)
        self.owner.client.delete(f"{self.url}/files/{file['id']}").raise_for_status()

    def is_in_clear(self, words):
        files = (path for path in self.served.service.settings.data.rglob("*") if path.is_file())
        return any(words.encode() in path.read_bytes() + bytes(path) for path in files)


def retained(served, files):
    owner, ids = served.person(), {}
    permit = create_matter(served.service, owner.principal, "Project Heron")
    for path, content in files.items():
        data = content.encode() if isinstance(content, str) else content
        add_upload(permit, path, data)
        ids[path] = hashlib.sha256(data).hexdigest()
    if files:
        request_analysis(permit)
        finish(served)
    return Retainer(served, permit, owner, ids)
