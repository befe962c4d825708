from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from tests.support.serving import serving
from veridict.cli.app import app
from veridict.service.access import keys
from veridict.service.access.first_key import ensure_first_key
from veridict.store.firm.api_keys import ApiKey, ApiKeys, api_keys
from veridict.store.firm.moments import now
from veridict.store.firm.users import FirmRole, LastAdmin, Users

ME, USERS, KEYS = "/api/v1/me", "/api/v1/users", "/api/v1/keys"


def issue(person, **body):
    return person.client.post(KEYS, json={"label": "Nightly import", **body})


def test_an_administrator_registers_a_program_and_gives_it_a_key(served, admin):
    user = admin.client.post(USERS, json={"name": " DMS\tsync ", "email": "DMS@Firm.example"})
    key = issue(admin, user_id=user.json()["id"], requests_per_minute=90, max_upload_mb=7).json()
    assert served.client(key["key"]).get(ME).json() == {
        "id": user.json()["id"],
        "name": "DMS sync",
        "email": "dms@firm.example",
        "role": "user",
        "key_id": key["id"],
        "requests_per_minute": 90,
        "max_upload_mb": 7,
    }
    assert key["issued_by"] == admin.id
    again = admin.client.post(USERS, json={"name": "Other", "email": "dms@firm.example"})
    assert again.status_code == 409


def test_a_key_is_shown_once_and_stored_only_as_a_hash(served):
    jane = served.person()
    key = issue(jane).json()
    assert key["last_used_at"] is None
    assert served.client().get(ME, headers={"X-API-Key": key["key"]}).status_code == 200
    listed = jane.client.get(KEYS)
    assert key["key"] not in listed.text
    assert listed.json()["items"][-1]["last_used_at"] is not None
    with served.service.engine.connect() as connection:
        assert key["key"][3:] not in str(connection.execute(sa.select(api_keys)).all())


def test_only_its_holder_or_an_administrator_revokes_a_key(served, admin):
    jane, john = served.person(), served.person()
    for revoker in (jane, admin):
        key = issue(jane).json()
        assert john.client.delete(f"{KEYS}/{key['id']}").status_code == 404
        assert served.client(key["key"]).get(ME).status_code == 200
        assert revoker.client.delete(f"{KEYS}/{key['id']}").status_code == 204
        refused = served.client(key["key"]).get(ME)
        assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_an_expired_key_is_refused(served):
    key = ApiKey(served.person().id, expires_at=now() - timedelta(seconds=1))
    assert served.client(ApiKeys(served.service.engine).add(key)).get(ME).status_code == 401


@pytest.mark.parametrize("expiry", ["2020-01-01T00:00:00Z", "9999-12-31T23:59:59-12:00", "soon"])
def test_an_impossible_expiry_is_refused(served, expiry):
    assert issue(served.person(), expires_at=expiry).status_code == 422


def test_a_key_cannot_make_one_that_escapes_its_limits(served, admin):
    jane, expiry = served.person(), (now() + timedelta(1)).isoformat()
    terms = {"requests_per_minute": 50, "max_upload_mb": 1, "expires_at": expiry}
    parent = issue(admin, user_id=jane.id, **terms).json()
    client = served.client(parent["key"])
    child = client.post(KEYS, json={"label": "x", "expires_at": "2999-01-01"}).json()
    assert [child[name] for name in terms] == [parent[name] for name in terms]
    assert issue(jane, requests_per_minute=99).status_code == 403
    assert issue(jane, user_id=admin.id).status_code == 403
    assert jane.client.get(KEYS, params={"user_id": admin.id}).status_code == 403


def test_a_user_has_only_so_many_keys(served, monkeypatch):
    monkeypatch.setattr(keys, "MAX_LIVE_KEYS", 2)
    jane = served.person()
    assert [issue(jane).status_code for _ in range(2)] == [201, 409]


def test_a_disabled_user_is_shut_out_and_leaves_the_directory(served, admin):
    zoe = served.person("Zoë Miles", email="zq@firm.example")

    def found():
        return admin.client.get("/api/v1/colleagues", params={"q": "ZOË"}).json()["items"]

    assert found() == [{"id": zoe.id, "name": "Zoë Miles", "email": "zq@firm.example"}]
    admin.client.patch(f"{USERS}/{zoe.id}", json={"disabled": True})
    assert (zoe.client.get(ME).status_code, found()) == (401, [])
    admin.client.patch(f"{USERS}/{zoe.id}", json={"disabled": False, "email": None})
    assert zoe.client.get(ME).json()["email"] is None


def test_the_last_administrator_stays_even_if_all_step_down_at_once(empty):
    with serving(**empty) as served, ThreadPoolExecutor(6) as pool:
        admins = [served.person(role=FirmRole.ADMIN) for _ in range(6)]
        users = Users(served.service.engine)

        def step_down(admin):
            with suppress(LastAdmin):
                users.change(admin.id, role=FirmRole.USER)

        list(pool.map(step_down, admins))
        [last] = [admin for admin in admins if users.get(admin.id).is_admin]
        for change in ({"role": "user"}, {"disabled": True}):
            assert last.client.patch(f"{USERS}/{last.id}", json=change).status_code == 409


def test_servers_that_start_together_make_one_first_key_which_never_comes_back(empty):
    with serving(**empty) as served, ThreadPoolExecutor(6) as pool:
        [key] = filter(None, pool.map(ensure_first_key, [served.service] * 6))
        client = served.client(key)
        assert client.get(USERS).json()["total"] == 1
        client.delete(f"{KEYS}/{client.get(ME).json()['key_id']}")
    with serving(**empty, admin_key=key) as served:
        assert ensure_first_key(served.service) is None
        assert served.client(key).get(ME).status_code == 401


def test_the_operators_key_may_have_any_form(tmp_path, issuer):
    with serving(tmp_path, admin_key=" clé de.la.firme\n", **issuer.settings) as served:
        assert ensure_first_key(served.service) is None
        headers = {"Authorization": "bearer clé de.la.firme".encode()}
        assert served.client().get(ME, headers=headers).json()["role"] == "admin"


def test_a_lost_key_is_replaced_on_the_command_line(tmp_path):
    with serving(tmp_path) as served:
        lost = served.client(ensure_first_key(served.service)).get(ME).json()
        printed = CliRunner().invoke(app, ["key", "--data", str(tmp_path)]).stdout
        client = served.client(printed.strip())
        assert client.get(ME).json()["id"] == lost["id"]
        assert "issue_recovery_key" in client.get("/api/v1/audit-log").text
    mistyped = CliRunner().invoke(app, ["key", "--data", str(tmp_path / "typo")])
    assert "no server keeps its data here" in str(mistyped.exception)
