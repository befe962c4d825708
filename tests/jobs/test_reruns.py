"""A second run does only the work that is new."""

import json
import shutil
import zipfile
from dataclasses import replace

import pytest

from tests.support.processes import contract, make_room, snapshot
from veridict.errors import NothingToRead
from veridict.jobs import fingerprints
from veridict.jobs.review import run_review

CUT_SHORT = b"%PDF-1.7\n1 0 obj\n"
FILES = {
    "customers/pellwick.txt": contract(),
    "customers/Copy of pellwick.txt": contract(),
    "vendors/ostrander.txt": contract("Ostrander Freight Ltd."),
    "cut.pdf": CUT_SHORT,
    "also cut.pdf": CUT_SHORT,
}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    room = make_room(folder / "room", FILES)
    with zipfile.ZipFile(room / "bundle.zip", "w") as bundle:
        bundle.writestr("msa.txt", contract("Thornbury Mills plc"))
    before = snapshot(room)
    return folder, before, run_review(room, folder / "out", workers=1)


@pytest.fixture
def room(first_run, tmp_path):
    """A copy of the room, beside a copy of its workspace. So a workspace can also be moved."""
    shutil.copytree(first_run[0], tmp_path, dirs_exist_ok=True)
    return tmp_path / "room"


def rerun(room, **options):
    return run_review(room, room.with_name("out"), workers=1, **options)


def statuses(run):
    return {file.path: file.status for file in run.review.documents}


def test_every_file_has_a_status_and_the_copy_is_the_duplicate(first_run):
    assert statuses(first_run[2]) == {
        "also cut.pdf": "unreadable",
        "cut.pdf": "unreadable",
        "bundle.zip": "container",
        "bundle.zip/msa.txt": "reviewed",
        "customers/Copy of pellwick.txt": "duplicate",
        "customers/pellwick.txt": "reviewed",
        "vendors/ostrander.txt": "reviewed",
    }
    assert all(file.reason or file.provisions for file in first_run[2].review.documents)


def test_source_files_are_not_changed(first_run):
    assert snapshot(first_run[0] / "room") == first_run[1]


def test_an_unchanged_room_is_not_read_and_no_deliverable_is_rewritten(first_run, room, probe):
    before = snapshot(room.with_name("out"))
    run = rerun(room)
    assert (run.worked_on, probe.take_reads(), run.rewritten) == (0, [], False)
    assert run.review == first_run[2].review
    assert snapshot(room.with_name("out")) == before


def test_only_new_and_changed_files_are_read_and_the_result_is_that_of_a_fresh_run(room, probe):
    changes = {
        "vendors/ostrander.txt": contract("Ostrander Air Ltd."),
        "new.txt": contract("Ulm AG"),
    }
    make_room(room, changes)
    # The engine's own database may be lost on the way: all that was finished is in the store.
    (room.with_name("out") / ".veridict/store/jobs.db").write_bytes(b"damaged" * 1000)
    rerun(room)
    assert sorted(probe.take_reads()) == sorted(map(len, changes.values()))

    run_review(room, room.with_name("fresh"), workers=2)
    again, fresh = snapshot(room.with_name("out")), snapshot(room.with_name("fresh"))
    assert again.keys() == fresh.keys()
    reviews = (json.loads(files["review.json"][0]) | {"changes": None} for files in (again, fresh))
    assert next(reviews) == next(reviews)


def test_a_renamed_file_is_cited_by_its_new_name_without_being_read(room, probe):
    (room / "vendors/ostrander.txt").rename(room / "freight.txt")
    (file,) = [file for file in rerun(room).review.documents if file.path == "freight.txt"]
    assert probe.take_reads() == []
    assert {e.path for cell in file.provisions.values() for e in cell.evidence} == {"freight.txt"}


def test_a_copy_is_reviewed_once_its_original_has_gone(room, probe):
    (room / "customers/pellwick.txt").unlink()
    assert statuses(rerun(room))["customers/Copy of pellwick.txt"] == "reviewed"
    assert probe.take_reads() == []


def test_nothing_that_a_removed_file_said_stays_in_the_workspace(room):
    def holders():
        files = (path for path in room.with_name("out").rglob("*") if path.is_file())
        return [path.name for path in files if b"ostrander freight" in path.read_bytes().lower()]

    assert "store.db" in holders()
    (room / "vendors/ostrander.txt").unlink()
    assert "vendors/ostrander.txt" not in statuses(rerun(room))
    assert holders() == []


def test_another_error_level_reads_nothing_and_costs_what_was_foretold(first_run, room, probe):
    foretold = {c.max_error: c.cells_to_review for c in first_run[2].review.error_choices}
    run = rerun(room, max_error=0.05)
    cells = [cell for file in run.review.documents for cell in file.provisions.values()]
    assert (run.review.max_error, run.worked_on, probe.take_reads()) == (0.05, 0, [])
    assert sum(not cell.settled for cell in cells) == foretold[0.05]


@pytest.mark.parametrize(("part", "reads"), [("analyser", 0), ("reader", 4)])
def test_new_weights_analyse_again_but_only_a_new_reader_reads_again(
    first_run, room, probe, monkeypatch, part, reads
):
    upgraded = replace(fingerprints.current_recipe(), **{part: "of a later release"})
    monkeypatch.setattr(fingerprints, "current_recipe", lambda: upgraded)
    run = rerun(room)
    assert run.worked_on >= 3
    assert len(probe.take_reads()) == reads
    assert run.review == first_run[2].review.model_copy(update={"changes": ()})


def test_a_deleted_deliverable_comes_back(room):
    chart = room.with_name("out") / "chart.xlsx"
    chart.unlink()
    assert rerun(room).worked_on == 0
    assert zipfile.is_zipfile(chart)


def test_an_empty_room_leaves_the_workspace_as_it_was(room):
    room.rename(room.with_name("unmounted"))
    room.mkdir()
    with pytest.raises(NothingToRead):
        rerun(room)
    assert rerun(room.with_name("unmounted")).worked_on == 0


def test_a_workspace_inside_the_room_is_no_part_of_it(first_run, room):
    room.with_name("out").rename(room / "review")
    shutil.copytree(room / "review", room / "last week's review")
    assert run_review(room, room / "review").review == first_run[2].review


def test_a_workspace_that_is_the_room_itself_does_not_hide_it(first_run, room):
    shutil.copytree(room.with_name("out"), room, dirs_exist_ok=True)
    assert run_review(room, room).review == first_run[2].review
