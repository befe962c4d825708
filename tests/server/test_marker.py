"""What a contract says is nowhere in clear, and is gone for good with its matter.

Real `serve` and `worker` processes review a room, and then all that they wrote is searched.
"""

import base64
import gzip
import io
import os
import subprocess
import sys
import time
import zlib
from contextlib import ExitStack
from urllib.parse import urlencode
from zipfile import ZIP_STORED

import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.support import backends, daemons, forensics
from tests.support.processes import contract, eventually
from tests.support.word import paragraph, word_file
from tests.support.zips import zipped
from veridict.service.opening import open_service
from veridict.service.settings import ServiceSettings
from veridict.store.errors import BrokenSeal
from veridict.store.keys import Shares, share_place
from veridict.store.tables import matters

MARKER = "Supplier shall keep insurance for the zygomorphic pangolin at all times."
PARTY = "Vexillary Quokka Inc."
WORDS = {
    "the marker": "zygomorphic",
    "a party": "Vexillary",
    "a file's name": "Throstlewick",
    "the matter's name": "Obsidianwren",
    "a question": "Ptarmiganly",
    "a note": "Marzipanned",
    "the deal's name": "Gallimaufry",
    "a column's name": "Snickersnee",
    "a comment": "Quincunxial",
    "a draft's request": "Bamboozlement",
}
SECRETS = {word.encode() for word in WORDS.values()}


def text(number):
    return contract(PARTY, f"4. Insurance. {MARKER}\n\n5. Fees. The fee is ${number},000.")


def large_pdf():
    """Past the size at which an upload is kept on disk."""
    output = io.BytesIO()
    canvas = Canvas(output, pageCompression=0)
    canvas.setFontSize(6)
    for row, line in enumerate(text(1).splitlines()):
        canvas.drawString(20, 700 - 8 * row, line)
    canvas.save()
    return output.getvalue() + b"%" + b" " * 1_500_000 + b"\n"


def room():
    members = {
        "Throstlewick/order.docx": word_file(*map(paragraph, text(2).split("\n\n"))),
        "Throstlewick/terms.txt": text(3),
        "Throstlewick/broken.pdf": f"%PDF-1.4 {MARKER}",
    }
    files = {"Throstlewick.pdf": large_pdf(), "Throstlewick.zip": zipped(members, ZIP_STORED)}
    return [("files", pair) for pair in files.items()]


class Firm:
    """A server, and a look at everything that it can have written to."""

    def __init__(self, folder, settings, stack):
        self.folder, self.settings, self._stack = folder, settings, stack
        self._since = time.time()
        self.env = backends.Cluster(settings).env | forensics.keeper_env(folder)
        self.env |= {"VERIDICT_WORKERS": "1"}
        if settings:
            self._heard = stack.enter_context(forensics.overhearing_redis(settings["redis_url"]))
        flags = ["--no-worker"] if settings else []
        self.daemons = [stack.enter_context(daemons.server(folder, *flags, env=self.env))]
        self.client = stack.enter_context(self.daemons[0].client())
        opened = open_service(ServiceSettings(data=folder / "data", **settings))
        self.store = stack.enter_context(opened).store

    def start_worker(self):
        self.daemons.append(self._stack.enter_context(daemons.worker(self.folder, env=self.env)))

    def call(self, method, path, **request):
        answer = self.client.request(method, f"/api/v1/{path}", **request)
        assert answer.is_success, answer.text
        return answer

    def bucket(self):
        return [(key, self.store.blobs.get(key)) for key, _ in self.store.blobs.under("")]

    def remains(self):
        yield from forensics.files_under(self.folder)  # Data, logs, temporary and removed files.
        if self.settings:
            yield from self.bucket()
            yield "redis", self._heard()
            yield from forensics.postgres_remains(self.settings["database_url"], self._since)


def leaks(places, secrets=SECRETS):
    found = {name: forensics.found_in(name.encode() + data, secrets) for name, data in places}
    return {name: each for name, each in found.items() if each}


def submit(firm, matter):
    deal = {"name": "Gallimaufry", "target": [PARTY], "structure": "asset_purchase"}
    firm.call("PUT", f"{matter}/deal", json=deal)
    column = {"name": "Snickersnee", "question": "What insurance must be kept?"}
    firm.call("POST", f"{matter}/columns", json=column)
    return firm.call("POST", f"{matter}/uploads", files=room()).json()["analysis"]["analysis_id"]


def wait_for(firm, path):
    def ending():
        time.sleep(0.3)
        status = firm.call("GET", path).json()
        return status["status"] not in ("queued", "in_progress") and status

    assert eventually(ending, 300)["status"] == "complete"


def work_on(firm, matter, analysis):
    """Reads, asks and decides. Returns the answers."""
    families = firm.call("GET", f"{matter}/families")
    family = next(each for each in families.json()["items"] if "terms.txt" in str(each))
    cell = firm.call("GET", f"{matter}/families/{family['id']}/cells/anti_assignment").json()
    decision = {"subject": cell["subject"], "version": cell["version"], "note": "Marzipanned"}
    question = f"Ptarmiganly, what insurance must the supplier to {PARTY} keep?"
    answers = [
        families,
        firm.call("GET", matter),
        firm.call("GET", f"{matter}/deal"),
        firm.call("GET", f"{matter}/columns"),
        firm.call("POST", f"{matter}/questions", json={"question": question}),
        firm.call("POST", f"{matter}/decisions", json=decision | {"ruling": "confirm"}),
        firm.call("GET", f"{matter}/decisions"),
        firm.call("GET", f"{matter}/deliverables/chart.xlsx"),
    ]
    for format in ("json", "html", "pdf"):
        wanted = {"format": format, "detail_level": "detailed"}
        answers.append(firm.call("GET", f"{analysis}/report", params=wanted))
    return [(str(number), answer.content) for number, answer in enumerate(answers)]


def sign_in(firm):
    """From here on a cookie vouches for each request. Returns its token."""
    key = firm.client.headers.pop("Authorization").removeprefix("Bearer ")
    firm.client.headers.update({"X-Requested-With": "veridict", "Origin": firm.daemons[0].url})
    (token,) = firm.call("POST", "session", json={"key": key}).cookies.values()
    return token.encode()


def browse(firm, matter):
    """Comments, drafts and opens the pages. Returns them, and a piece of a page's picture."""
    families = firm.call("GET", f"{matter}/families").json()["items"]
    family = next(each for each in families if "Throstlewick.pdf" in str(each))
    document_id = next(each["id"] for each in family["documents"] if ".pdf" in each["path"])
    subject = {"topic": "in_force", "family_id": family["id"], "key": "anti_assignment"}
    remark = {"subject": subject, "comment": "Quincunxial", "raised": True}
    firm.call("POST", f"{matter}/discussion", json=remark)
    request = {
        "summary": "Ask for the consents to the Bamboozlement.",
        "document_type": "consent_request",
        "jurisdiction": "Delaware",
        "client": PARTY,
        "parties": [{"name": PARTY, "role": "client"}],
    }
    draft_id = firm.call("POST", f"{matter}/drafts", json=request).json()["id"]
    wait_for(firm, f"{matter}/drafts/{draft_id}")
    firm.call("GET", f"{matter}/raised/negotiation-points.docx")

    source = f"/documents/{document_id}"
    shown = {
        "": "Quarrendon",
        "/grid?q=Throstlewick": family["id"],
        f"/panel/families/{family['id']}/cells/anti_assignment": "may assign",
        f"/discussion?{urlencode(subject)}": "Quincunxial",
        "/drafts": "Bamboozlement",
        f"/drafts/{draft_id}": "Download Word",
        f"{source}/matches?q=zygomorphic": '"start"',
        f"{source}/pages/1": "pangolin",
        f"{source}/pages/1/picture": "WEBP",
    }
    pages = [
        (path, firm.client.get(f"/{matter}{path}").raise_for_status().content) for path in shown
    ]
    assert [path for path, page in pages if shown[path].encode() not in page] == []
    return pages, pages[-1][1][-64:-32]


@pytest.mark.parametrize("kind", ["laptop", "cluster"])
def test_a_marker_is_nowhere_in_clear_and_is_destroyed_with_its_matter(kind, tmp_path):
    with ExitStack() as stack:
        firm = Firm(tmp_path, backends.settings_for(kind), stack)
        matter_id = firm.call("POST", "matters", json={"name": "Obsidianwren"}).json()["id"]
        matter = f"matters/{matter_id}"
        job = submit(firm, matter)
        assert leaks(firm.bucket()) == {}  # Uploads as they wait, which a worker will remove.
        if kind == "cluster":
            firm.start_worker()
        wait_for(firm, f"analysis/{job}/status")
        answers = work_on(firm, matter, f"analysis/{job}")
        token = sign_in(firm)
        pages, picture = browse(firm, matter)
        secrets = {*SECRETS, token, picture}
        assert set().union(*leaks(answers + pages, secrets).values()) == secrets - {token}
        assert len(firm.store.matter(matter_id).contracts()) == 3
        assert leaks([("metrics", firm.client.get("/metrics").raise_for_status().content)]) == {}
        assert leaks(firm.remains(), secrets) == {}

        # All that the master key and a copy of the database can give. Only the share is lacking.
        with firm.store.engine.connect() as connection:
            row = connection.execute(matters.select()).one()
        sealed_key = firm.store.masters.unwrap(matter_id, row.master_id, row.wrapped_key)
        share = firm.store.blobs.get(share_place(matter_id))
        assert Shares(firm.store.blobs).open(matter_id, sealed_key)

        firm.call("DELETE", matter)
        assert [daemon.stop() for daemon in firm.daemons] == [0] * len(firm.daemons)
        with pytest.raises(BrokenSeal, match="destroyed"):
            Shares(firm.store.blobs).open(matter_id, sealed_key)
        assert [key for key, _ in firm.bucket()] == ["installation"]
        assert leaks(firm.remains(), {*secrets, share}) == {}


@pytest.mark.parametrize(
    "disguise",
    [
        lambda data: data.upper(),
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.hex().encode(),
        base64.b64encode,
        gzip.compress,
        lambda data: zipped({"a": data}),
        lambda data: base64.urlsafe_b64encode(zlib.compress(data, 1)),
        lambda data: base64.b64encode(zlib.compress(data)).hex().encode(),
    ],
    ids=range(8),
)
def test_the_search_sees_through_what_is_not_encryption(disguise):
    hidden = b"\xffa" + disguise(MARKER.encode() * 3) + b"\xff"
    assert forensics.found_in(hidden, SECRETS) == {b"zygomorphic"}


def test_the_search_sees_a_temporary_file_that_is_long_gone(tmp_path):
    script = f"import tempfile\nwith tempfile.TemporaryFile('w') as file: file.write({MARKER!r})"
    env = os.environ | forensics.keeper_env(tmp_path)
    subprocess.run([sys.executable, "-c", script], env=env, check=True)
    assert list(leaks(forensics.files_under(tmp_path)).values()) == [{b"zygomorphic"}]
