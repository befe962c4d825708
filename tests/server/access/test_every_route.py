"""Every route, page and socket that the application has, against ids that exist.

Routes are discovered, and what each must demand is written here, apart from the code. A new one is
held to the defaults in `needs`, and one with a new kind of id fails until `furnish` supplies it.
"""

import random
import re
from dataclasses import dataclass
from uuid import uuid4

import pytest
from fastapi.routing import iter_route_contexts
from starlette.testclient import WebSocketDenialResponse

from tests.support.furnished import LETTER, NAMES, furnish
from tests.support.odd_addresses import odd_addresses
from veridict.server.web.assets import STATIC
from veridict.store.firm.api_keys import ApiKeys
from veridict.store.firm.audit import AuditFilter, AuditLog
from veridict.store.firm.members import Role
from veridict.store.firm.moments import now
from veridict.store.firm.users import FirmRole, Users

API = "/api/v1"
PUBLIC = {"GET /openapi.json", "GET /healthz", "GET /readyz"}
SIGNING_IN = {
    *("GET /", "GET /sign-in", "GET /sign-in/again", "GET /sign-in/firm", "GET /sign-in/callback"),
    *("POST /session", "DELETE /session"),
}
"""Open to all, and tested with the sessions that they make."""
FOR_ANY_USER = {
    *("GET /me", "GET /me/webhook-secret", "GET /colleagues", "POST /contracts/analyze"),
    *("GET /keys", "POST /keys", "DELETE /keys/{key_id}", "GET /matters", "POST /matters"),
    *("PATCH /me", "GET /account"),
}
FOR_OWNERS = {
    "PATCH /matters/{matter_id}",
    "DELETE /matters/{matter_id}",
    "PUT /matters/{matter_id}/members/{user_id}",
    "DELETE /matters/{matter_id}/members/{user_id}",
    "GET /matters/{matter_id}/audit-log",
    "DELETE /matters/{matter_id}/questions/{question_id}",  # Since it is a colleague's.
    "DELETE /matters/{matter_id}/discussion/comments/{comment_id}",  # Likewise.
    "GET /matters/{matter_id}/settings/log",
}
FOR_REVIEWERS = {
    "GET /matters/{matter_id}/drafts/{draft_id}/files/{name}",  # The review note.
    "GET /matters/{matter_id}/documents/{document_id}/provisions/{provision}",
}
UNFURNISHED = {
    "GET /analysis/{analysis_id}/webhook": "This analysis has no webhook.",
    "GET /me/webhook-secret": "This server sends no webhooks.",
    "GET /matters/{matter_id}/documents/{document_id}/markup/{name}": "The contract has no such",
    "DELETE /matters/{matter_id}/deal/files/{kind}": "The deal has no such file.",
    "GET /matters/{matter_id}/documents/{document_id}/pages/{page}": "The document has no such",
    "GET /matters/{matter_id}/documents/{document_id}/pages/{page}/picture": "The document has no",
}
"""What a member is told here, which a stranger is not."""

BODIES = {
    "PUT /matters/{matter_id}/members/{user_id}": {"role": "viewer"},
    "PUT /matters/{matter_id}/sample/checks/{check_id}": {"right": True},
}
_SUBJECT = "topic=in_force&family_id={family_id}&key={provision}"
QUERIES = {
    "GET /matters/{matter_id}/discussion": _SUBJECT,
    "GET /matters/{matter_id}/panel": _SUBJECT,
    "GET /matters/{matter_id}/documents/{document_id}/text": "start=0&end=10",
    "GET /matters/{matter_id}/documents/{document_id}/matches": "q=law",
}


@dataclass(frozen=True)
class Door:
    method: str
    path: str

    def __str__(self):
        return f"{self.method} {self.path.removeprefix(API)}"

    @property
    def url(self):
        return f"{self.path}?{QUERIES[str(self)]}" if str(self) in QUERIES else self.path

    @property
    def parameters(self):
        return re.findall(r"{(\w+)}", self.url)

    @property
    def needs(self):
        """A role on the matter, a role in the firm, or None for nothing at all."""
        if str(self) in PUBLIC:
            return None
        if not self.path.removeprefix(API).startswith(("/matters/", "/analysis/")):
            return FirmRole.USER if str(self) in FOR_ANY_USER else FirmRole.ADMIN
        if str(self) in FOR_OWNERS:
            return Role.OWNER
        return Role.VIEWER if self.reads and str(self) not in FOR_REVIEWERS else Role.REVIEWER

    @property
    def reads(self):
        return self.method in ("GET", "SOCKET")

    def knock(self, client, ids):
        """The status, and what was said with it."""
        url = self.url.format(**ids, name=NAMES.get(self.path.split("/")[-2]))
        if self.method != "SOCKET":
            body = None if self.method in ("GET", "DELETE") else BODIES.get(str(self), {})
            answer = client.request(self.method, url, json=body)
            return answer.status_code, answer.is_error and answer.json()["error"]["message"]
        try:
            with client.websocket_connect(f"ws://127.0.0.1{url}") as socket:
                return 101, socket.receive_json()
        except WebSocketDenialResponse as denial:
            return denial.status_code, denial.json()["error"]["message"]


def doors_of(app):
    doors = [
        Door(method, route.path)
        for route in iter_route_contexts(app.routes)
        for method in sorted(route.methods or ["SOCKET"])
        if method != "HEAD" and route.path != STATIC
    ]
    return [door for door in doors if str(door) not in SIGNING_IN]


class Firm:
    def __init__(self, served):
        self.served = served
        self.doors = doors_of(served.app)
        self.guarded = [door for door in self.doors if door.needs]
        self.walled = [door for door in self.doors if isinstance(door.needs, Role)]
        self.owner, self.ids = furnish(served, "pellwick.txt")
        self.rival, self.rivals_ids = furnish(served, "tarnwick.txt")
        self.admin = served.person("Ada Stiles", FirmRole.ADMIN)

    def statuses(self, doors, client):
        return {str(door): door.knock(client, self.ids)[0] for door in doors}


@pytest.fixture(scope="module")
def firm(served):
    return Firm(served)


def all_are(status, statuses):
    assert statuses
    assert {door: got for door, got in statuses.items() if got != status} == {}


def test_what_is_named_here_exists(firm):
    found = set(map(str, firm.doors))
    assert PUBLIC | FOR_ANY_USER | FOR_OWNERS | set(BODIES) <= found
    assert "SOCKET /analysis/{analysis_id}/events" in found


def test_no_credentials_are_refused_and_each_refusal_is_audited(firm):
    since = now()
    all_are(401, firm.statuses(firm.guarded, firm.served.client()))
    entries, _ = AuditLog(firm.served.service.engine).read(AuditFilter(since=since), 0, 500)
    in_api = [str(door) for door in firm.guarded if door.path.startswith(API)]
    assert [entry.action for entry in entries if entry.result == "refused"] == in_api


def test_an_analysis_is_audited_from_its_upload_to_its_socket(firm):
    Door("SOCKET", f"{API}/analysis/{{analysis_id}}/events").knock(
        firm.owner.person.client, firm.ids
    )
    log = firm.owner.items("audit-log", contract_id=firm.ids["analysis_id"], result="success")
    assert [(entry["action"], entry["status"]) for entry in log] == [
        ("POST /contracts/analyze", 200),
        ("analyzed_contract", None),
        ("SOCKET /analysis/{analysis_id}/events", 101),
    ]
    assert log[1]["clauses_analyzed"] > 0


def test_a_revoked_key_is_refused(firm):
    key = firm.owner.person.client.post(f"{API}/keys", json={"label": "Soon revoked"}).json()
    client = firm.served.client(key["key"])
    assert client.get(f"{API}/matters/{firm.ids['matter_id']}").status_code == 200
    ApiKeys(firm.served.service.engine).revoke(key["id"])
    all_are(401, firm.statuses(firm.guarded, client))


def test_an_expired_token_is_refused(firm, issuer):
    subject, email = uuid4().hex, f"{uuid4().hex}@firm.example"
    Users(firm.served.service.engine).change(firm.owner.person.id, email=email)
    fresh = firm.served.client(issuer.token(subject, email=email, email_verified=True))
    assert fresh.get(f"{API}/matters/{firm.ids['matter_id']}").status_code == 200
    all_are(401, firm.statuses(firm.guarded, firm.served.client(issuer.token(subject, lasts=-99))))


def test_another_matters_member_cannot_tell_it_from_one_that_never_was(firm):
    client = firm.rival.person.client
    unreal = firm.ids | {"matter_id": uuid4().hex, "analysis_id": uuid4().hex}
    for door in firm.walled:
        answer = door.knock(client, firm.ids)
        assert answer[0] == 404, door
        assert answer == door.knock(client, unreal), door


def test_an_administrator_is_behind_the_wall_too(firm):
    all_are(404, firm.statuses(firm.walled, firm.admin.client))


def test_ones_own_matter_does_not_open_the_things_in_another(firm):
    # Some ids, such as a column's, count from one in each matter.
    theirs = {
        name: value
        for name, value in firm.ids.items()
        if value != firm.rivals_ids[name] and name not in ("matter_id", "analysis_id")
    }
    statuses = {}
    for door in firm.walled:
        if str(door) != "PUT /matters/{matter_id}/members/{user_id}":  # Anyone may be invited.
            names = [name for name in door.parameters if name in theirs]
            for swapped in {*((name,) for name in names), tuple(names)} - {()}:
                ids = firm.rivals_ids | {name: theirs[name] for name in swapped}
                statuses[f"{door} {swapped}"] = door.knock(firm.rival.person.client, ids)[0]
    all_are(404, statuses)


def test_nor_does_an_id_in_a_form_a_body_or_a_query(firm):
    rival, theirs = firm.rival, [firm.ids["document_id"]]
    form = {"data": {"matter_id": firm.ids["matter_id"]}, "files": {"file": ("a.txt", "Terms.")}}
    assert rival.person.client.post(f"{API}/contracts/analyze", **form).status_code == 404
    cell = f"families/{firm.rivals_ids['family_id']}/cells/governing_law"
    rival.get(cell, 404, document_id=theirs[0])
    rival.call("POST", "questions", 422, json={"question": "Which law?", "documents": theirs})
    rival.call("POST", "drafts", 422, json=LETTER | {"documents": theirs})
    rival.get("queue", 404, family_id=firm.ids["family_id"])


def test_too_low_a_role_is_refused(firm):
    for role in (Role.VIEWER, Role.REVIEWER):
        above = [door for door in firm.walled if not role.covers(door.needs)]
        all_are(403, firm.statuses(above, firm.owner.colleague("Junior", role).person.client))
    administrative = [door for door in firm.doors if door.needs is FirmRole.ADMIN]
    all_are(403, firm.statuses(administrative, firm.owner.person.client))


def test_no_odd_address_breaks_a_page(firm):
    """Pages are not in the schema, so Schemathesis does not reach them."""
    chance, statuses = random.Random(9), {}
    for addresses in odd_addresses(firm.served.app, firm.ids, QUERIES):
        for address in chance.sample(addresses, min(2, len(addresses))):
            caller = firm.admin if address.startswith("/admin") else firm.owner.person
            statuses[address] = caller.client.get(
                address, headers={"Accept": "text/html"}
            ).status_code
    assert {address: status for address, status in statuses.items() if status >= 500} == {}
    assert {200, 404, 422} <= set(statuses.values())


def test_the_lowest_role_that_suffices_is_let_in(firm):
    """Last, since it ends by deleting everything: the parts first, and then the whole."""
    clients = {role: firm.owner.colleague("Member", role).person.client for role in Role}
    clients |= {
        None: firm.served.client(),
        FirmRole.USER: firm.owner.person.client,
        FirmRole.ADMIN: firm.admin.client,
    }
    reading = [door for door in firm.doors if door.reads]
    deleting = [door for door in firm.doors if door.method == "DELETE"]
    changing = [door for door in firm.doors if door not in (*reading, *deleting)]
    deleting.sort(key=lambda door: (door.path == f"{API}/matters/{{matter_id}}", -len(door.path)))
    refused = {}
    for door in (*reading, *changing, *deleting):
        status, message = door.knock(clients[door.needs], firm.ids)
        # A change may be turned down for its empty body, or for the state that things are in.
        turned_down = not door.reads and status in (409, 422)
        if status == 404 and str(door) in UNFURNISHED:
            assert message.startswith(UNFURNISHED[str(door)])
        elif not (status < 300 or turned_down):
            refused[str(door)] = status, message
    assert refused == {}
