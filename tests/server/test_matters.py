"""Matters, their retention and their deletion, on a laptop and on a cluster."""

from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

from tests.support import backends
from tests.support import stored_matter as sample
from tests.support.serving import serving
from veridict.service.opening import open_service
from veridict.service.retention import sweep
from veridict.service.work.requests import request_job
from veridict.store.errors import BrokenSeal, Unreachable
from veridict.store.firm.jobs import Jobs, Kind
from veridict.store.firm.members import Members, Role
from veridict.store.firm.register import Register, register
from veridict.store.firm.users import FirmRole
from veridict.store.keys import share_place
from veridict.store.schema import metadata
from veridict.store.tables import deletions, matters

MATTERS = "/api/v1/matters"


@pytest.fixture(scope="module", params=["laptop", "cluster"])
def served(request, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), **backends.settings_for(request.param)) as served:
        yield served


@pytest.fixture
def owner(served):
    return served.person()


@pytest.fixture
def matter(served, owner):
    made = owner.client.post(MATTERS, json={"name": "Project Heron"}).json()
    return served.service.store.matter(made["id"])


def url(matter):
    return f"{MATTERS}/{matter.id}"


def in_days(days):
    return datetime.now(UTC) + timedelta(days)


def days_left(answer):
    return round((datetime.fromisoformat(answer.json()["expires_at"]) - in_days(0)) / timedelta(1))


def execute(served, statement):
    with served.service.engine.begin() as connection:
        result = connection.execute(statement)
        return result.all() if result.returns_rows else None


def set_days_left(served, matter, days):
    entry = register.update().where(register.c.matter_id == matter.id)
    execute(served, entry.values(expires_at=in_days(days)))


def traces(served, matter):
    """The tables that name it, and whether it has blobs."""
    tables = metadata.tables.items()
    found = {name for name, table in tables if matter.id in str(execute(served, table.select()))}
    return found | {"blobs" for _ in served.service.store.blobs.under(matter.id)}


def actions(served, matter):
    log = metadata.tables["audit_log"]
    return {row.action for row in execute(served, log.select().where(log.c.matter_id == matter.id))}


def test_a_matter_is_opened_renamed_and_kept_for_ninety_days_unless_told(owner):
    made = owner.client.post(MATTERS, json={"name": " Projekt\x1b\u202e Möwe\n"})
    expected = {"name": "Projekt Möwe", "role": "owner", "retention_days": 90, "legal_hold": False}
    assert (made.status_code, days_left(made)) == (201, 90)
    assert made.json().items() >= expected.items()
    address = f"{MATTERS}/{made.json()['id']}"
    assert owner.client.patch(address, json={}).json() == made.json()
    changed = owner.client.patch(address, json={"name": "Heron", "retention_days": 7})
    assert (changed.json()["name"], days_left(changed)) == ("Heron", 7)
    assert owner.client.get(address).json() == changed.json()


def test_a_wrong_request_changes_nothing(owner, matter):
    before = owner.client.get(MATTERS).json()
    days = [{"name": "Egret", "retention_days": each} for each in (0, -1, 10**12, True, 1.5)]
    for body in [{"name": " \t"}, {"name": "x" * 201}, {"name": "Egret", "retention": 5}, *days]:
        assert owner.client.post(MATTERS, json=body).status_code == 422
        assert owner.client.patch(url(matter), json=body | {"legal_hold": True}).status_code == 422
    assert owner.client.get(MATTERS).json() == before


def test_the_list_has_only_the_callers_matters_newest_first(served, matter):
    client = served.person().client
    for name in "abc":
        client.post(MATTERS, json={"name": name})
    pages = [client.get(MATTERS, params={"offset": n, "limit": 2}).json() for n in (0, 2)]
    assert [[each["name"] for each in page["items"]] for page in pages] == [["c", "b"], ["a"]]
    assert [(page["total"], page["next_offset"]) for page in pages] == [(3, 2), (3, None)]


def test_only_an_owner_changes_or_deletes(served, matter):
    reviewer = served.person()
    Members(served.service.engine).add(matter.id, reviewer.id, Role.REVIEWER)
    assert reviewer.client.get(url(matter)).json()["role"] == "reviewer"
    assert reviewer.client.patch(url(matter), json={"name": "x"}).status_code == 403
    assert reviewer.client.delete(url(matter)).status_code == 403


def test_a_matter_expires_and_the_log_says_so(served, owner, matter):
    set_days_left(served, matter, 0.01)
    sweep(served.service)
    assert owner.client.get(url(matter)).status_code == 200
    set_days_left(served, matter, -0.01)
    sweep(served.service)
    assert traces(served, matter) == {"audit_log", "deletions"}
    assert "expire_matter" in actions(served, matter)


def test_work_on_a_matter_starts_its_period_again_and_reading_does_not(served, owner, matter):
    set_days_left(served, matter, -1)
    assert days_left(owner.client.get(url(matter))) == -1
    request_job(served.service, matter.id, Kind.REFRESH, owner.id)
    assert days_left(owner.client.get(url(matter))) == 90
    # As for a sweep that had already listed it.
    assert not Register(served.service.engine).condemn(matter.id, if_expired_at=in_days(0))


def test_a_hold_stops_deletion_and_expiry_and_lifting_it_starts_the_period(served, owner, matter):
    assert owner.client.patch(url(matter), json={"legal_hold": True}).json()["expires_at"] is None
    set_days_left(served, matter, -1)
    sweep(served.service)
    refused = owner.client.delete(url(matter))
    assert (refused.status_code, "legal hold" in refused.text) == (409, True)
    assert days_left(owner.client.patch(url(matter), json={"legal_hold": False})) == 90
    assert owner.client.delete(url(matter)).status_code == 204


def test_an_owner_cannot_lift_an_administrators_hold(served, owner, matter):
    admin = served.person(role=FirmRole.ADMIN).client
    hold = f"/api/v1/admin/matters/{matter.id}/hold"
    admin.put(hold, json={"legal_hold": True}).raise_for_status()
    assert owner.client.patch(url(matter), json={"legal_hold": True}).status_code == 200
    assert owner.client.patch(url(matter), json={"legal_hold": False}).status_code == 403
    assert owner.client.delete(url(matter)).status_code == 409
    admin.put(hold, json={"legal_hold": False}).raise_for_status()
    assert owner.client.delete(url(matter)).status_code == 204


def test_deletion_ends_jobs_and_leaves_only_the_audit_log(served, owner, matter):
    service = served.service
    sample.filled(matter)
    neighbour = sample.filled(service.store.create_matter())
    job = request_job(service, matter.id, Kind.ANALYSIS, owner.id)
    with open_service(service.settings) as other_process:
        assert other_process.store.matter(matter.id)
        assert owner.client.delete(url(matter)).status_code == 204
        assert other_process.store.matter(matter.id) is None
    assert owner.client.delete(url(matter)).status_code == 404
    assert Jobs(service.engine).get(job.id) is None
    assert traces(served, matter) == {"audit_log", "deletions"}
    assert actions(served, matter) >= {"POST /matters", "DELETE /matters/{matter_id}"}
    sample.assert_holds_the_sample(neighbour)


def test_the_master_key_and_a_row_dug_out_of_the_database_open_nothing(served, owner, matter):
    (row,) = execute(served, matters.select().where(matters.c.id == matter.id))
    owner.client.delete(url(matter))
    execute(served, deletions.delete().where(deletions.c.matter_id == matter.id))
    execute(served, matters.insert().values(row._asdict()))
    with pytest.raises(BrokenSeal, match="destroyed"):
        served.service.store.matter(matter.id)


def test_what_a_worker_writes_after_the_deletion_is_swept_away(served, owner, matter):
    owner.client.delete(url(matter))
    with pytest.raises(sa.exc.IntegrityError):
        sample.fill(matter)
    assert traces(served, matter) == {"audit_log", "deletions", "blobs"}
    for _ in range(2):
        sweep(served.service, at=in_days(1.1))
    assert traces(served, matter) == {"audit_log"}


@pytest.mark.parametrize(("step", "status"), [("shred", 503), ("delete", 204)])
def test_a_deletion_that_was_cut_short_is_finished(
    served, owner, matter, monkeypatch, step, status
):
    def fail(key):
        raise Unreachable("The bucket is down.")

    blobs = served.service.store.blobs
    sample.fill(matter)
    with monkeypatch.context() as patch:
        patch.setattr(blobs, step, fail)
        assert owner.client.delete(url(matter)).status_code == status
        sweep(served.service, at=in_days(2))
    assert blobs.has(share_place(matter.id)) is (status == 503)
    assert owner.client.get(url(matter)).status_code == 404
    assert owner.client.get(MATTERS).json()["total"] == 0
    sweep(served.service)
    assert traces(served, matter) == {"audit_log", "deletions"}
