import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import veridict
from tests.support.desk import HIDDEN, MSA, ON_LAW, OTHER
from tests.support.model_server import ModelServer, refusal
from tests.support.processes import make_room
from veridict.answers.search import index
from veridict.answers.search.words import terms
from veridict.documents.limits import Limits
from veridict.documents.room import walk
from veridict.jobs import fingerprints
from veridict.jobs.analysing import AnalysedRoom
from veridict.jobs.asking import catalogue, stored
from veridict.jobs.delivery import deliver
from veridict.jobs.intake import take_in
from veridict.jobs.libraries import Libraries
from veridict.jobs.progress import ignore
from veridict.jobs.steps import Steps
from veridict.jobs.workspace import open_unlocked, open_workspace
from veridict.store.blobs import FolderBlobs
from veridict.store.records import Recipe
from veridict.store.store import Store

MINUTES = (
    "MINUTES OF A MEETING OF THE BOARD OF DIRECTORS\n\nThe meeting was called to order at ten. "
    "A quorum was present.\n\nThe directors discussed the purchase of a gazebo for the garden.\n\n"
    "There being no further business, the meeting was adjourned.\n"
)
ROOM = {
    "msa.txt": MSA,
    "msa copy.txt": MSA,
    "amendment.txt": ON_LAW,
    "minutes.txt": MINUTES,
    "budget.csv": "Item,Cost\nTrellis,40\nPond,900\n",
    "empty.pdf": b"",
    ".DS_Store": b"\0\0\0\1Bud1",
}
HERE = SimpleNamespace(size=1, run=lambda task: task(lambda heartbeat: None), close=lambda: None)
RECIPE = Recipe("reader", "analyser", "machine")


def review(folder, recipe=RECIPE):
    """All of a review but its workers and its workflow engine."""
    with open_workspace(folder / "out") as workspace:
        files, work = take_in(walk([folder / "room"]), workspace.matter, recipe, lambda n: None)
        steps = Steps(workspace.matter, HERE, Limits())
        for item in work:
            steps.read(item.document_id)
            steps.analyse(item.document_id)
        room = AnalysedRoom(files, work, 0, recipe, HERE)
        deliver(room, workspace, Libraries(()), 0.01, None, ignore)
        workspace.matter.forget_removed()


@contextmanager
def opened(folder):
    with open_unlocked(folder / "out") as matter:
        yield stored.reviewed_collection(folder / "out", matter)


def source(collection, path):
    return collection.source(next(e.id for e in collection.entries if e.path == path))


def holding(collection, word):
    found = collection.index
    ids = {found.ids[n] for n in found.owners(found.counts(terms(word)[0]).nonzero()[0])}
    return {entry.path for entry in collection.entries if entry.id in ids}


def forget_the_shelves(folder):
    for shelf in list(folder.rglob("shelf")):
        shutil.rmtree(shelf)


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reviewed")
    make_room(folder / "room", ROOM)
    review(folder)
    return folder


@pytest.fixture
def folder(reviewed, tmp_path):
    return Path(shutil.copytree(reviewed, tmp_path / "a ?copy#"))


@pytest.fixture
def indexed(monkeypatch):
    """The first word of each document that is indexed from now on."""
    seen = []

    def watched(document, outline):
        seen.append(document.text.split()[0])
        return index.index_document(document, outline)

    monkeypatch.setattr(catalogue, "index_document", watched)
    return seen


def test_every_text_is_searched_once_whether_or_not_it_is_a_contract(reviewed):
    with opened(reviewed) as collection:
        statuses = {file.path: file.status for file in collection.review().documents}
        assert statuses["minutes.txt"] == "not_contract"
        paths = [entry.path for entry in collection.entries]
        assert paths == ["amendment.txt", "budget.csv", "minutes.txt", "msa.txt"]
        assert holding(collection, "trellis") == {"budget.csv"}
        assert [file.path for file in collection.unread] == ["empty.pdf"]
        assert holding(collection, "gazebo") == {"minutes.txt"}
        assert "gazebo" in source(collection, "minutes.txt").document.text


def test_a_document_has_its_family_and_the_terms_in_force(reviewed):
    with opened(reviewed) as collection:
        msa, amendment = source(collection, "msa.txt"), source(collection, "amendment.txt")
    assert msa.entry.family == amendment.entry.family == (msa.entry.id, amendment.entry.id)
    assert msa.provisions["governing_law"].terms["law"] == "Ohio"


def test_a_look_up_loads_no_review_and_indexes_nothing(reviewed, indexed, monkeypatch):
    monkeypatch.setattr(stored, "delivered_review", lambda folder: pytest.fail("It was loaded."))
    with pytest.warns(veridict.UnreadFileWarning, match="empty.pdf"):
        answer = veridict.ask(reviewed / "out", "What did the directors discuss?")
    assert answer.evidence[0].path == "minutes.txt"
    assert indexed == []


def test_what_a_question_sends_to_a_model_is_told_and_recorded(folder):
    with ModelServer(refusal()) as server, pytest.warns(UserWarning) as told:
        answer = veridict.ask(folder / "out", "Which law governs?", models=server.spec())
    assert answer.evidence
    assert "127.0.0.1" in str(told[-1].message)
    with open_unlocked(folder / "out") as matter:
        assert len(matter.ledger.calls()) == len(server.requests) > 0


def test_a_correction_reaches_the_next_question(folder, indexed):
    decision = veridict.Decision("correct", "msa.txt", "change_of_control", quote=HIDDEN)
    veridict.decide(folder / "out", decision, by="Reviewer")
    with opened(folder) as collection:
        cell = source(collection, "msa.txt").provisions["change_of_control"]
    assert (cell.state, cell.evidence[0].quote, cell.mark.by) == ("found", HIDDEN, "Reviewer")
    assert indexed == []


def test_the_index_and_the_cache_follow_added_changed_and_removed_documents(folder, indexed):
    with opened(folder) as collection:
        ids = {entry.path: entry.id for entry in collection.entries}
        for id in ids.values():
            collection.cache(id, "vectors", b"kept")
    (folder / "room/amendment.txt").unlink()
    make_room(folder / "room", {"other.txt": OTHER, "minutes.txt": MINUTES.replace("gaz", "plac")})
    review(folder)
    assert sorted(indexed) == ["MINUTES", "SERVICES"]
    with opened(folder) as collection:
        assert holding(collection, "Tarnwick") == {"other.txt"}
        assert holding(collection, "placebo") == {"minutes.txt"}
        assert holding(collection, "gazebo") == holding(collection, "Ohio") == set()
        assert source(collection, "msa.txt").provisions["governing_law"].terms["law"] == "Delaware"
        assert collection.cached(ids["msa.txt"], "vectors") == b"kept"
    assert len(indexed) == 2
    assert len(list(folder.rglob("cache-vectors"))) == 2  # The agreement's and the budget's.


def test_a_new_index_version_is_built_once_and_drops_the_cache(folder, indexed, monkeypatch):
    with opened(folder) as collection:
        collection.cache(collection.entries[0].id, "vectors", b"old")
    monkeypatch.setattr(index, "INDEX_VERSION", index.INDEX_VERSION + 1)
    for _ in range(2):
        with opened(folder) as collection:
            assert holding(collection, "gazebo") == {"minutes.txt"}
            assert collection.cached(collection.entries[0].id, "vectors") is None
    assert len(indexed) == 4


@pytest.mark.parametrize("name", ["index", "piece", "card", "catalogue"])
def test_what_was_cut_short_is_made_again(folder, name):
    for path in folder.rglob(f"shelf/{name}"):
        path.write_bytes(path.read_bytes()[:-40])
    if name == "piece":
        next(folder.rglob("shelf/index")).unlink()
    with opened(folder) as collection:
        assert holding(collection, "Ohio") == {"amendment.txt"}
        assert source(collection, "msa.txt").provisions["governing_law"].terms["law"] == "Ohio"


def test_a_read_only_workspace_is_indexed_in_memory(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError

    forget_the_shelves(folder)
    before = sorted(folder.rglob("*"))
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # Root may write all.
    monkeypatch.setattr(FolderBlobs, "put", refuse)
    with opened(folder) as collection:
        assert holding(collection, "gazebo") == {"minutes.txt"}
        collection.cache(collection.entries[0].id, "vectors", b"held")
        assert collection.cached(collection.entries[0].id, "vectors") == b"held"
        assert sorted(folder.rglob("*")) == before


def test_during_a_review_only_a_document_that_it_is_redoing_is_refused(folder):
    with open_workspace(folder / "out") as running:
        with opened(folder) as collection:
            assert "Delaware" in source(collection, "msa.txt").document.text
        take_in(walk([folder / "room/msa.txt"]), running.matter, Recipe("new", "", ""), print)
        with opened(folder) as collection:
            assert "Ohio" in source(collection, "amendment.txt").document.text
            running.matter.forget_removed()
            for path in ("msa.txt", "minutes.txt"):
                with pytest.raises(veridict.WorkspaceBusy, match=f"{path} is being changed"):
                    source(collection, path)
            collection.cache(collection.entries[0].id, "vectors", b"of a removed document")
    assert list(folder.rglob("cache-vectors")) == []


def test_documents_that_were_analysed_again_to_the_same_result_can_be_asked(folder):
    review(folder, Recipe("reader", "another", "machine"))
    with opened(folder) as collection:
        assert "gazebo" in source(collection, "minutes.txt").document.text


def test_a_document_that_breaks_the_indexer_is_listed_as_unread(folder, monkeypatch):
    def fragile(document, outline):
        return (
            {}["gazebo"] if "gazebo" in document.text else index.index_document(document, outline)
        )

    forget_the_shelves(folder)
    monkeypatch.setattr(catalogue, "index_document", fragile)
    with opened(folder) as collection:
        assert holding(collection, "Ohio") == {"amendment.txt"}
        assert collection.unread[-1].path == "minutes.txt"
        assert collection.unread[-1].reason.endswith("internal error (KeyError).")


def test_a_workspace_is_asked_alone_and_only_once_its_review_has_finished(folder, tmp_path):
    with pytest.raises(veridict.InputError, match="Name it alone"):
        veridict.ask([folder / "out", folder / "room"], "Which law governs?")
    with open_workspace(tmp_path / "new"), pytest.raises(veridict.WorkspaceError, match="finished"):
        veridict.ask(tmp_path / "new", "Which law governs?")


def test_the_shelf_is_sealed_and_keeps_a_value_to_its_stamp(tmp_path):
    with Store.in_folder(tmp_path, os.urandom(32)) as store:
        shelf, stamp = store.only_matter().shelf, fingerprints.digest(["one"])
        shelf.put(None, "index", stamp, b"gazebo")
        assert (shelf.get(None, "index", stamp), shelf.get(None, "index", "two")) == (
            b"gazebo",
            None,
        )
    assert b"gazebo" not in next(tmp_path.rglob("index")).read_bytes()
