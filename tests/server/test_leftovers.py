"""What a removal, a legal hold and a deletion leave behind, when other work gets in the way."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.boards import DEAL, ROOM, new_matter, reviewed
from tests.support.processes import contract
from tests.support.serving import serving
from tests.support.uploading import API
from tests.support.working import finish
from veridict.service.board.current import board_of
from veridict.service.matters import change_matter, delete_matter, standing_of
from veridict.service.results import current
from veridict.store import shapes
from veridict.store.firm.jobs import Jobs, Kind

SIGNED = contract("Ulm AG", extra="4. Signatures. Signed for Customer.\n\nBy: /s/ Mary Major")
FILES = {"kept.txt": contract(), "gone.txt": SIGNED}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as served:
        yield served


@pytest.fixture
def jane(served):
    return reviewed(served, FILES, deal=None)


def remove(lawyer, path):
    """Gives the URL that cancels the removal's analysis."""
    (file,) = (file for file in lawyer.items("files") if file["path"] == path)
    return f"{API}/analysis/{lawyer.call('DELETE', 'files/' + file['id'])['analysis_id']}/cancel"


def take_in(lawyer):
    finish(lawyer.served, until=lambda: len(lawyer.permit.matter.room()) == 1)


def test_cancelling_its_analysis_does_not_keep_a_removed_file(jane):
    document_id, cancel = jane.document_id("gone.txt"), remove(jane, "gone.txt")
    assert jane.person.client.post(cancel).json()["error"]["code"] == "not_ready"

    take_in(jane)
    assert jane.person.client.post(cancel).json()["status"] == "cancelled"
    jane.finish()

    assert jane.paths() == ["kept.txt"]
    assert jane.permit.matter.find_work(document_id) is None


def test_a_file_on_its_way_out_is_masked_while_the_review_still_holds_it(jane):
    remove(jane, "gone.txt")
    take_in(jane)

    redactor = current.conclusion_of(jane.served.service, jane.permit.matter).redactor
    assert "Major" not in redactor.record("Ask Mary Major.")
    jane.finish()


def test_a_draft_does_not_stand_in_for_a_refresh_that_was_never_asked_for(jane, monkeypatch):
    jobs, matter = Jobs(jane.served.service.engine), jane.permit.matter
    other = new_matter(jane.served)
    other.call("PUT", "deal", json=DEAL)
    matter.memos.put(shapes.ENGAGEMENT, other.permit.matter.memos.get(shapes.ENGAGEMENT))
    jobs.add(matter.id, Kind.DRAFT, jane.person.id)
    expiry = standing_of(jane.permit).registration.expires_at
    monkeypatch.setattr(current, "PATIENCE_SECONDS", 0)

    jane.get("deliverables", 409)

    assert len(jobs.open_in(matter.id, Kind.REFRESH)) == 1
    assert (
        standing_of(jane.permit).registration.expires_at == expiry
    )  # Reading starts no period of retention.
    delete_matter(jane.permit)


def test_a_deleted_matter_leaves_the_memory_of_the_server(jane):
    service, matter = jane.served.service, jane.permit.matter
    held = weakref.ref(board_of(jane.permit)), weakref.ref(current.conclusion_of(service, matter))

    delete_matter(jane.permit)
    gc.collect()

    assert [each() for each in held] == [None, None]


def test_a_legal_hold_keeps_the_deal_its_files_and_own_columns(served):
    jane, revenue = new_matter(served), {"file": ("revenue.csv", ROOM["revenue.csv"].encode())}
    jane.call("PUT", "deal", json=DEAL)
    column = jane.call("POST", "columns", 202, json={"name": "Law", "question": "Which law?"})
    change_matter(jane.permit, legal_hold=True)

    jane.call("PUT", "deal/files/revenue", files=revenue)
    jane.call("PUT", "deal/files/revenue", 409, files=revenue)
    for path in ("deal/files/revenue", "deal", f"columns/{column['id']}"):
        assert "legal hold" in jane.call("DELETE", path, 409)["error"]["message"]
    assert jane.get("deal")["files"] == {"revenue": "revenue.csv"}
    assert column["id"] not in str(jane.items("audit-log"))


def test_a_part_that_is_slow_to_make_holds_up_no_other(served):
    def slow(service):
        with ThreadPoolExecutor(1) as other_request:
            return other_request.submit(service.part, lambda service: "made").result(timeout=10)

    assert served.service.part(slow) == "made"
