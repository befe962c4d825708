from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.support.reviews import Room
from tests.support.small_room import FILLER
from veridict.reports.deliver import DeliveryError, write_deliverables


def stamps(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in files}


def test_a_pdf_is_copied_under_its_id_and_a_users_html_is_not(room, deliver):
    supply, distribution, lease = room.drafts
    sources = deliver(room) / "sources"
    assert {path.name for path in sources.iterdir()} == {
        f"{supply.id}.pdf",
        f"{supply.id}.html",
        f"{distribution.id}.html",
        f"{lease.id}.pdf",
        f"{lease.id}.html",
    }
    assert (sources / f"{supply.id}.pdf").read_bytes() == supply.original
    assert distribution.original not in (sources / f"{distribution.id}.html").read_bytes()


def test_an_unchanged_review_loads_no_document_and_rewrites_no_file(room, deliver):
    before = stamps(deliver(room))
    room.loaded.clear()
    assert stamps(deliver(room)) == before
    assert room.loaded == []


def test_a_new_finding_rewrites_only_its_own_text_view(room, deliver):
    before = stamps(deliver(room))
    room.drafts[0].finds("warranty", FILLER[5])
    changed = {name for name, stamp in stamps(deliver(room)).items() if stamp != before[name]}
    assert changed == {"report.html", "chart.xlsx", f"{room.drafts[0].id}.html"}


def test_a_deleted_source_comes_back(room, deliver):
    copy = deliver(room) / "sources" / f"{room.drafts[0].id}.pdf"
    copy.unlink()
    deliver(room)
    assert copy.read_bytes() == room.drafts[0].original


def test_sources_of_removed_files_and_partial_files_go_and_the_users_own_stay(room, deliver):
    folder = deliver(room)
    (folder / "sources" / "my notes.txt").write_text("Call the seller.")
    for parent in (folder, folder / "sources"):
        (parent / ".0123456789abcdef.partial").write_text("half a file")
    supply = room.drafts[0]
    del room.drafts[1:]
    assert set(stamps(deliver(room))) == {
        "report.html",
        "chart.xlsx",
        "key-dates.xlsx",
        "key-dates.ics",
        "my notes.txt",
        f"{supply.id}.pdf",
        f"{supply.id}.html",
    }


@pytest.mark.parametrize("marker", ["~$chart.xlsx", ".~lock.chart.xlsx#"])
def test_a_chart_that_is_open_is_kept_and_the_error_says_what_to_do(room, deliver, marker):
    folder = deliver(room)
    chart = (folder / "chart.xlsx").read_bytes()
    (folder / marker).touch()
    deliver(room)
    room.contract("Late upload.pdf", ["New terms."])
    with pytest.raises(DeliveryError, match=r"chart\.xlsx: it is open in Excel.*Close it"):
        deliver(room)
    assert (folder / "chart.xlsx").read_bytes() == chart
    assert "Late upload.pdf" in (folder / "report.html").read_text("utf-8")


def test_a_chart_that_windows_has_locked_gives_the_same_advice(room, deliver, monkeypatch):
    replace = Path.replace

    def as_on_windows(path, target):
        if target.name == "chart.xlsx":
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    folder = deliver(room)
    monkeypatch.setattr(Path, "replace", as_on_windows)
    room.drafts[0].finds("warranty", FILLER[5])
    with pytest.raises(DeliveryError, match=r"chart\.xlsx: .*open in Excel.*Close it"):
        deliver(room)
    assert list(folder.glob("*.partial")) == []


def test_a_file_in_the_way_of_the_sources_folder_is_named(room, tmp_path):
    (tmp_path / "sources").touch()
    with pytest.raises(DeliveryError, match="sources"):
        write_deliverables(room.review(), room, tmp_path)


def test_a_room_with_nothing_to_review_still_gets_both_deliverables(deliver):
    folder = deliver(Room())
    assert load_workbook(folder / "chart.xlsx")["Chart"]["A1"].value == "0 reviewed"
    assert "0 reviewed" in (folder / "report.html").read_text("utf-8")
