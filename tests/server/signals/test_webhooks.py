import hashlib
import hmac
from base64 import b64decode, b64encode
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from datetime import timedelta

import pytest

from tests.support.processes import contract, eventually
from tests.support.receivers import DRIBBLE, Receiver
from tests.support.serving import serving
from veridict.errors import InputError
from veridict.service.context import Service
from veridict.service.settings import ServiceSettings
from veridict.service.webhooks.delivering import RETRY_SECONDS, deliver_due
from veridict.service.webhooks.registering import check_destination, register_webhook
from veridict.service.webhooks.signing import signed_headers
from veridict.store.firm.members import Members, Role
from veridict.store.firm.moments import now
from veridict.store.firm.webhooks import Webhooks, webhooks

SECRET = "the-operators-secret-0123456789abcdef"


def worker(served, *destinations, **more):
    """Another process on the same store, with a list of its own."""
    settings = ServiceSettings(webhook_destinations=destinations, webhook_secret=SECRET, **more)
    return Service(settings, served.service.store)


def deliver(service):
    return len(wait(deliver_due(service)).done)


def skip_ahead(service):
    with service.engine.begin() as connection:
        connection.execute(webhooks.update().values(due_at=now() - timedelta(seconds=1)))


def standing(case):
    found = case.person.client.get(f"/api/v1/analysis/{case.job.id}/webhook").json()
    return found["state"], found["attempts"], found["last_outcome"]


def verifies(secret, received):
    headers = received.headers
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + received.body
    digest = hmac.new(b64decode(secret[6:]), signed, hashlib.sha256).digest()
    return headers["webhook-signature"] == f"v1,{b64encode(digest).decode()}"


@pytest.fixture
def hooked(new_case):
    services = []

    def make(served, service, url):
        case = new_case(served)
        register_webhook(service, case.matter, case.job.id, url)
        case.end()
        services.append(service)
        return case

    yield make
    for service in services:
        with service.engine.begin() as connection:
            connection.execute(webhooks.delete())


def test_an_uploads_webhook_comes_when_it_ends_signed_for_its_uploader_alone(tmp_path):
    with (
        Receiver() as receiver,
        Receiver() as unlisted,
        serving(tmp_path, webhook_destinations=receiver.url, webhook_secret=SECRET) as served,
    ):
        jane, john = served.person().client, served.person().client

        def upload(url):
            files = {"file": ("Pellwick.txt", contract())}
            return jane.post("/api/v1/contracts/analyze", files=files, data={"webhook_url": url})

        assert "VERIDICT_WEBHOOK_DESTINATIONS" in upload(unlisted.url).json()["error"]["message"]
        assert jane.get("/api/v1/matters").json()["total"] == 0
        analysis = upload(f"{receiver.url}/done?deal=heron-7").json()["analysis_id"]
        assert deliver(served.service) == 0
        assert jane.post(f"/api/v1/analysis/{analysis}/cancel").is_success
        assert (deliver(served.service), deliver(served.service)) == (1, 0)
        hers, his = (
            each.get("/api/v1/me/webhook-secret").json()["secret"] for each in (jane, john)
        )
    (received,) = receiver.received
    assert (received.path, unlisted.received) == ("/done?deal=heron-7", [])
    assert verifies(hers, received)
    assert not verifies(his, received)
    assert received.json["type"] == "job_cancelled"
    assert received.json["data"]["polling_url"] == f"/api/v1/analysis/{analysis}/status"
    assert b"Pellwick" not in received.body
    assert not any(b"heron-7" in path.read_bytes() for path in tmp_path.rglob("*.db*"))


def test_the_signature_is_that_of_the_standards_known_example():
    secret, message = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek"
    headers = signed_headers(secret, message, 1614265330, b'{"test": 2432232314}')
    assert headers["webhook-signature"] == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


def test_a_failure_is_tried_again_later_by_any_worker_as_the_same_message(served, hooked):
    with Receiver(500, 429) as receiver:
        case = hooked(served, service := worker(served, receiver.url), receiver.url)
        assert deliver(service) == 1
        assert standing(case) == ("pending", 1, "http_500")
        with service.engine.connect() as connection:
            row = connection.execute(webhooks.select()).one()
        assert row.due_at > case.job.created_at + timedelta(seconds=RETRY_SECONDS[0])
        for _ in range(3):
            skip_ahead(service)
            deliver(worker(served, receiver.url))
    assert standing(case) == ("delivered", 3, "http_204")
    assert len({(each.headers["webhook-id"], each.body) for each in receiver.received}) == 1


@pytest.mark.parametrize(("status", "attempts"), [(503, len(RETRY_SECONDS) + 1), (410, 1)])
def test_a_webhook_is_given_up_in_the_end(laptop, hooked, status, attempts):
    with Receiver(*[status] * 20) as receiver:
        case = hooked(laptop, service := worker(laptop, receiver.url), receiver.url)
        while deliver(service):
            skip_ahead(service)
    assert standing(case) == ("abandoned", attempts, f"http_{status}")


def test_racing_workers_send_each_webhook_once(served, hooked):
    with Receiver() as receiver, ThreadPoolExecutor(4) as threads:
        workers = [worker(served, receiver.url) for _ in range(4)]
        cases = [hooked(served, workers[0], receiver.url) for _ in range(6)]
        assert sum(threads.map(deliver, workers)) == 6
    sent = sorted(each.json["data"]["analysis_id"] for each in receiver.received)
    assert sent == sorted(case.job.id for case in cases)


def test_the_claim_of_a_worker_that_died_runs_out(laptop, hooked):
    with Receiver() as receiver:
        case = hooked(laptop, service := worker(laptop, receiver.url), receiver.url)
        claimed = Webhooks(service.engine).claim(now() + timedelta(hours=1), ())
        assert deliver(service) == 0
        skip_ahead(service)
        assert deliver(service) == 1
    Webhooks(service.engine).settle(claimed, "pending", "timeout", now())
    assert standing(case) == ("delivered", 2, "http_204")


def test_a_slow_receiver_holds_up_no_other(laptop, hooked):
    with Receiver() as quick:
        with Receiver(*[DRIBBLE] * 4) as slow:
            service = worker(laptop, slow.url, quick.url, webhook_timeout_seconds=60)
            cases = [hooked(laptop, service, url) for url in (*[slow.url] * 5, quick.url)]
            started = deliver_due(service)
            eventually(lambda: standing(cases[5])[0] == "delivered")
            assert [standing(case)[1:] for case in cases[:5]] == [*[(1, None)] * 4, (0, None)]
        wait(started)
    assert standing(cases[0]) == ("pending", 1, "unreachable")


def test_an_answer_that_never_ends_is_cut_off(laptop, hooked):
    with Receiver(DRIBBLE) as receiver:
        service = worker(laptop, receiver.url, webhook_timeout_seconds=0.3)
        case = hooked(laptop, service, receiver.url)
        deliver(service)
    assert standing(case) == ("pending", 1, "timeout")


def test_neither_a_redirect_nor_a_proxy_takes_it_elsewhere(laptop, hooked, monkeypatch):
    with Receiver() as elsewhere, Receiver((307, {"Location": elsewhere.url})) as receiver:
        for name in ("http_proxy", "all_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, elsewhere.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        case = hooked(laptop, service := worker(laptop, receiver.url, elsewhere.url), receiver.url)
        deliver(service)
    assert (standing(case), elsewhere.received) == (("pending", 1, "http_307"), [])


def test_a_receivers_certificate_must_be_trusted(laptop, hooked, certificate, monkeypatch):
    with Receiver(certificate=certificate) as receiver:
        case = hooked(laptop, service := worker(laptop, receiver.url), receiver.url)
        deliver(service)
        assert (standing(case), receiver.received) == (("pending", 1, "unreachable"), [])
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        skip_ahead(service)
        deliver(worker(laptop, receiver.url))
    assert standing(case) == ("delivered", 2, "http_204")


def test_the_list_and_the_membership_are_checked_again_at_delivery(laptop, hooked):
    with Receiver() as receiver:
        service = worker(laptop, receiver.url)
        delisted = hooked(laptop, service, receiver.url)
        deliver(replace(service, settings=ServiceSettings(), _parts={}))
        left = hooked(laptop, service, receiver.url)
        members = Members(service.engine)
        members.add(left.matter.id, laptop.person().id, Role.OWNER)
        members.put(left.matter.id, left.person.id, None)
        deliver(service)
    assert standing(delisted) == ("abandoned", 1, "not_allowed")
    assert Webhooks(service.engine).get(left.job.id).last_outcome == "not_a_member"
    assert receiver.received == []


# These are only compared: nothing looks a name up.
LISTED = "https://hooks.firm.invalid/veridict"


@pytest.mark.parametrize(
    "url",
    [LISTED, f"{LISTED}/", f"{LISTED}/a%20b?c=/../d", "HTTPS://Hooks.Firm.invalid:443/veridict/7"],
)
def test_what_is_at_or_below_a_listed_url_is_allowed(laptop, url):
    assert check_destination(worker(laptop, LISTED), url).host == "hooks.firm.invalid"
    with pytest.raises(InputError, match="sends no webhooks there"):
        check_destination(laptop.service, url)


@pytest.mark.parametrize(
    "url",
    [
        "http://hooks.firm.invalid/veridict",
        "https://hooks.firm.invalid:8443/veridict",
        "https://hooks.firm.invalid:0/veridict",
        "https://hooks.firm.invalid.other.invalid/veridict",
        "https://x.hooks.firm.invalid/veridict",
        "https://hooks.firm.invalid@other.invalid/veridict",
        "https://other.invalid\\@hooks.firm.invalid/veridict",
        "https://other.invalid#hooks.firm.invalid/veridict",
        "https://hoo\N{KELVIN SIGN}s.firm.invalid/veridict",
        "https://hooks.firm.invalid/",
        "https://hooks.firm.invalid?/veridict",
        "hooks.firm.invalid/veridict",
        *(LISTED + end for end in ("s", "/../x", "/%2E%2e/x", "/..;/x", "/..%2fx", "/%252e%252e")),
        *(LISTED + end for end in ("\n", "/\r\nHost: x", "/a b", "/\x00", "/" + "a" * 2000)),
    ],
    ids=range(23),
)
def test_all_else_is_refused(laptop, url):
    with pytest.raises(InputError, match="webhook_url"):
        check_destination(worker(laptop, LISTED), url)
