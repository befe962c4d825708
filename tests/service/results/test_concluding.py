"""A server's conclusion: the same as the command line's, and no more work than a change needs."""

import json
import shutil
import zlib
from contextlib import contextmanager, suppress

import pytest

from tests.support.concluded import (
    DEAL,
    NO_CAP,
    ROOM,
    TERMS,
    add_files,
    analysed,
    record,
    review_of,
)
from tests.support.processes import contract, make_room
from tests.support.serving import serving
from tests.support.working import PoolOfNone
from veridict.jobs import contract_tasks, forms
from veridict.jobs.deciding import decide, numbered
from veridict.jobs.engagement import read_engagement
from veridict.jobs.review import run_review
from veridict.service.context import Service
from veridict.service.matters import create_matter
from veridict.service.results.concluding import conclude
from veridict.service.results.current import conclusion_of
from veridict.service.results.deliverables import deliverable
from veridict.service.results.editions import Edition
from veridict.service.results.records import RENDERED
from veridict.service.settings import ServiceSettings
from veridict.service.uploads.receiving import add_upload
from veridict.store import shapes
from veridict.store.store import Store


class Watched(PoolOfNone):
    def __init__(self):
        self.tasks = []

    def run(self, task):
        self.tasks.append(task.func.__name__)
        return super().run(task)


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reviewed")
    make_room(folder, {"deal.toml": DEAL})
    room = make_room(folder / "room", ROOM)
    run_review(room, folder / "out", workers=1, deal=folder / "deal.toml", max_error=0.03)
    return folder


@pytest.fixture
def out(reviewed, tmp_path):
    return shutil.copytree(reviewed / "out", tmp_path / "out")


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "data", max_error=0.03) as served:
        yield served


@contextmanager
def served_workspace(out):
    with Store.in_folder(out / ".veridict/store") as store:
        yield Service(ServiceSettings(data=out / "unused"), store), store.only_matter()


def again(permit, pool=None):
    conclude(permit.service, permit.matter, pool or PoolOfNone())
    return review_of(permit)


def test_it_equals_the_command_lines_review_before_and_after_a_decision(served, reviewed, out):
    permit = create_matter(served.service, served.person().principal, "Project Tern")
    permit.matter.memos.put(shapes.ENGAGEMENT, read_engagement(reviewed / "deal.toml"))
    add_files(permit, ROOM)
    ours = review_of(permit)
    assert ours.deal.flags and ours.documents[2].form.departures
    assert ours.model_dump(mode="json") == json.loads((out / "review.json").read_bytes())

    theirs = decide(out, numbered([NO_CAP]), "Jane Doe").review
    with served_workspace(out) as (_, matter):
        permit.matter.decisions.append(matter.decisions.entries())
    assert again(permit) == theirs
    assert theirs.documents[2].risk != ours.documents[2].risk


def test_only_what_changed_is_done_again(served, reviewed, monkeypatch):
    permit, _ = analysed(served, served.person())
    first = conclusion_of(served.service, permit.matter).revision
    monkeypatch.setattr(forms, "form_of", None)

    again(permit, pool := Watched())
    assert (pool.tasks, conclusion_of(served.service, permit.matter).revision) == ([], first)

    record(permit, NO_CAP)
    again(permit, pool := Watched())
    assert pool.tasks == ["rate"]
    assert conclusion_of(served.service, permit.matter).decisions == 1

    permit.matter.memos.put(shapes.ENGAGEMENT, read_engagement(reviewed / "deal.toml"))
    assert again(permit, pool := Watched()).deal
    assert pool.tasks == []

    add_files(permit, {"d.txt": contract("Dunmarrow Inc.")}, pool := Watched())
    assert pool.tasks == ["read_text", "analyse_text", "appraise"]
    assert review_of(permit).documents[2].form.departures


def test_a_contract_that_breaks_its_worker_keeps_its_cells_and_is_not_rated(served, monkeypatch):
    risk = contract_tasks._risk
    monkeypatch.setattr(
        contract_tasks, "_risk", lambda d: {}[0] if "Brennock" in d.document.text else risk(d)
    )
    a, b, c, *_ = review_of(analysed(served, served.person())[0]).documents
    assert [bool(file.risk) for file in (a, b, c)] == [True, False, True]
    assert b.provisions.keys() == a.provisions.keys()


def test_a_replaced_file_leaves_its_words_nowhere(served, tmp_path):
    permit, _ = analysed(served, served.person())
    deliverable(Edition.fresh(permit), "review.json")

    def holders():
        found = []
        for path in (blobs := tmp_path / "data/store/blobs").glob(f"{permit.matter.id}/*/**/*"):
            if path.is_file():
                place, data = path.relative_to(blobs).as_posix(), path.read_bytes()
                if "/shelf/" in place:
                    label, _, data = data.partition(b"\n")
                    place += "@" + label.rpartition(b" ")[0].decode()
                data = permit.matter.sealer.open(data, place)
                with suppress(zlib.error):
                    data = zlib.decompress(data)
                found += [place] if b"exceed $900,000" in data else []
        return found

    assert any(RENDERED in place for place in holders())
    add_files(permit, {"c.txt": contract("Corvane Freight Ltd.", TERMS)})
    assert holders() == []


def test_a_matter_with_no_file_has_no_conclusion_even_with_an_upload_waiting(served):
    permit = create_matter(served.service, served.person().principal, "Project Tern")
    add_upload(permit, "a.txt", ROOM["a.txt"].encode())
    conclude(served.service, permit.matter, PoolOfNone())
    assert conclusion_of(served.service, permit.matter) is None


def test_a_workspace_is_concluded_under_its_own_options_and_stays_usable(reviewed, out):
    before = json.loads((out / "review.json").read_bytes())
    with served_workspace(out) as (service, matter):
        conclude(service, matter, pool := Watched())
        assert conclusion_of(service, matter).review.model_dump(mode="json") == before
    assert pool.tasks == []
    options = {"workers": 1, "deal": reviewed / "deal.toml", "max_error": 0.03}
    assert not run_review(reviewed / "room", out, **options).rewritten


def test_the_command_line_catches_up_with_a_file_that_the_server_removed(out):
    with served_workspace(out) as (service, matter):
        gone = next(file for file in matter.room() if file.path == "b.txt")
        matter.set_room([file for file in matter.room() if file != gone], [])
        conclude(service, matter, PoolOfNone())
    review = decide(out, numbered([NO_CAP]), "Jane Doe").review
    assert {f"contracts/{path.name}" for path in (out / "contracts").glob("*.html")} == {
        file.risk.report for file in review.documents if file.risk
    }
    assert not list(out.rglob(f"{gone.document_id}*"))
