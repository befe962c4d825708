"""Browsers' sessions, on both databases. tests/web/test_other_sites.py brings a real browser."""

from datetime import timedelta

import pytest
from starlette.testclient import WebSocketDenialResponse
from starlette.websockets import WebSocketDisconnect

from tests.support import backends
from tests.support.serving import serving
from veridict.server import sockets
from veridict.service.access import link
from veridict.service.access.link import SignInLink
from veridict.store.firm import sessions as stored
from veridict.store.firm.audit import AuditFilter, AuditLog
from veridict.store.firm.moments import now
from veridict.store.firm.sessions import sessions
from veridict.store.firm.users import FirmRole

API = "/api/v1"
SESSION, ME, MATTERS = f"{API}/session", f"{API}/me", f"{API}/matters"
SCRIPT = {"X-Requested-With": "veridict"}
OWN = {"Origin": "http://127.0.0.1"}
HERON = {"name": "Heron"}


def sign_in(client, key):
    return client.post(SESSION, json={"key": key}, headers=SCRIPT | OWN)


def browser_of(served, key):
    client = served.client()
    assert sign_in(client, key).status_code == 204
    return client


def twin(served, client):
    """Another client with a copy of the cookie."""
    other = served.client()
    other.cookies.update(dict(client.cookies))
    return other


def rows_of(served, person):
    with served.service.engine.connect() as connection:
        return connection.execute(sessions.select().where(sessions.c.user_id == person.id)).all()


def let_pass(served, person, **time):
    (row,), passed = rows_of(served, person), timedelta(**time)
    earlier = {"created_at": row.created_at - passed, "expires_at": row.expires_at - passed}
    with served.service.engine.begin() as connection:
        connection.execute(sessions.update().where(sessions.c.digest == row.digest), earlier)


def events_of(person):
    return f"ws://127.0.0.1{MATTERS}/{person.client.post(MATTERS, json=HERON).json()['id']}/events"


def test_the_cookie_is_a_token_of_its_own_that_is_stored_hashed(served):
    jane, client = served.person(), served.client()
    name, _, rest = sign_in(client, jane.key).headers["set-cookie"].partition("=")
    token, *attributes = rest.split("; ")

    assert name == "veridict_session_80"
    assert set(attributes) == {"HttpOnly", "Max-Age=86400", "Path=/", "SameSite=lax"}
    assert client.get(ME).json()["key_id"] == jane.principal.key_id
    assert token not in f"{jane.key} {rows_of(served, jane)}"
    assert served.client(token).get(ME).status_code == 401
    assert served.client().get(ME, headers={"Cookie": f"{name}={jane.key}"}).status_code == 401


def test_under_https_no_other_host_can_set_the_cookie(served):
    client, headers = served.client(), SCRIPT | {"Origin": "https://localhost:8443"}
    body, site = {"key": served.person().key}, headers["Origin"]
    cookie = client.post(site + SESSION, json=body, headers=headers).headers["set-cookie"]

    assert cookie.startswith("__Host-veridict_session_8443=") and cookie.endswith("; Secure")
    assert client.get(site + ME).is_success
    plain = {"Cookie": cookie.partition(";")[0].removeprefix("__Host-")}
    assert served.client().get(site + ME, headers=plain).status_code == 401


def test_behind_a_proxy_the_public_url_is_the_origin(tmp_path):
    with serving(tmp_path, public_url="https://veridict.firm.example") as served:
        body, public = {"key": served.person().key}, {"Origin": "https://veridict.firm.example"}
        answer = served.client().post(SESSION, json=body, headers=SCRIPT | public)
        assert answer.headers["set-cookie"].startswith("__Host-veridict_session_443=")
        assert sign_in(served.client(), body["key"]).status_code == 403


@pytest.mark.parametrize("pasted", [" {}\n", "\u201c{}\u201d.", "\ufeff{}\u200b", "{}\u00a0"])
def test_a_key_may_be_pasted_from_an_email(served, pasted):
    key = served.person().key
    wrapped = f"{key[:20]}\r\n {key[20:]}"
    assert sign_in(served.client(), pasted.format(wrapped)).status_code == 204


def test_only_a_key_signs_in(served, issuer):
    refused = [sign_in(served.client(), each) for each in ("vk_wrong", issuer.token(), " ")]
    assert [each.status_code for each in refused] == [401, 401, 422]
    assert not any("set-cookie" in each.headers for each in refused)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        OWN,
        SCRIPT,
        SCRIPT | {"Origin": "null"},
        SCRIPT | {"Origin": "http://127.0.0.1:8001"},
        SCRIPT | {"Origin": "http://127.0.0.1.other.invalid"},
        SCRIPT | OWN | {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "same-origin"},
    ],
)
def test_a_cookie_changes_nothing_unless_our_own_script_sent_it(served, headers):
    jane = served.person()
    client = browser_of(served, jane.key)

    assert client.post(MATTERS, json=HERON, headers=headers).status_code == 403
    assert client.delete(SESSION, headers=headers).status_code == 403
    assert client.post(SESSION, json={"key": jane.key}, headers=headers).status_code == 403
    assert client.post(MATTERS, json=HERON, headers=SCRIPT | OWN).status_code == 201
    assert jane.client.post(MATTERS, json=HERON, headers=headers).status_code == 201


def test_a_bearer_is_never_taken_for_the_cookies_holder(served):
    client, john = browser_of(served, served.person().key), served.person("John Roe")
    assert client.get(ME, headers={"X-API-Key": john.key}).json()["id"] == john.id
    assert client.get(ME, headers={"X-API-Key": "vk_wrong"}).status_code == 401


@pytest.mark.parametrize("headers", [{}, {"Origin": "http://127.0.0.1:8001"}])
def test_a_socket_with_a_cookie_needs_our_origin(served, headers):
    jane = served.person()
    opening = browser_of(served, jane.key).websocket_connect(events_of(jane), headers=dict(headers))
    with pytest.raises(WebSocketDenialResponse) as denied, opening:
        pass
    assert denied.value.status_code == 403


@pytest.mark.parametrize("ending", ["sign out", "sign in again", "revoke", "disable", "idle"])
def test_a_session_ends_for_requests_and_open_sockets(served, admin, monkeypatch, ending):
    monkeypatch.setattr(sockets, "RECHECK_SECONDS", 0)
    jane = served.person()
    client = browser_of(served, jane.key)
    copy = twin(served, client)
    with copy.websocket_connect(events_of(jane), headers=dict(OWN)) as socket:
        match ending:
            case "sign out":
                client.delete(SESSION, headers=SCRIPT | OWN)
                assert not client.cookies
            case "sign in again":
                sign_in(client, jane.key)
            case "revoke":
                admin.client.delete(f"{API}/keys/{jane.principal.key_id}")
            case "disable":
                for disabled in (True, False):
                    admin.client.patch(f"{API}/users/{jane.id}", json={"disabled": disabled})
            case "idle":
                let_pass(served, jane, hours=8)
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()
    assert (closed.value.code, copy.get(ME).status_code) == (4401, 401)
    assert copy.delete(SESSION, headers=SCRIPT | OWN).status_code == 204


def test_every_server_knows_a_session_and_its_end(tmp_path):
    settings = backends.cluster().settings
    with serving(tmp_path, **settings) as one, serving(tmp_path, **settings) as other:
        client = browser_of(one, one.person().key)
        elsewhere = twin(other, client)
        assert elsewhere.get(ME).is_success
        client.delete(SESSION, headers=SCRIPT | OWN)
        assert elsewhere.get(ME).status_code == 401


def test_use_puts_off_the_idle_limit_but_not_the_last_hour(served):
    jane = served.person()
    client, statuses = browser_of(served, jane.key), []
    for _ in range(4):
        let_pass(served, jane, hours=7)
        statuses.append(client.get(ME).status_code)
    assert statuses == [200, 200, 200, 401]


def test_a_socket_is_not_use(served):
    jane = served.person()
    client = browser_of(served, jane.key)
    let_pass(served, jane, hours=7)
    with client.websocket_connect(events_of(jane), headers=dict(OWN)):
        let_pass(served, jane, hours=1)
    assert client.get(ME).status_code == 401


def test_expired_and_surplus_sessions_are_pruned(served, monkeypatch):
    monkeypatch.setattr(stored, "MAX_SESSIONS", 2)
    jane, john = served.person(), served.person("John Roe")
    browser_of(served, jane.key)
    let_pass(served, jane, hours=9)
    clients = [browser_of(served, john.key) for _ in range(3)]
    assert rows_of(served, jane) == []
    assert [each.get(ME).status_code for each in clients] == [401, 200, 200]


def test_a_session_shares_its_keys_limits(served, admin):
    limits = {"requests_per_minute": 3, "max_upload_mb": 1}
    key = admin.client.post(f"{API}/keys", json={"label": "Slow", **limits}).json()["key"]
    client = browser_of(served, key)
    assert limits.items() <= client.get(ME).json().items()
    assert [each.get(ME).status_code for each in (served.client(key), client)] == [200, 429]


def test_signing_in_and_out_is_audited(served):
    jane, since = served.person(), now()
    sign_in(served.client(), "vk_wrong")
    browser_of(served, jane.key).delete(SESSION, headers=SCRIPT | OWN)
    entries, _ = AuditLog(served.service.engine).read(AuditFilter(since=since), 0, 9)
    assert [(each.action, each.result, each.user_id, each.details) for each in entries] == [
        ("POST /session", "refused", None, {"by": "key"}),
        ("POST /session", "success", jane.id, {"by": "key"}),
        ("DELETE /session", "success", jane.id, {}),
    ]


def test_wrong_keys_are_throttled_and_forgotten_tabs_are_not(tmp_path):
    with serving(tmp_path, failed_sign_ins_per_minute=2) as served:
        client = served.client()
        assert {client.get(ME, headers=SCRIPT).status_code for _ in range(5)} == {401}
        assert AuditLog(served.service.engine).read(AuditFilter(), 0, 9)[1] == 2
        assert [sign_in(client, "vk_wrong").status_code for _ in range(3)] == [401, 401, 429]


def test_a_link_works_once_for_a_while_and_until_the_next(tmp_path, monkeypatch):
    with serving(tmp_path) as served:
        admin, links = served.person("Ada Stiles", FirmRole.ADMIN), served.service.part(SignInLink)
        former, token = links.offer(), links.offer()
        assert sign_in(served.client(), former).status_code == 401
        assert served.client(token).get(ME).status_code == 401
        assert browser_of(served, token).get(ME).json()["id"] == admin.id
        assert sign_in(served.client(), token).status_code == 401
        monkeypatch.setattr(link, "LINK_MINUTES", 0)
        assert sign_in(served.client(), links.offer()).status_code == 401


def test_anyone_may_rename_themselves_and_change_nothing_else(served):
    client = served.person().client
    assert client.patch(ME, json={"name": " Jane\n Major "}).json()["name"] == "Jane Major"
    assert client.patch(ME, json={"name": " "}).status_code == 422
    assert client.patch(ME, json={"name": "Jane", "role": "admin"}).status_code == 422
    assert client.get(ME).json()["name"] == "Jane Major"
