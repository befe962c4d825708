import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from tests.support.serving import serving
from veridict.server.guards import Caller
from veridict.service.access import auditing
from veridict.store.firm.audit import AuditFilter, AuditLog

LOG = "/api/v1/audit-log"


def open_matter(person):
    return person.client.post("/api/v1/matters", json={"name": "Project Heron"}).json()["id"]


def entries(served):
    return AuditLog(served.service.engine).read(AuditFilter(), 0, 100)[0]


def test_an_entry_says_who_did_what_from_where(served):
    jane, john = served.person(email="jane@firm.example"), served.person()
    matter_id = open_matter(jane)
    served.client(jane.key, "203.0.113.42").put(
        f"/api/v1/matters/{matter_id}/members/{john.id}",
        json={"role": "viewer"},
        headers={"User-Agent": "Mozilla/5.0"},
    )
    opened, added = jane.client.get(f"/api/v1/matters/{matter_id}/audit-log").json()["items"]
    assert opened["action"] == "POST /matters"
    assert added == {
        "id": added["id"],
        "timestamp": added["timestamp"],
        "event_type": "change",
        "action": "PUT /matters/{matter_id}/members/{user_id}",
        "result": "success",
        "status": 200,
        "user_id": jane.id,
        "user_email": "jane@firm.example",
        "key_id": jane.principal.key_id,
        "matter_id": matter_id,
        "contract_id": None,
        "details": {"user_id": john.id, "role": "viewer"},
        "clauses_analyzed": None,
        "ip_address": "203.0.113.42",
        "user_agent": "Mozilla/5.0",
    }


def test_an_owner_filters_and_pages_their_own_matters_log(served):
    jane, john = served.person(), served.person()
    hers, his = open_matter(jane), open_matter(john)
    for client in (served.client(), john.client, jane.client):
        client.get(f"/api/v1/matters/{hers}")

    def read(**params):
        page = jane.client.get(f"/api/v1/matters/{hers}/audit-log", params=params).json()
        return page["items"]

    _, nobody, stranger, owner = read()
    assert [each["status"] for each in (nobody, stranger, owner)] == [401, 404, 200]
    assert read(result="refused") == [nobody, stranger]
    assert read(result="refused", newest_first=True, offset=1, limit=1) == [nobody]
    assert read(user_id=john.id, matter_id=his) == [stranger]
    assert read(since=stranger["timestamp"], until=owner["timestamp"]) == [stranger]


def test_the_log_outlives_the_matter_and_holds_none_of_its_words(served, admin):
    jane = served.person()
    matter_id = open_matter(jane)
    jane.client.get("/api/v1/matters/Heron")
    jane.client.delete(f"/api/v1/matters/{matter_id}/members/Heron?name=Heron")
    jane.client.delete(f"/api/v1/matters/{matter_id}")
    kept = admin.client.get(LOG, params={"matter_id": matter_id}).json()["items"]
    assert [entry["status"] for entry in kept if entry["status"]] == [201, 404, 204]
    assert "Heron" not in admin.client.get(LOG, params={"user_id": jane.id}).text


def test_the_database_refuses_to_rewrite_the_log(served):
    engine = served.service.engine
    auditing.record(served.service, "something")
    replacing = {
        "sqlite": "INSERT OR REPLACE INTO audit_log SELECT * FROM audit_log",
        "postgresql": "TRUNCATE audit_log",
    }[engine.dialect.name]
    for statement in ("UPDATE audit_log SET result = 'x'", "DELETE FROM audit_log", replacing):
        with pytest.raises(sa.exc.DBAPIError, match="append-only"), engine.begin() as connection:
            connection.execute(sa.text(statement))


def test_a_new_route_is_audited_even_when_it_breaks(tmp_path):
    with serving(tmp_path) as served:

        @served.app.get("/api/v1/broken")
        def broken(caller: Caller):
            raise RuntimeError

        jane = served.person()
        client = TestClient(served.app, "http://127.0.0.1", raise_server_exceptions=False)
        client.get("/api/v1/broken", headers=jane.client.headers)
        [entry] = entries(served)
        assert (entry.action, entry.result, entry.user_id) == ("GET /broken", "failed", jane.id)


def test_nobody_is_served_for_long_while_the_log_cannot_be_written(tmp_path, monkeypatch):
    monkeypatch.setattr(auditing, "MAX_BACKLOG", 2)
    with serving(tmp_path) as served:
        jane = served.person()

        def after(statement, calls):
            with served.service.engine.begin() as connection:
                connection.execute(sa.text(statement))
            return [jane.client.get("/api/v1/me").status_code for _ in range(calls)]

        assert after("ALTER TABLE audit_log RENAME TO away", 3) == [200, 200, 503]
        assert after("ALTER TABLE away RENAME TO audit_log", 2) == [503, 200]
        assert [entry.status for entry in entries(served)] == [200, 200, 503, 200]
