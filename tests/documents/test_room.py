import os
import sys
import unicodedata
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.word import paragraph, word_file
from tests.support.zips import with_first_member_changed, with_raw_name, zipped
from veridict.documents.errors import NotADocument, Unreadable, Unsupported
from veridict.documents.limits import Limits
from veridict.documents.names import RoomPaths, relative_name
from veridict.documents.room import walk

TEXT = b"Supplier shall deliver."
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes and modes")


@pytest.fixture
def room(tmp_path):
    def room(files, **options):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        entries = list(walk([tmp_path], **options))
        assert len({entry.path for entry in entries}) == len(entries)
        return {entry.path: entry for entry in entries}

    return room


def test_paths_are_relative_ordered_and_continue_through_zips(room):
    inner = zipped({"2019/": b"", "2019/licence.txt": TEXT})
    found = room({"b/ip.zip": zipped({"z.txt": TEXT, "old.zip": inner}), "a.txt": TEXT})
    assert [(path, entry.container) for path, entry in found.items()] == [
        ("a.txt", False),
        ("b/ip.zip", True),
        ("b/ip.zip/old.zip", True),
        ("b/ip.zip/old.zip/2019/licence.txt", False),
        ("b/ip.zip/z.txt", False),
    ]
    assert found["b/ip.zip/old.zip/2019/licence.txt"].data == TEXT


def test_a_zip_given_as_the_room_adds_no_prefix_and_no_row(tmp_path):
    (tmp_path / "room.zip").write_bytes(zipped({"customers/msa.txt": TEXT}))
    assert [entry.path for entry in walk([tmp_path / "room.zip"])] == ["customers/msa.txt"]


def test_a_word_file_is_not_opened_as_a_zip(room):
    data = word_file(paragraph("Terms."))
    assert room({"misnamed.zip": data})["misnamed.zip"].data == data


def test_inputs_that_share_a_name_get_distinct_paths_and_one_given_twice_gets_one(room, tmp_path):
    room({"a/msa.txt": b"first", "b/msa.txt": b"second"})
    entries = walk([tmp_path / "a", tmp_path / "b/msa.txt", tmp_path / "a"])
    assert [(e.path, e.data) for e in entries] == [
        ("msa.txt", b"first"),
        ("msa (2).txt", b"second"),
    ]


def test_members_that_share_a_name_are_both_kept(room):
    found = room({"a.zip": zipped([("msa.txt", b"first"), ("msa.txt", b"second")])})
    assert [entry.data for entry in found.values()] == [None, b"first", b"second"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252"])
def test_a_legacy_member_name_is_decoded(room, encoding):
    assert "a.zip/Société.txt" in room(
        {"a.zip": with_raw_name("Société.txt".encode(encoding), TEXT)}
    )


@pytest.mark.parametrize("name", ["../../x/a.txt", "/x/a.txt", "C:\\x\\a.txt", "./x//a.txt"])
def test_a_member_cannot_name_a_place_outside_its_zip(room, tmp_path, name):
    assert list(room({"a.zip": zipped({name: TEXT})})) == ["a.zip", "a.zip/x/a.txt"]
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def test_names_are_composed(room):
    assert list(room({unicodedata.normalize("NFD", "Société.txt"): TEXT})) == ["Société.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8_is_still_listed(room):
    assert list(room({os.fsdecode(b"Soci\xe9t\xe9.txt"): TEXT})) == ["Société.txt"]


def test_system_files_are_set_aside_but_a_contract_with_such_a_name_is_not(room):
    junk = {".DS_Store": b"Bud1", "Thumbs.db": b"x", "~$msa.docx": b"x" * 162}
    found = room({**junk, "__MACOSX/._a.pdf": b"\0\5\x16\7" * 999, "~$ real.txt": TEXT * 99})
    assert found.pop("~$ real.txt").data
    assert [type(entry.error) for entry in found.values()] == [NotADocument] * 4


def test_the_workspace_is_left_out(room, tmp_path):
    found = room({"a.txt": TEXT, "out/review.json": b"{}"}, exclude=[tmp_path / "x/../out"])
    assert list(found) == ["a.txt"]


def test_a_missing_input_gets_an_entry(tmp_path):
    (entry,) = walk([tmp_path / "gone.pdf"])
    assert (entry.path, type(entry.error)) == ("gone.pdf", Unreadable)


@posix_only
def test_loops_pipes_and_dead_links_are_listed_and_the_walk_goes_on(room, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, target in {"again": "z", "dead": "nowhere", "loop": ".", "self": "self"}.items():
        (tmp_path / name).symlink_to(target)
    assert {path: type(entry.error) for path, entry in room({"z/a.txt": TEXT}).items()} == {
        "again": NotADocument,
        "dead": Unreadable,
        "loop": NotADocument,
        "pipe": Unsupported,
        "self": Unreadable,
        "z/a.txt": type(None),
    }


@posix_only
def test_a_folder_that_may_not_be_read_is_listed(room, tmp_path):
    if os.geteuid() == 0:
        pytest.skip("root may read anything")
    (tmp_path / "locked").mkdir(mode=0)
    found = room({"z.txt": TEXT})
    (tmp_path / "locked").chmod(0o700)
    assert isinstance(found["locked"].error, Unreadable)
    assert found["z.txt"].data == TEXT


@pytest.mark.parametrize(
    ("offset", "change", "reason"),
    [
        (8, b"\1", "password"),
        (10, b"\x63", "compression"),
        (16, b"\0\0\0\0", "damaged"),
        (24, b"\2\0\0\0", "damaged"),
        (24, b"\0\0\0\x30", "expands past the limit"),
        (24, b"\0\0\0\x70", "larger than the limit"),
    ],
)
def test_a_bad_member_is_refused_and_the_next_is_read(room, offset, change, reason):
    data = with_first_member_changed(zipped({"a.txt": TEXT, "b.txt": TEXT}), offset, change)
    found = room({"a.zip": data})
    assert reason in str(found["a.zip/a.txt"].error)
    assert found["a.zip/b.txt"].data == TEXT


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_other_kinds_of_compression_are_read(room, method):
    assert room({"a.zip": zipped({"a.txt": TEXT * 999}, method)})["a.zip/a.txt"].data == TEXT * 999


@pytest.mark.parametrize(
    ("limits", "refused", "reason"),
    [
        (Limits(archive_depth=1), "a.zip/b.zip", "nested"),
        (Limits(archive_members=2), "a.zip/b.zip", "limit of 2 files"),
        (Limits(archive_bytes=3000), "a.zip/b.zip/d.txt", "expands"),
        (Limits(file_bytes=1000), "a.zip/b.zip/c.txt", "larger"),
    ],
)
def test_limits_count_across_nested_zips(room, limits, refused, reason):
    inner = zipped({"c.txt": b"x" * 2000, "d.txt": b"x" * 2000})
    found = room({"a.zip": zipped({"b.zip": inner}), "z.txt": TEXT}, limits=limits)
    assert reason in str(found[refused].error)
    assert found["z.txt"].data == TEXT


@pytest.mark.parametrize("data", [zipped({}), zipped({"a.txt": TEXT})[:-30]], ids=["empty", "cut"])
def test_a_zip_that_gives_nothing_is_unreadable(room, data):
    assert isinstance(room({"a.zip": data})["a.zip"].error, Unreadable)


def test_an_error_that_no_parser_foresaw_does_not_end_the_walk(room):
    garbled = b"MIME-Version: 1.0\nContent-Type: text/plain; name*=a; name*0=b\n\nTerms."
    found = room({"a.eml": garbled, "z.txt": TEXT})
    assert found["a.eml"].error or found["a.eml"].container
    assert found["z.txt"].data == TEXT


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("a./\\ (2)\0\udce9\ud800", max_size=8)))
def test_any_names_give_distinct_relative_paths(names):
    paths = RoomPaths()
    claimed = [paths.claim(relative_name(name)) for name in names]
    assert len(set(claimed)) == len(names)
    assert not {part for path in claimed for part in path.split("/")} & {"", ".", ".."}
    assert all(path.isprintable() for path in claimed)
