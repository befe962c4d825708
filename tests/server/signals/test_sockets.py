from contextlib import ExitStack

import pytest
from starlette.testclient import WebSocketDenialResponse
from starlette.websockets import WebSocketDisconnect

from tests.support import backends
from tests.support.issuer import LoopbackIssuer
from tests.support.serving import serving
from veridict.service.access import issuer as tokens
from veridict.service.events.emitting import emit
from veridict.store.errors import Unreachable
from veridict.store.firm.api_keys import ApiKeys
from veridict.store.firm.events import Events
from veridict.store.firm.jobs import JobStatus
from veridict.store.firm.members import Members, Role


def rest(socket):
    """All that is still sent, and the code that it closes with."""
    found = []
    with pytest.raises(WebSocketDisconnect) as closed:
        while True:
            found.append(socket.receive_json())
    return found, closed.value.code


def refusal(client, path, **options):
    with (
        pytest.raises(WebSocketDenialResponse) as denied,
        client.websocket_connect(path, **options),
    ):
        pass
    return denied.value.status_code, denied.value.json()["error"]["code"]


def test_a_dropped_socket_resumes_on_another_server_with_nothing_lost_or_repeated(
    tmp_path, new_case
):
    settings = backends.cluster().settings
    with serving(tmp_path, **settings) as one, serving(tmp_path, **settings) as other:
        case = new_case(one)
        ids = [f"c_{number}" for number in range(700)]
        with case.person.client.websocket_connect(case.events) as socket:
            emit(other.service, case.matter.id, "job_started", case.new_job().id)
            emit(other.service, case.matter.id, "clause_ready", case.job.id, clause_ids=ids)
            first = [socket.receive_json() for _ in range(3)]
        case.end()
        resumed = f"{case.events}?after={first[-1]['sequence']}"
        with other.client(case.person.key).websocket_connect(resumed) as socket:
            (*later, last), code = rest(socket)
    assert [event["clause_id"] for event in first + later] == ids
    assert (last["type"], last["sequence"], code) == ("report_ready", 702, 1000)


@pytest.mark.parametrize(
    ("status", "ending"), [(JobStatus.FAILED, "job_failed"), (JobStatus.CANCELLED, "job_cancelled")]
)
def test_a_socket_closes_however_its_analysis_ends(laptop, new_case, status, ending):
    case = new_case(laptop)
    with case.person.client.websocket_connect(case.events) as socket:
        case.end(status)
        (event,), code = rest(socket)
    assert (event["type"], event["job_id"], code) == (ending, case.job.id, 1000)
    with case.person.client.websocket_connect(f"{case.events}?after=1") as socket:
        assert rest(socket) == ([], 1000)


def test_a_matters_socket_outlasts_its_jobs_and_hears_of_no_other_matter(laptop, new_case):
    case = new_case(laptop)
    elsewhere = new_case(laptop, case.person)
    with case.person.client.websocket_connect(case.matter_events) as socket:
        socket.send_text("Whatever a caller says is ignored.")
        emit(laptop.service, elsewhere.matter.id, "job_started", elsewhere.job.id)
        emit(laptop.service, case.matter.id, "report_ready", case.job.id)
        emit(laptop.service, case.matter.id, "cell_changed", number=1)
        assert [socket.receive_json()["type"] for _ in "12"] == ["report_ready", "cell_changed"]


def test_a_browser_sends_its_key_as_a_protocol_and_nobody_in_the_url(laptop, new_case):
    case, browser = new_case(laptop), laptop.client()
    offered = ["veridict", f"bearer.{case.person.key}"]
    with browser.websocket_connect(case.events, subprotocols=offered) as socket:
        case.end()
        assert socket.accepted_subprotocol == "veridict"
        assert socket.receive_json()["type"] == "report_ready"
    in_url = f"{case.events}?token={case.person.key}&access_token={case.person.key}"
    assert refusal(browser, in_url) == (401, "unauthenticated")
    assert refusal(browser, case.events, subprotocols=["bearer.vk_x"]) == (401, "unauthenticated")


def test_a_refused_handshake_has_the_one_shape(laptop, new_case):
    case, stranger = new_case(laptop), laptop.person()
    for path in (case.events, case.matter_events):
        assert refusal(stranger.client, path) == (404, "not_found")
        assert refusal(case.person.client, f"{path}?after=soon") == (422, "invalid")


def test_nothing_is_sent_after_a_key_is_revoked_or_a_member_removed(laptop, new_case):
    case, colleague = new_case(laptop), laptop.person()
    members = Members(laptop.service.engine)
    members.add(case.matter.id, colleague.id, Role.VIEWER)
    with (
        case.person.client.websocket_connect(case.events) as owners,
        colleague.client.websocket_connect(case.matter_events) as colleagues,
    ):
        ApiKeys(laptop.service.engine).revoke(case.person.principal.key_id)
        members.put(case.matter.id, colleague.id, None)
        emit(laptop.service, case.matter.id, "job_started", case.job.id)
        assert (rest(owners), rest(colleagues)) == (([], 4401), ([], 4404))


def test_a_quiet_socket_closes_when_its_token_runs_out(tmp_path, monkeypatch):
    with LoopbackIssuer() as issuer, serving(tmp_path, **issuer.settings) as served:
        client = served.client(issuer.token(iat=None, lasts=-1))
        monkeypatch.setattr(tokens, "LEEWAY_SECONDS", 600)
        matter = client.post("/api/v1/matters", json={"name": "Heron"}).json()["id"]
        with client.websocket_connect(f"/api/v1/matters/{matter}/events") as socket:
            monkeypatch.setattr(tokens, "LEEWAY_SECONDS", 0)
            assert rest(socket) == ([], 4401)


def test_a_socket_closes_when_its_matter_is_deleted(laptop, new_case):
    case = new_case(laptop)
    with case.person.client.websocket_connect(case.matter_events) as socket:
        case.person.client.delete(f"/api/v1/matters/{case.matter.id}")
        assert rest(socket)[1] == 4404


def test_an_outage_tells_the_caller_to_come_back(laptop, new_case, monkeypatch):
    def down(*_):
        raise Unreachable("down")

    case = new_case(laptop)
    monkeypatch.setattr(Events, "after", down)
    with case.person.client.websocket_connect(case.events) as socket:
        assert rest(socket) == ([], 1013)


def test_a_user_has_only_so_many_sockets_and_gets_each_back(tmp_path, new_case):
    with serving(tmp_path, sockets_per_user=2) as served:
        case, other = new_case(served), new_case(served)
        for _ in range(2):
            with ExitStack() as stack:
                for each in (case, case, other):
                    stack.enter_context(each.person.client.websocket_connect(each.events))
                assert refusal(case.person.client, case.events) == (429, "rate_limited")
