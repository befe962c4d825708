"""A file or a page that breaks the parser costs only itself."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.processes import Probe, contract, make_room, paged_contract
from veridict.documents.limits import Limits
from veridict.jobs.review import run_review

FILES = {
    "sound.txt": contract(),
    "bad pages.pdf": paged_contract("[[crash on page 2]] [[hang on page 4]]"),
    "crashes.txt": contract("Crake Ltd.", "[[crash]]"),
    "raises.txt": contract("Ravensworth Ltd.", "[[raise]]"),
    "slow.txt": contract("Sloane Ltd.", "[[timeout]]"),
    "needs a program.txt": contract("Needham and Sons Ltd.", "[[unsupported]]"),
}


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("troubled")
    room = make_room(folder / "room", FILES)
    with pytest.MonkeyPatch.context() as monkeypatch:
        Probe(folder / "first probe", monkeypatch)
        run = run_review(room, folder / "out", workers=1, limits=Limits(page_seconds=4))
    return folder, {file.path: file for file in run.review.documents}


def test_pages_that_crash_or_hang_are_left_out_and_named(troubled):
    file = troubled[1]["bad pages.pdf"]
    assert file.status == "reviewed"
    assert [flag.pages for flag in file.flags if flag.kind == "unread_pages"] == [(2, 4)]
    assert not any(cell.settled for cell in file.provisions.values() if cell.state == "not_found")


def test_a_file_that_crashes_or_raises_is_listed_and_the_run_goes_on(troubled):
    files = troubled[1]
    assert files["sound.txt"].status == "reviewed"
    assert files["crashes.txt"].status == files["raises.txt"].status == "unreadable"
    assert files["crashes.txt"].reason == "Reading the file crashed."
    assert "KeyError" in files["raises.txt"].reason


def test_an_exception_that_quotes_a_document_reaches_no_table_and_no_report(troubled):
    files = (path for path in (troubled[0] / "out").rglob("*") if path.is_file())
    assert [path.name for path in files if b"Ravensworth" in path.read_bytes()] == ["original"]


def test_the_engine_has_a_workflow_a_document_and_holds_only_ids(troubled):
    database = troubled[0] / "out/.veridict/store/jobs.db"
    with closing(sqlite3.connect(database)) as connection:
        workflows = connection.execute("SELECT status, serialization FROM workflow_status")
        assert workflows.fetchall() == [("SUCCESS", "portable_json")] * len(FILES)
    assert not any(word in database.read_bytes() for word in (b"Pellwick", b"sound", b".txt"))


def test_what_depended_on_the_machine_is_tried_again(troubled, tmp_path, probe, monkeypatch):
    shutil.copytree(troubled[0], tmp_path, dirs_exist_ok=True)
    probe.mend()

    def not_whole():
        files = run_review(tmp_path / "room", tmp_path / "out", workers=1).review.documents
        return [file.path for file in files if file.status != "reviewed" or file.flags]

    assert not_whole() == ["needs a program.txt"]
    assert len(probe.take_reads()) == 4

    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: not which(name))
    assert not_whole() == []
    assert len(probe.take_reads()) == 1
