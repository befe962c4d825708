import pytest

from tests.support.processes import make_room, snapshot
from veridict.errors import WorkspaceError
from veridict.jobs.publishing import PRIVATE_FOLDER, Publisher

FIRST = {"chart.xlsx": "first chart", "sources/a.html": "a", "sources/b.html": "b"}
SECOND = {"chart.xlsx": "second chart", "sources/a.html": "a"}


def publish(folder, files, key="key"):
    (folder / PRIVATE_FOLDER).mkdir(exist_ok=True)
    return Publisher(folder).publish(key, key, lambda staging: make_room(staging, files))


def contents(folder):
    return {name: data.decode() for name, (data, _) in snapshot(folder).items()}


def test_only_its_own_files_are_replaced_or_deleted(tmp_path):
    theirs = {"notes.txt": "mine", "sources/list.html": "also mine"}
    publish(make_room(tmp_path, theirs), FIRST)
    unchanged = snapshot(tmp_path)["sources/a.html"]
    publish(tmp_path, SECOND, "another key")
    assert contents(tmp_path) == theirs | SECOND
    assert snapshot(tmp_path)["sources/a.html"] == unchanged


def test_a_file_of_the_same_name_stops_it_before_anything_is_moved(tmp_path):
    make_room(tmp_path, {"sources/b.html": "mine"})
    with pytest.raises(WorkspaceError, match=r"b\.html was not written by this workspace"):
        publish(tmp_path, FIRST)
    assert contents(tmp_path) == {"sources/b.html": "mine"}


def test_a_chart_with_a_lawyers_notes_is_kept_each_time(tmp_path):
    publish(tmp_path, FIRST)
    for notes, spare in [("monday", "chart (edited).xlsx"), ("tuesday", "chart (edited 2).xlsx")]:
        (tmp_path / "chart.xlsx").write_text(notes)
        assert not Publisher(tmp_path).is_current("key")
        assert publish(tmp_path, SECOND, "key" + notes) == [spare]
        assert contents(tmp_path)[spare] == notes
        assert tmp_path / spare in Publisher(tmp_path).own_paths()
    assert contents(tmp_path)["chart.xlsx"] == "second chart"


def test_a_manifest_cannot_reach_outside_its_folder(tmp_path):
    manifest = '{"files": {"../contract.pdf": []}}'
    make_room(tmp_path, {"contract.pdf": "mine", f"out/{PRIVATE_FOLDER}/published.json": manifest})
    assert publish(tmp_path / "out", SECOND) == []
    assert contents(tmp_path)["contract.pdf"] == "mine"


def test_a_move_that_stopped_half_way_is_finished_by_the_next(tmp_path):
    publish(tmp_path, FIRST)
    later = {"chart.xlsx": "second chart", "sources/a.html": "new a", "sources/c.html": "c"}
    open_in_excel = make_room(tmp_path, {"~$chart.xlsx": ""}) / "~$chart.xlsx"
    with pytest.raises(OSError, match="open in Excel"):
        publish(tmp_path, later, "later")
    assert not any(Publisher(tmp_path).is_current(key) for key in ("key", "later"))

    open_in_excel.unlink()
    assert publish(tmp_path, later, "later") == []
    assert contents(tmp_path) == later
    assert Publisher(tmp_path).is_current("later")
