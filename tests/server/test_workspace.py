"""`veridict serve` on the workspace of a review."""

import json
import shutil

import pytest

from tests.support import daemons
from tests.support.processes import contract, eventually, make_room, veridict
from tests.support.stored_server import call
from tests.support.uploading import API
from veridict.service.access.first_key import oldest_admin
from veridict.service.access.principals import authenticate
from veridict.service.refusals import NotSignedIn
from veridict.service.settings import ServiceSettings
from veridict.service.workspace import serve_workspace
from veridict.store.firm.api_keys import ApiKeys
from veridict.store.firm.members import Members, Role

NOTE = "Checked with Mary Major."


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """The workspace is the room itself, where anything left about would be taken for a file."""
    room = tmp_path_factory.mktemp("rooms") / "Project Wren"
    make_room(room, {"msa.txt": contract()})
    assert veridict("review", room, "--out", room, "--max-error", "0.05").returncode == 0
    return room


def delivered(room):
    return json.loads((room / "review.json").read_text("utf-8"))


def only_matter(client):
    (matter,) = call(client, "GET", "matters")["items"]
    assert matter["name"] == "Project Wren"
    return f"matters/{matter['id']}"


def families(client, matter):
    return client.get(f"{API}/{matter}/families").json().get("items", ())


def test_the_browser_and_the_command_line_take_turns_on_one_review(room, tmp_path):
    with daemons.server(tmp_path, "--data", room) as server, server.client() as client:
        matter = only_matter(client)
        (family,) = eventually(lambda: families(client, matter))
        assert call(client, "GET", f"{matter}/board")["max_error"] == 0.05
        cell = call(client, "GET", f"{matter}/families/{family['id']}/cells/governing_law")
        seen = {"subject": cell["subject"], "version": cell["version"]}
        call(client, "POST", f"{matter}/decisions", json=seen | {"ruling": "dismiss", "note": NOTE})
        eventually(lambda: not call(client, "GET", f"{matter}/board")["undelivered_decisions"])

        (file,) = call(client, "GET", f"{matter}/files")["items"]
        for refused in (
            client.post(f"{API}/matters", json={"name": "Another"}),
            client.post(f"{API}/contracts/analyze", files={"file": ("a.txt", contract("Ulm AG"))}),
            client.post(f"{API}/{matter}/uploads", files={"files": ("a.txt", contract("Ulm AG"))}),
            client.delete(f"{API}/{matter}/files/{file['id']}"),
            client.patch(f"{API}/{matter}", json={"retention_days": 1}),
            client.delete(f"{API}/{matter}"),
        ):
            assert "shows one workspace" in refused.json()["error"]["message"]
        assert "Another run is using" in veridict("review", room, "--out", room).stderr

    assert "are up to date" in server.output
    assert [entry["note"] for entry in delivered(room)["log"]] == [NOTE]

    make_room(room, {"ulm.txt": contract("Ulm AG")})
    assert veridict("review", room, "--out", room).returncode == 0
    assert [file["path"] for file in delivered(room)["documents"]] == ["msa.txt", "ulm.txt"]
    with daemons.server(tmp_path, "--data", room) as server, server.client() as client:
        assert only_matter(client) == matter
        eventually(lambda: len(families(client, matter)) == 2)
        (decision,) = call(client, "GET", f"{matter}/decisions")["items"]
        assert decision["note"] == NOTE


def test_a_copy_is_opened_by_none_of_its_senders_keys(room, tmp_path):
    told, copy = [], tmp_path / "received"

    def serve(folder):
        return serve_workspace(ServiceSettings(data=folder), told.append)

    with serve(room) as service:
        senders = ApiKeys(service.engine).issue(oldest_admin(service).id)
    with serve(shutil.copytree(room, copy)) as service:
        with pytest.raises(NotSignedIn):
            authenticate(service, senders)
        receivers = told[-1].split()[-1]
        roles = Members(service.engine).matters_of(authenticate(service, receivers).user.id)
        assert list(roles.values()) == [Role.OWNER]
    for folder, key in ((room, senders), (copy.rename(tmp_path / "renamed"), receivers)):
        with serve(folder) as service:
            assert authenticate(service, key).user.is_admin


def test_no_other_command_of_a_server_takes_it_for_its_data_folder(room):
    before = sorted(room.iterdir())

    assert "is a workspace" in veridict("key", "--data", room).stderr
    assert "--no-worker" in veridict("serve", "--data", room, "--port", "0", "--no-worker").stderr
    assert sorted(room.iterdir()) == before
