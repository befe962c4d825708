"""A laptop's server with one small matter, made through the API.

`python -m tests.support.stored_server NAME` freezes its data folder, as this release stores it, as
tests/server/frozen/NAME.zip. Do that whenever a table or a shape changes, and never edit one.
"""

import hashlib
import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from tests.support.processes import contract
from tests.support.serving import serving
from tests.support.uploading import API, analyze
from tests.support.working import finish
from veridict.service.access.first_key import ensure_first_key

FROZEN = Path(__file__).parents[1] / "server" / "frozen"
KEY = "a-dummy-key-for-a-frozen-server-0123456789"
SETTINGS = {"master_key": "00" * 32, "embeddings": "off"}

CONTRACT = contract(
    extra="4. Term. This Agreement starts on March 3, 2025 and lasts for two (2) years. It renews "
    "automatically for one (1) year unless either party gives sixty (60) days' written notice."
).encode()
DOCUMENT_ID = hashlib.sha256(CONTRACT).hexdigest()
UNREAD = b"Richard Roe's minutes, which no analysis has taken in.\n"
QUESTION = "Which law governs the agreement?"
NOTE = "Checked with Mary Major."
COMMENT = "Ask for the law of Ohio."
DEAL = {"target": ["Quarrendon Systems LLC"], "structure": "stock_purchase", "as_of": "2026-01-15"}
DRAFT = {
    "summary": "Give notice that our client will not renew the agreement.",
    "document_type": "non_renewal_notice",
    "jurisdiction": "Delaware",
    "client": "Quarrendon Systems LLC",
    "parties": [{"name": "Quarrendon Systems LLC", "role": "supplier"}],
    "contracts": [DOCUMENT_ID],
}


def call(client, method, url, **options):
    response = client.request(method, f"{API}/{url}", **options)
    assert response.is_success, response.text
    return response.json()


def fill(served):
    ensure_first_key(served.service)
    client = served.client(KEY)
    opened = call(client, "POST", "matters", json={"name": "Project Heron"})
    matter = f"matters/{opened['id']}"
    colleague = call(client, "POST", "users", json={"name": "Jane Doe", "email": "doe@example.com"})
    call(client, "PUT", f"{matter}/members/{colleague['id']}", json={"role": "reviewer"})
    call(client, "PUT", f"{matter}/deal", json=DEAL)
    call(client, "POST", f"{matter}/columns", json={"name": "Law", "question": QUESTION})
    analyze(client, CONTRACT, matter_id=opened["id"], jurisdiction="Ohio").raise_for_status()
    finish(served)

    (family,) = call(client, "GET", f"{matter}/families")["items"]
    cell = call(client, "GET", f"{matter}/families/{family['id']}/cells/governing_law")
    seen = {"subject": cell["subject"], "version": cell["version"]}
    call(client, "POST", f"{matter}/decisions", json=seen | {"ruling": "confirm", "note": NOTE})
    remark = {"comment": COMMENT, "assignee_id": colleague["id"], "raised": True}
    call(client, "POST", f"{matter}/discussion", json={"subject": cell["subject"], **remark})
    call(client, "POST", f"{matter}/sample")
    finish(served)
    call(client, "POST", f"{matter}/questions", json={"question": QUESTION})
    call(client, "POST", f"{matter}/drafts", json=DRAFT)
    finish(served)

    unread = {"files": ("minutes.txt", UNREAD)}
    call(client, "POST", f"{matter}/uploads", files=unread, data={"start": "false"})
    call(client, "PATCH", matter, json={"legal_hold": True})


def freeze(name):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with serving(folder, admin_key=KEY, **SETTINGS) as served:
            fill(served)
        with closing(sqlite3.connect(folder / "store" / "store.db")) as connection:
            connection.execute("VACUUM")
        FROZEN.mkdir(exist_ok=True)
        with zipfile.ZipFile(FROZEN / f"{name}.zip", "x", zipfile.ZIP_DEFLATED) as frozen:
            for path in sorted((folder / "store").rglob("*")):
                if path.is_file():
                    frozen.write(path, path.relative_to(folder))


if __name__ == "__main__":
    freeze(sys.argv[1])
