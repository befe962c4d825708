"""From uploads to the room that the command line would have made."""

import io
import random
from pathlib import Path

import pytest

from tests.support.emails import message
from tests.support.serving import serving
from tests.support.uploading import MSA, OTHER, stored_uploads
from tests.support.zips import zipped
from veridict.documents.room import walk
from veridict.jobs.fingerprints import current_recipe
from veridict.jobs.intake import take_in
from veridict.service.matters import change_matter, create_matter
from veridict.service.uploads import contents, intake, receiving
from veridict.service.uploads.chunks import open_chunks
from veridict.service.uploads.files import file_id
from veridict.service.uploads.incoming import Incoming
from veridict.service.uploads.intake import forget_removed, take_in_uploads
from veridict.service.uploads.receiving import add_upload, add_uploads, arrivals
from veridict.service.uploads.removing import remove_file
from veridict.store.errors import Unreachable
from veridict.store.firm.uploads import Uploads

EXAMPLE = Path(__file__).parents[3] / "examples/room"
RECIPE = current_recipe()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as served:
        yield served


@pytest.fixture(params=["in rows", "in chunks"])
def permit(served, request, monkeypatch):
    if request.param == "in chunks":
        monkeypatch.setattr(receiving, "IN_ROW_BYTES", 0)
    return create_matter(served.service, served.person().principal, "Project Heron")


def taken_in(permit):
    return take_in_uploads(permit.service, permit.matter)


def contents_of(permit):
    taken_in(permit)
    matter = permit.matter
    return {f.path: f.document_id and matter.original(f.document_id) for f in matter.room()}


def on_the_command_line(matter, location):
    return take_in(walk([location]), matter, RECIPE, lambda count: None)


@pytest.mark.parametrize("as_zip", [False, True])
def test_a_room_has_the_command_lines_paths_order_and_work(served, permit, tmp_path, as_zip):
    location, paths = EXAMPLE, (path for path in EXAMPLE.rglob("*") if path.is_file())
    files = [(path.relative_to(EXAMPLE).as_posix(), path.read_bytes()) for path in sorted(paths)]
    random.Random(0).shuffle(files)
    if as_zip:
        location, files = tmp_path / "room.zip", [("room.zip", zipped(files))]
        location.write_bytes(files[0][1])
    add_uploads(permit, arrivals([Incoming.of(*file) for file in files]))

    room, expected = on_the_command_line(served.service.store.create_matter(), location)
    work = taken_in(permit)
    assert permit.matter.room() == room
    assert [(w.document_id, w.size, w.suffix) for w in work] == [
        (w.document_id, w.size, w.suffix) for w in expected
    ]


def test_a_workspaces_room_is_added_to_and_not_read_again(permit, tmp_path, monkeypatch):
    (tmp_path / "old.zip").write_bytes(zipped({"b/msa.txt": MSA}))
    _, earlier = on_the_command_line(permit.matter, tmp_path)
    assert taken_in(permit) == earlier

    walked, walk_file = [], intake.walk_file
    monkeypatch.setattr(
        intake,
        "walk_file",
        lambda *given, **how: walked.append(given[0]) or walk_file(*given, **how),
    )
    for path in ("z.txt", "a.txt"):
        add_upload(permit, path, OTHER)
        assert earlier[0] in taken_in(permit)
    assert walked == ["z.txt", "a.txt"]
    assert list(contents_of(permit)) == ["a.txt", "old.zip", "old.zip/b/msa.txt", "z.txt"]
    assert stored_uploads(permit.service, permit.matter) == set()


def test_a_container_is_replaced_with_all_its_members(permit):
    add_upload(permit, "a.eml", message("", {"x.zip": zipped({"old.txt": MSA})}).as_bytes())
    assert contents_of(permit)["a.eml/x.zip/old.txt"] == MSA
    add_upload(permit, "a.eml", message("", {"new.txt": OTHER}).as_bytes())
    assert contents_of(permit) == {"a.eml": None, "a.eml/new.txt": OTHER}
    assert len(stored_uploads(permit.service, permit.matter)) == 1


def test_a_hold_stops_even_the_changes_that_were_asked_for_before_it(permit):
    add_upload(permit, "a.txt", MSA)
    add_upload(permit, "b.txt", b"Signed.")
    taken_in(permit)
    add_upload(permit, "a.txt", OTHER)
    remove_file(permit, file_id(permit.matter, "b.txt"))
    change_matter(permit, legal_hold=True)
    taken_in(permit)
    forget_removed(permit.service, permit.matter)
    assert contents_of(permit) == {"a (2).txt": OTHER, "a.txt": MSA, "b.txt": b"Signed."}


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize(
    "step", [(Uploads, "update"), (intake, "delete_chunks"), (contents, "_load")]
)
def test_an_intake_that_is_broken_off_is_made_good_by_the_next(permit, monkeypatch, step, held):
    def unreachable(*arguments):
        raise Unreachable("The bucket did not answer.")

    change_matter(permit, legal_hold=held)
    add_upload(permit, "a.zip", zipped({"msa.txt": MSA}))
    add_upload(permit, "b.txt", OTHER)
    with monkeypatch.context() as patch:
        patch.setattr(*step, unreachable)
        with pytest.raises(Unreachable):
            taken_in(permit)
    assert contents_of(permit) == {"a.zip": None, "a.zip/msa.txt": MSA, "b.txt": OTHER}
    assert len(stored_uploads(permit.service, permit.matter)) == 1


@pytest.mark.parametrize("permit", ["in chunks"], indirect=True)
def test_an_upload_whose_bytes_are_lost_is_listed_and_the_rest_goes_on(permit):
    contents.delete_chunks(permit.matter, add_upload(permit, "a.txt", MSA))
    add_upload(permit, "b.txt", OTHER)
    assert contents_of(permit) == {"a.txt": None, "b.txt": OTHER}
    assert permit.matter.room()[0].status == "unreadable"


def test_chunks_read_as_the_file_that_they_were_cut_from():
    chance = random.Random(0)
    whole = chance.randbytes(40_000)
    chunked = open_chunks(lambda n: whole[n * 700 : (n + 1) * 700], 700, range(123, 39_000))
    plain = io.BytesIO(whole[123:39_000])
    for _ in range(300):
        position, size = chance.randrange(41_000), chance.choice([-1, 0, 1, 699, 701, 20_000])
        assert chunked.seek(position) == plain.seek(position)
        assert chunked.read(size) == plain.read(size)
