"""One job for one Idempotency-Key."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from tests.support import backends
from tests.support.serving import serving
from tests.support.uploading import API, MSA, OTHER, analyze, refusal, rows
from veridict.service.uploads import contracts, receiving, retries
from veridict.store.firm.idempotency_keys import idempotency_keys
from veridict.store.firm.moments import now


class Killed(BaseException):
    """Like the end of a process, it lets nothing clean up."""


def raising(error):
    def call(*arguments, **keywords):
        raise error

    return call


def age_keys(served, **age):
    with served.service.engine.begin() as connection:
        connection.execute(idempotency_keys.update().values(claimed_at=now() - timedelta(**age)))


def submit(served, person):
    file = contracts.Incoming.of("msa.txt", MSA)
    return contracts.submit_contract(served.service, person.principal, file, idempotency_key="k")


@pytest.mark.parametrize("kind", ["laptop", "cluster"])
def test_retries_at_once_on_two_servers_make_one_job_and_one_matter(tmp_path, kind):
    settings = backends.settings_for(kind)
    with serving(tmp_path, **settings) as one, serving(tmp_path, **settings) as two:
        key = one.person().key
        clients = [served.client(key) for served in (one, two) * 4]
        with ThreadPoolExecutor(len(clients)) as threads:
            answers = list(threads.map(lambda client: analyze(client, key="k"), clients))
        assert len({answer.json()["analysis_id"] for answer in answers}) == 1
        assert [rows(one.service, table) for table in ("matters", "jobs", "uploads")] == [1, 1, 1]


@pytest.mark.parametrize("change", [{"data": OTHER}, {"parties": "Ulm"}, {"priority": "high"}])
def test_a_key_serves_one_request(client, change):
    analyze(client, key="k")
    assert refusal(analyze(client, key="k", **change)) == (
        409,
        "This Idempotency-Key was used for another request. Send a new one.",
    )


def test_a_key_is_its_callers_own_until_it_expires_or_its_matter_goes(served, client):
    def attempt(client):
        return analyze(client, key="k").json()["analysis_id"]

    seen = [attempt(client), attempt(served.person().client)]
    age_keys(served, hours=23)
    assert attempt(client) == seen[0]
    age_keys(served, hours=25)
    seen.append(attempt(client))
    client.delete(f"{API}/analysis/{seen[-1]}")
    assert len({*seen, attempt(client)}) == 4


def test_a_retried_upload_to_a_room_is_stored_once(room):
    first, again = (room.upload({"a/msa.txt": MSA}, key="k").json() for _ in "12")
    assert first["analysis"]["analysis_id"] == again["analysis"]["analysis_id"]
    assert len(room.stored()) == 1


def test_a_request_that_fails_leaves_neither_a_matter_nor_its_key(served, monkeypatch):
    person, before = served.person(), rows(served.service, "matters")
    with monkeypatch.context() as patch:
        patch.setattr(receiving, "request_job", raising(OSError("No space left")))
        with pytest.raises(OSError, match="No space"):
            submit(served, person)
    assert rows(served.service, "matters") == before
    assert submit(served, person).job.status == "queued"


@pytest.mark.parametrize("fatal", [(contracts, "create_matter"), (receiving, "request_job")])
def test_a_retry_takes_over_from_a_server_that_died(served, monkeypatch, fatal):
    person, before = served.person(), rows(served.service, "matters")
    with monkeypatch.context() as patch:
        patch.setattr(*fatal, raising(Killed))
        with pytest.raises(Killed):
            submit(served, person)
        patch.setattr(retries, "PATIENCE_SECONDS", 0.1)
        with pytest.raises(retries.NotReady):
            submit(served, person)
    age_keys(served, minutes=3)
    assert submit(served, person).job.id == submit(served, person).job.id
    assert rows(served.service, "matters") == before + 1
