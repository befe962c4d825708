"""Uploading to a room, and listing, fetching and removing its files."""

import hashlib

import pytest

from tests.support.uploading import API, MSA, OTHER, refusal
from tests.support.working import finish
from tests.support.zips import zipped
from veridict.service.uploads.intake import take_in_uploads
from veridict.store.errors import Damaged

DECK = zipped({"[Content_Types].xml": "<Types/>", "ppt/presentation.xml": "<p/>"})


def test_files_come_one_by_one_and_are_listed_at_every_stage(served, room):
    start = f"{room.url}/analyses"
    assert refusal(room.client.post(start))[0] == 409
    for path, data in {"b/msa.txt": MSA, "b/copy of msa.txt": MSA, "empty.pdf": b""}.items():
        assert room.upload({"blob": data}, path=path, start="false").json()["analysis"] is None
    assert set(room.statuses().values()) == {"uploaded"}
    assert room.original("b/msa.txt").content == MSA
    ids = {path: file["id"] for path, file in room.files().items()}

    accepted = room.client.post(start, json={"priority": "high"}).json()
    take_in_uploads(served.service, room.matter)
    assert room.statuses()["b/msa.txt"] == "pending"
    finish(served)
    assert room.statuses() == {
        "empty.pdf": "unreadable",
        "b/copy of msa.txt": "duplicate",
        "b/msa.txt": "reviewed",
    }
    assert "empty" in room.files()["empty.pdf"]["reason"]
    assert {path: file["id"] for path, file in room.files().items()} == ids
    assert room.client.get(accepted["polling_url"]).json()["status"] == "complete"
    analysis = f"{API}/analysis/{accepted['analysis_id']}"
    assert "already ended" in refusal(room.client.post(f"{analysis}/cancel"))[1]
    assert "whole matter" in refusal(room.client.delete(analysis))[1]


@pytest.mark.parametrize(
    ("name", "fields", "path"),
    [
        ("room.zip", {}, "a/msa.txt"),
        ("x/room.zip", {}, "x/room.zip/a/msa.txt"),
        ("blob", {"path": "room.zip"}, "room.zip/a/msa.txt"),
    ],
)
def test_only_a_zip_that_comes_alone_stands_for_the_room(served, room, name, fields, path):
    room.upload({name: zipped({"a/msa.txt": MSA})}, start="false", **fields)
    take_in_uploads(served.service, room.matter)
    assert list(room.files())[-1] == path


def test_two_files_of_one_name_in_one_request_are_both_kept(room):
    received = room.upload([("msa.txt", MSA), ("./msa.txt", OTHER)], start="false").json()
    assert [file["path"] for file in received["files"]] == ["msa.txt", "msa (2).txt"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"path": ["a", "b"]}, "once for each file"),
        ({"path": "a/" * 3000}, "longer than 4,096"),
        ({"start": "false", "priority": "high"}, "when the analysis starts"),
    ],
)
def test_a_wrong_upload_stores_nothing(room, fields, cause):
    assert cause in refusal(room.upload({"msa.txt": MSA}, **fields))[1]
    assert (room.files(), room.stored()) == ({}, set())


def test_a_replaced_or_removed_file_leaves_nothing_behind(served, room):
    room.upload({"msa.txt": MSA})
    finish(served)
    room.upload({"msa.txt": OTHER})
    finish(served)
    assert room.original("msa.txt").content == OTHER
    with pytest.raises(Damaged):
        room.matter.original(hashlib.sha256(MSA).hexdigest())

    removal = room.remove("msa.txt").json()
    assert room.files() == {}
    finish(served)
    status = room.client.get(f"{API}/analysis/{removal['analysis_id']}/status")
    assert status.json()["status"] == "complete"
    assert "Ulm" not in status.text
    assert (room.matter.all_work(), room.stored()) == ({}, set())


def test_a_file_that_only_waits_is_removed_at_once(room):
    room.upload({"room.zip": zipped({"msa.txt": MSA})}, start="false")
    assert room.remove("room.zip").json() == {"analysis_id": None}
    assert (room.files(), room.stored()) == ({}, set())


def test_a_zip_is_not_kept_once_a_member_is_removed(served, room):
    bundle = zipped({"a.pptx": DECK, "b.pptx": DECK})
    room.upload({"x/bundle.zip": bundle, "x/deck.pptx": DECK})
    finish(served)
    assert room.original("x/bundle.zip").content == bundle
    assert room.original("x/deck.pptx").content == DECK
    first, second = (room.remove(f"x/bundle.zip/{name}.pptx").json() for name in "ab")
    assert first == second
    finish(served)
    assert room.original("x/bundle.zip").status_code == 404
    assert len(room.stored()) == 1


def test_nothing_is_removed_under_a_legal_hold(room):
    room.upload({"msa.txt": MSA}, start="false")
    room.client.patch(room.url, json={"legal_hold": True})
    assert "legal hold" in refusal(room.remove("msa.txt"))[1]
    assert list(room.files()) == ["msa.txt"]


def test_a_browser_can_only_save_an_original(room):
    name = 'Société "X"; <b>.html'
    room.upload({"blob": b"<script>alert(1)</script>"}, path=f"a/{name}", start="false")
    headers = room.original(f"a/{name}").headers
    assert headers["content-type"] == "application/octet-stream"
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["content-disposition"] == (
        'attachment; filename="Soci_t_ _X__ _b_.html"; '
        "filename*=UTF-8''Soci%C3%A9t%C3%A9%20%22X%22%3B%20%3Cb%3E.html"
    )
