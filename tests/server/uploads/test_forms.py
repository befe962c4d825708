"""The reader of forms, on bodies as clients write them and as networks cut them."""

import hashlib
import random
import tempfile
import tracemalloc
from contextlib import closing
from itertools import pairwise

import pytest

from tests.support.uploading import API, MSA, Room, refusal
from veridict.documents.limits import MEGABYTE
from veridict.errors import InputError
from veridict.server.multipart.dispositions import read_disposition
from veridict.server.multipart.parsing import FormLimits, FormParser
from veridict.server.multipart.spool import Spool
from veridict.service.uploads.incoming import Incoming
from veridict.store.firm.users import FirmRole

MULTIPART = {"Content-Type": "multipart/form-data; boundary=edge"}
END = b"--edge--\r\n"
LIMITS = FormLimits(megabytes=100, files=100)


def opening(field="files", name="a.txt"):
    named = "" if name is None else f'; filename="{name}"'
    return f'--edge\r\nContent-Disposition: form-data; name="{field}"{named}\r\n\r\n'.encode()


def part(data, **names):
    return opening(**names) + data + b"\r\n"


def send(room, body, headers=MULTIPART):
    return room.client.post(f"{room.url}/uploads", content=body, headers=headers)


@pytest.mark.parametrize(
    ("parameters", "path"),
    [
        (rb'filename="C:\Users\jane\msa.pdf"', "Users/jane/msa.pdf"),
        (rb'filename="C:\fakepath\msa.pdf"', "msa.pdf"),
        (rb'filename="\\files\deals\new\msa.pdf"', "files/deals/new/msa.pdf"),
        (rb'filename="deals\\msa.pdf"', "deals/msa.pdf"),
        (rb'filename="deals\"; size=3', "deals"),
        (b'filename="../../a/./msa.pdf"', "a/msa.pdf"),
        (b'filename="m\0sa%0D%0A.pdf"', "msa.pdf"),
        ('filename="Socie\u0301te\u0301.pdf"'.encode(), "Société.pdf"),
        ('filename="Société générale.pdf"'.encode("cp1252"), "Société générale.pdf"),
        (b'filename="%22Heron%22; 100%25.pdf"', '"Heron"; 100%25.pdf'),
        (rb'filename="\"Heron\"; final.pdf"', '"Heron"; final.pdf'),
        (b"FileName=msa.pdf", "msa.pdf"),
        (b"filename=\"=?utf-8?B?w6k=?=\"; filename*=utf-8''%C3%A9.pdf", "é.pdf"),
        (b'filename=".."', "unnamed"),
    ],
)
def test_names_are_read_as_browsers_and_windows_send_them(parameters, path):
    disposition = read_disposition(b'form-data; name="files[]"; ' + parameters)
    assert (disposition.field, Incoming.of(disposition.file_name, b"").path) == ("files", path)


@pytest.mark.parametrize("seed", range(6))
def test_files_come_out_whole_wherever_the_body_is_cut(seed):
    chance = random.Random(seed)
    sizes = chance.choices([0, 1, 900, MEGABYTE - 901, MEGABYTE, MEGABYTE + 1], k=4)
    files = [(b"\r\n--edg" + chance.randbytes(size))[:size] for size in sizes]
    body = b"".join(map(part, files)) + part("é".encode(), field="note", name=None) + END
    cuts = sorted({0, len(body), *chance.sample(range(len(body)), 40), *range(0, 200, 3)})
    with closing(Spool()) as spool:
        parser = FormParser(b"edge", spool, LIMITS)
        for start, end in pairwise(cuts):
            parser.feed(body[start:end], last=end == len(body))
        assert [file.read(2 * MEGABYTE) for file in parser.files] == files
    assert [file.digest for file in parser.files] == [hashlib.sha256(f).hexdigest() for f in files]
    assert parser.fields == {"note": ["é"]}


def test_a_damaged_body_is_read_or_refused_but_never_crashes():
    chance, whole = random.Random(0), part(b"text") + part(b"high", field="p", name=None) + END
    refused = 0
    for _ in range(500):
        body = bytearray(whole)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(body))
            body[at : at + chance.randint(0, 3)] = chance.choice(
                [b"", b"\r\n", b'"', b"\xff", b"\0"]
            )
        try:
            FormParser(b"edge", Spool(), LIMITS).feed(bytes(body), last=True)
        except InputError:
            refused += 1
    assert 0 < refused < 500


def test_a_large_file_is_neither_in_memory_nor_on_disk_in_clear(tmp_path, monkeypatch):
    spilled = tmp_path / "spool"
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: spilled.open("w+b"))
    piece = b"The marker sentence. " * 20_000
    with closing(Spool()) as spool:
        parser = FormParser(b"edge", spool, LIMITS)
        tracemalloc.start()
        for data in (opening(), *[piece] * 60):
            parser.feed(data, last=False)
        parser.feed(b"\r\n" + END, last=True)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 8 * MEGABYTE < 20 * MEGABYTE < spilled.stat().st_size
    assert b"marker" not in spilled.read_bytes()


def test_a_file_of_several_stored_chunks_comes_back_whole(room):
    data = random.Random(0).randbytes(5 * MEGABYTE)
    room.upload({"a.txt": MSA, "scan.bin": data}, start="false")
    assert room.original("scan.bin").content == data


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (lambda: part(MSA) + opening() + b"cut sho", 422, "ends before its last boundary"),
        (lambda: b"--edge\r\nno colon\r\n\r\n", 422, "not valid multipart"),
        (lambda: part(MSA, name="a" * 20_000) + END, 422, "name is too long"),
        (lambda: part(b"", name="") + END, 422, "files: send one or more"),
        (lambda: part(MSA) * 21 + END, 413, "limit of 20 files"),
        (lambda: part(b"", field="x", name=None) * 600 + END, 413, "too many fields"),
        (lambda: part(bytes(MEGABYTE), field="path", name=None) + END, 413, "256 KB"),
        (lambda: iter([opening(), *[bytes(MEGABYTE)] * 9]), 413, "limit of 8 MB"),
    ],
)
def test_a_broken_or_oversized_upload_leaves_nothing(room, body, status, cause):
    refused = refusal(send(room, body()))
    assert refused[0] == status
    assert cause in refused[1]
    assert (room.files(), room.stored()) == ({}, set())


def test_no_body_is_read_when_its_length_or_its_sender_is_refused(served, room):
    def body():
        raise AssertionError("the body was read")
        yield

    too_long = MULTIPART | {"Content-Length": str(9 * MEGABYTE)}
    assert send(room, body(), too_long).status_code == 413
    room.client = served.person().client
    assert send(room, body()).status_code == 404


@pytest.mark.parametrize(("limit", "size", "status"), [(1, 2, 413), (10, 9, 200)])
def test_a_keys_own_limit_replaces_the_servers(served, limit, size, status):
    admin = served.person(role=FirmRole.ADMIN).client
    key = admin.post(f"{API}/keys", json={"label": "scanner", "max_upload_mb": limit}).json()["key"]
    room = Room(served, served.client(key))
    assert room.upload({"scan.bin": bytes(size * MEGABYTE)}, start="false").status_code == status


def test_a_header_without_a_boundary_is_explained(room):
    assert "no boundary" in refusal(send(room, END, {"Content-Type": "multipart/form-data"}))[1]
