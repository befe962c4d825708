"""The upload and the status of PRD 8.2.1 and 8.2.2."""

import hashlib
from datetime import date, datetime

import pytest

from tests.support.model_rooms import FILES, juror, settings_for
from tests.support.model_server import ModelServer
from tests.support.serving import serving
from tests.support.uploading import API, MSA, OTHER, analyze, refusal, rows
from tests.support.working import finish
from tests.support.zips import zipped
from veridict.service.uploads.orders import Stated, order_of
from veridict.service.work.requests import cancel_matter

INVOICE = b"INVOICE\n\nInvoice No. 1042\nBill to: Pellwick\nDue date: 1 May 2024\nTotal due: $400\n"


def order(served, response):
    """The job is called off, so that no later test has to do it."""
    accepted = response.json()
    cancel_matter(served.service, accepted["matter_id"])
    return order_of(served.service.store.matter(accepted["matter_id"]), accepted["analysis_id"])


def outcome(served, client, response):
    finish(served)
    return client.get(response.json()["polling_url"]).json()


def test_an_upload_is_queued_followed_and_reported_by_the_urls_that_it_is_given(served, client):
    response = analyze(client, contract_type="NDA", parties='["Zephyr Mills"]', priority="high")
    accepted = response.json()
    assert (response.status_code, accepted["status"]) == (200, "queued")
    assert accepted["contract_id"] == hashlib.sha256(MSA).hexdigest()
    assert datetime.fromisoformat(accepted["estimated_completion"]).tzinfo

    queued = client.get(accepted["polling_url"]).json()
    assert (queued["status"], queued["priority"]) == ("queued", "high")
    assert queued["progress"]["overall_progress_percent"] == 0
    assert queued["estimated_remaining_seconds"] > 0
    assert not {"report_url", "summary", "timestamp_completed"} & queued.keys()

    done = outcome(served, client, response)
    assert (done["status"], done["estimated_remaining_seconds"]) == ("complete", 0)
    assert done["progress"]["clauses_analyzed"] == done["progress"]["clauses_decomposed"] > 0
    assert done["timestamp_completed"] > done["timestamp_created"]
    report = client.get(done["report_url"]).json()["report"]
    assert done["summary"] == report
    assert report["contract_id"] == accepted["contract_id"]
    assert report["metadata_supplied"]["parties"] == ["Zephyr Mills"]
    assert "Zephyr Mills" not in str(report["contract_metadata"])
    assert client.get(f"{API}/matters/{accepted['matter_id']}").json()["role"] == "owner"


@pytest.mark.parametrize(
    ("fields", "stated"),
    [
        ({"parties": '["A", "Société B"]'}, Stated(parties=("A", "Société B"))),
        ({"parties": "[“A”, “B”]"}, Stated(parties=("A", "B"))),
        ({"parties": ["A", "B", ""]}, Stated(parties=("A", "B"))),
        ({"parties[]": ["A", "B"]}, Stated(parties=("A", "B"))),
        ({"parties": "Socie\u0301te\u0301"}, Stated(parties=("Société",))),
        ({"parties": "Acme, Inc."}, Stated(parties=("Acme, Inc.",))),
        ({"parties": "[Redacted] Ltd"}, Stated(parties=("[Redacted] Ltd",))),
        ({"parties": "[]", "jurisdiction": " ", "webhook_url": "", "note": "x"}, Stated()),
        ({"jurisdiction": "\ufeffNew\0\r\nYork "}, Stated(jurisdiction="New York")),
        ({"execution_date": "2024-12-15"}, Stated(execution_date=date(2024, 12, 15))),
        ({"execution_date": "2024-12-15T23:00:00Z"}, Stated(execution_date=date(2024, 12, 15))),
        ({"execution_date": "December 15, 2024"}, Stated(execution_date=date(2024, 12, 15))),
    ],
)
def test_metadata_is_read_as_scripts_send_it(served, client, fields, stated):
    assert order(served, analyze(client, **fields)).stated == stated


def test_the_time_left_counts_the_queue_that_a_contract_cannot_overtake(tmp_path):
    with serving(tmp_path) as served:
        client = served.person().client
        urls = [
            analyze(client, priority=p).json()["polling_url"] for p in ("normal", "normal", "HIGH")
        ]
        first, second, urgent = (client.get(u).json()["estimated_remaining_seconds"] for u in urls)
    assert urgent < first < second


def test_a_field_may_come_as_a_file_or_in_parts(served, client):
    parts = {"voting_config": ("blob", b'{"k": 2}'), "file": ("msa.txt", MSA)}
    assert order(served, client.post(f"{API}/contracts/analyze", files=parts)).k == 2
    split = order(
        served, analyze(client, **{"voting_config[k]": "4", "voting_config.max_votes": "9"})
    )
    assert (split.k, split.max_votes) == (4, 9)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"data": b""}, "msa.txt: The file is empty"),
        ({"priority": "urgent"}, "priority: Input should be 'normal' or 'high'"),
        ({"priority": ["high", "normal"]}, "priority: it is given more than once"),
        ({"execution_date": "01/02/2024"}, "execution_date: give a real date"),
        ({"execution_date": "2024-02-30"}, "execution_date: give a real date"),
        ({"parties": '["A", '}, "parties: it is not valid JSON"),
        ({"parties": '["\\ud800"]'}, "parties: it is not valid JSON"),
        ({"parties": '// Both\n[\n "A", "B"]'}, "parties: it is not valid JSON"),
        ({"parties": "[1]"}, "parties.0"),
        ({"voting_config": "k=3"}, "voting_config: it is not valid JSON"),
        ({"voting_config": "[" * 5000}, "voting_config: it is not valid JSON"),
        ({"voting_config": '{"k": 0}'}, "voting_config.k"),
        ({"voting_config": '{"k": true}'}, "voting_config.k"),
        ({"voting_config": '{"votes": 3}'}, "voting_config.votes"),
        ({"voting_config": '{"k": 5, "max_votes": 4}'}, "no more than max_votes"),
        ({"voting_config": '{"max_votes": 51}'}, "from 1 to 50"),
        ({"webhook_url": "http://127.0.0.1/hook"}, "webhook_url: this server sends no webhooks"),
    ],
)
def test_a_wrong_upload_is_refused_by_name_and_makes_nothing(served, client, fields, cause):
    before = rows(served.service, "matters")
    status, message = refusal(analyze(client, **fields))
    assert status == 422
    assert cause in message
    assert rows(served.service, "matters") == before


def test_the_route_takes_exactly_one_file(client):
    url = f"{API}/contracts/analyze"
    assert refusal(client.post(url, data={"contract_type": "NDA"}))[1].startswith("file: send the")
    assert "send one contract" in refusal(client.post(url, files=[("file", ("a", MSA))] * 2))[1]
    assert "multipart/form-data" in refusal(client.post(url, json={"file": "x"}))[1]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("msa.pdf", b"%PDF-1.7\n" + bytes(300), "msa.pdf: "),
        ("room.zip", zipped({"a.txt": MSA})[:-30], "room.zip: The file is damaged"),
    ],
)
def test_a_file_that_cannot_be_read_fails_with_its_cause(served, client, name, data, cause):
    failed = outcome(served, client, analyze(client, data, name))
    assert failed["status"] == "failed"
    assert failed["error_message"].startswith(cause)
    assert "report_url" not in failed


def test_a_file_that_is_no_contract_is_complete_and_says_so(served, client):
    done = outcome(served, client, analyze(client, INVOICE, "march.txt"))
    assert (done["status"], done["notices"]) == ("complete", ["march.txt: It reads as an invoice."])
    assert "It reads as an invoice." in client.get(done["report_url"]).text


def test_contracts_of_one_name_share_a_matter_and_are_deleted_apart(served, client, room):
    first, second = (analyze(client, data, matter_id=room.id).json() for data in (MSA, OTHER))
    assert room.statuses() == {"msa.txt": "uploaded", "msa (2).txt": "uploaded"}
    assert client.delete(f"{API}/analysis/{first['analysis_id']}").status_code == 409
    finish(served)
    listed = client.get(f"{room.url}/analyses").json()["items"]
    assert [each["contract_id"] for each in listed] == [second["contract_id"], first["contract_id"]]
    assert "Ulm AG" in str(client.get(second["polling_url"]).json()["summary"])
    assert "Ulm AG" not in str(client.get(first["polling_url"]).json()["summary"])

    assert client.delete(f"{API}/analysis/{first['analysis_id']}").status_code == 204
    finish(served)
    assert client.get(first["polling_url"]).status_code == 404
    assert room.statuses() == {"msa (2).txt": "reviewed"}
    assert list(room.matter.all_work()) == [second["contract_id"]]


def test_a_cancelled_contract_is_deleted_before_any_worker_has_seen_it(served, client, room):
    url = f"{API}/analysis/{analyze(client, matter_id=room.id).json()['analysis_id']}"
    assert [client.post(f"{url}/cancel").json()["status"] for _ in "12"] == ["cancelled"] * 2
    assert client.delete(url).status_code == 204
    assert (room.files(), room.stored()) == ({}, set())


def test_a_contract_takes_its_own_matter_with_it_unless_that_is_held(served, client):
    accepted = analyze(client).json()
    url, matter = (
        f"{API}/analysis/{accepted['analysis_id']}",
        f"{API}/matters/{accepted['matter_id']}",
    )
    client.patch(matter, json={"legal_hold": True})
    assert "legal hold" in refusal(client.delete(url))[1]
    client.patch(matter, json={"legal_hold": False})
    assert client.delete(url).status_code == 204
    assert served.service.store.matter(accepted["matter_id"]) is None


def test_only_a_member_uploads_to_a_matter(served, room):
    assert analyze(served.person().client, matter_id=room.id).status_code == 404
    assert analyze(room.client, matter_id="no\0such").status_code == 404
    assert room.files() == {}


def test_voting_settings_reach_the_vote(tmp_path):
    with (
        ModelServer(juror) as model,
        serving(tmp_path / "data", settings=settings_for(model, tmp_path)) as served,
    ):
        client, votes = served.person().client, []
        for config in ('{"k": 1}', '{"k": 4}'):
            accepted = analyze(client, FILES["pellwick.txt"].encode(), voting_config=config)
            assert outcome(served, client, accepted)["status"] == "complete"
            votes.append(sum("Audit" in request.task for request in model.requests))
            model.requests.clear()
    assert 0 < votes[0] < votes[1]
