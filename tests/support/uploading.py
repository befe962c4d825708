"""Uploads as a script makes them, and what they leave in a store."""

import sqlalchemy as sa

from tests.support.processes import contract
from veridict.store.firm.uploads import State, Uploads
from veridict.store.schema import metadata

API = "/api/v1"
MSA = contract().encode()
OTHER = contract("Ulm AG").encode()


def analyze(client, data=MSA, name="msa.txt", key=None, **fields):
    headers = {"Idempotency-Key": key} if key else {}
    return client.post(
        f"{API}/contracts/analyze", files={"file": (name, data)}, data=fields, headers=headers
    )


def refusal(response):
    return response.status_code, response.json()["error"]["message"]


def rows(service, table):
    with service.engine.connect() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(metadata.tables[table]))


def stored_uploads(service, matter):
    """The ids of those whose bytes are still kept, in a row or in chunks."""
    in_rows = {
        upload.id for upload in Uploads(service.engine, matter).having(*State) if upload.in_row
    }
    return in_rows | matter.memos.names("uploads")


class Room:
    """A new matter, through its routes."""

    def __init__(self, served, client):
        self.client = client
        self.id = client.post(f"{API}/matters", json={"name": "Project Heron"}).json()["id"]
        self.url = f"{API}/matters/{self.id}"
        self.matter = served.service.store.matter(self.id)
        self.service = served.service

    def stored(self):
        return stored_uploads(self.service, self.matter)

    def upload(self, files, key=None, **fields):
        pairs = files.items() if isinstance(files, dict) else files
        return self.client.post(
            f"{self.url}/uploads",
            files=[("files", pair) for pair in pairs],
            data=fields,
            headers={"Idempotency-Key": key} if key else {},
        )

    def files(self):
        return {file["path"]: file for file in self.client.get(f"{self.url}/files").json()["items"]}

    def statuses(self):
        return {path: file["status"] for path, file in self.files().items()}

    def original(self, path):
        return self.client.get(f"{self.url}/files/{self.files()[path]['id']}/original")

    def remove(self, path):
        return self.client.delete(f"{self.url}/files/{self.files()[path]['id']}")
