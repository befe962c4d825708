from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from veridict.service.matters import create_matter
from veridict.store.firm.members import LastOwner, Members, Role


@pytest.fixture
def owner(served):
    return served.person("Olive Major")


@pytest.fixture
def matter_id(served, owner):
    return create_matter(served.service, owner.principal, "Project Heron").matter.id


@pytest.fixture
def members(matter_id):
    return f"/api/v1/matters/{matter_id}/members"


def test_a_member_sees_the_matter_from_being_added_until_being_removed(served, owner, members):
    vic = served.person("Vic Miles")
    for remover in (owner, vic):
        assert vic.client.get(members).status_code == 404
        owner.client.put(f"{members}/{vic.id}", json={"role": "viewer"})
        listed = [(each["name"], each["role"]) for each in vic.client.get(members).json()["items"]]
        assert listed == [("Olive Major", "owner"), ("Vic Miles", "viewer")]
        assert vic.client.delete(f"{members}/{owner.id}").status_code == 403
        assert remover.client.delete(f"{members}/{vic.id}").status_code == 204
    assert owner.client.delete(f"{members}/{vic.id}").status_code == 404


def test_the_last_owner_who_can_sign_in_cannot_leave(served, admin, owner, members):
    heir = served.person()
    owner.client.put(f"{members}/{heir.id}", json={"role": "owner"})
    admin.client.patch(f"/api/v1/users/{heir.id}", json={"disabled": True})
    assert owner.client.delete(f"{members}/{owner.id}").status_code == 409
    assert owner.client.put(f"{members}/{owner.id}", json={"role": "viewer"}).status_code == 409
    admin.client.patch(f"/api/v1/users/{heir.id}", json={"disabled": False})
    assert owner.client.delete(f"{members}/{owner.id}").status_code == 204


def test_one_owner_stays_if_all_leave_at_once(served, owner, matter_id):
    table, others = Members(served.service.engine), [served.person() for _ in range(5)]
    for other in others:
        table.add(matter_id, other.id, Role.OWNER)

    def leave(person):
        with suppress(LastOwner):
            table.put(matter_id, person.id, None)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(leave, [owner, *others]))
    assert len(table.on_matter(matter_id)) == 1


def test_an_administrator_sees_ids_and_may_adopt_only_an_orphan(admin, owner, matter_id, members):
    listed = admin.client.get("/api/v1/admin/matters")
    newest = listed.json()["items"][0]
    assert (newest["id"], newest["owner_ids"]) == (matter_id, [owner.id])
    assert "Heron" not in listed.text

    def adopt():
        path = f"/api/v1/admin/matters/{matter_id}/owner"
        return admin.client.put(path, json={"user_id": admin.id}).status_code

    assert (adopt(), admin.client.get(members).status_code) == (409, 404)
    admin.client.patch(f"/api/v1/users/{owner.id}", json={"disabled": True})
    assert adopt() == 200
    log = admin.client.get(f"/api/v1/matters/{matter_id}/audit-log").json()["items"]
    assert log[-1]["action"] == "PUT /admin/matters/{matter_id}/owner"
    assert log[-1]["details"] == {"user_id": admin.id, "role": "owner"}


def test_an_administrators_hold_stops_the_owner_deleting(admin, owner, matter_id):
    hold, matter = f"/api/v1/admin/matters/{matter_id}/hold", f"/api/v1/matters/{matter_id}"
    assert admin.client.put(hold, json={"legal_hold": True}).json()["expires_at"] is None
    owner.client.patch(matter, json={"legal_hold": False})
    assert owner.client.delete(matter).status_code == 409
    admin.client.put(hold, json={"legal_hold": False})
    assert owner.client.delete(matter).is_success
