import json

import anyio
import httpx
import pytest

from tests.support import backends
from tests.support.serving import serving
from veridict.server.gate import MAX_JSON_BYTES
from veridict.service.access.first_key import ensure_first_key
from veridict.store.firm.api_keys import ApiKey, ApiKeys

ME = "/api/v1/me"


def statuses(client, times):
    return [client.get(ME).status_code for _ in range(times)]


def test_a_key_has_its_own_rate_and_a_flood_makes_one_entry(served, admin):
    jane = served.person()
    slow = served.client(ApiKeys(served.service.engine).add(ApiKey(jane.id, requests_per_minute=2)))
    assert slow.post("/api/v1/keys", json={"label": "Counted once"}).status_code == 201
    assert statuses(slow, 3) == [200, 429, 429]
    assert 1 <= int(slow.get(ME).headers["Retry-After"]) <= 60
    assert statuses(jane.client, 1) == [200]
    log = admin.client.get("/api/v1/audit-log", params={"user_id": jane.id}).json()["items"]
    assert [entry["status"] for entry in log] == [201, 200, 429, 200]


def test_a_fresh_token_does_not_bring_a_fresh_allowance(tmp_path, issuer):
    with serving(tmp_path, requests_per_minute=1, **issuer.settings) as served:
        tokens = [issuer.token("jane"), issuer.token("jane", lasts=99), issuer.token("john")]
        assert [served.client(token).get(ME).status_code for token in tokens] == [200, 429, 200]


def test_servers_count_together_in_redis_and_alone_when_it_is_down(tmp_path):
    redis = backends.Redis()
    redis.start()
    settings = {"redis_url": redis.new_database(), "requests_per_minute": 2}
    try:
        with serving(tmp_path, **settings) as one, serving(tmp_path, **settings) as two:
            jane = one.person()
            assert statuses(jane.client, 1) + statuses(two.client(jane.key), 2) == [200, 200, 429]
            redis.stop()
            assert statuses(jane.client, 3) == [200, 200, 429]
    finally:
        redis.stop()


def test_failures_stop_guessing_but_do_not_lock_an_office_out(tmp_path):
    with serving(tmp_path, admin_key="hunter2", failed_sign_ins_per_minute=2) as served:
        ensure_first_key(served.service)
        office, stranger = "192.0.2.1", "2001:db8::1"
        assert statuses(served.client("hunter2", office), 1) == [200]
        for address in (office, stranger):
            assert statuses(served.client("hunter1", address), 3) == [401, 401, 429]
        right, wrong = (served.client(key, "2001:db8::2").get(ME) for key in ("hunter2", "hunter3"))
        assert (right.status_code, wrong.status_code) == (429, 429)
        assert right.json()["error"]["message"] == wrong.json()["error"]["message"]
        for key in ("hunter2", served.person().key):
            assert statuses(served.client(key, office), 1) == [200]


@pytest.mark.parametrize(
    ("signed_in", "headers", "status", "chunks_read"),
    [
        (False, {}, 401, 0),
        (True, {"Content-Length": str(MAX_JSON_BYTES + 1)}, 413, 0),
        (True, {}, 413, 5),
    ],
)
def test_no_more_of_a_body_is_read_than_is_needed_to_refuse_it(
    served, signed_in, headers, status, chunks_read
):
    key, read = served.person().key if signed_in else "wrong", []

    async def chunks():
        for number in range(100):
            read.append(number)
            yield b" " * (MAX_JSON_BYTES // 4)
        yield json.dumps({"label": "Never reached"}).encode()

    async def post():
        sent = headers | {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        async with httpx.AsyncClient(transport=httpx.ASGITransport(served.app)) as client:
            return await client.post("http://127.0.0.1/api/v1/keys", content=chunks(), headers=sent)

    answer = anyio.run(post)
    assert (answer.status_code, len(read)) == (status, chunks_read)
    assert answer.json()["error"]["code"] in ("unauthenticated", "too_large")
