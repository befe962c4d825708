"""A workspace from each release can be served and reviewed again, and keeps its decisions."""

import json
import shutil

import pytest

from tests.support.processes import veridict
from tests.support.serving import Served
from tests.support.stored_server import call
from tests.support.stored_workspace import FROZEN, NOTE
from tests.support.working import finish
from veridict.server.app import create_app
from veridict.service.access.first_key import recovery_key
from veridict.service.settings import ServiceSettings
from veridict.service.workspace import serve_workspace


@pytest.mark.parametrize("frozen", sorted(FROZEN.iterdir()), ids=lambda path: path.stem)
def test_it_is_served_and_reviewed_again(tmp_path, frozen):
    shutil.unpack_archive(frozen, tmp_path)
    with serve_workspace(ServiceSettings(data=tmp_path), print) as service:
        finish(service)
        client = Served(service, create_app(service)).client(recovery_key(service)[1])
        (matter,) = call(client, "GET", "matters")["items"]
        (family,) = call(client, "GET", f"matters/{matter['id']}/families")["items"]
        cell = f"matters/{matter['id']}/families/{family['id']}/cells/governing_law"
        assert family["action"]["action"] == "consent"
        assert call(client, "GET", cell)["mark"]["note"] == NOTE

    assert veridict("review", tmp_path, "--out", tmp_path).returncode == 0
    review = json.loads((tmp_path / "review.json").read_bytes())
    assert [file["path"] for file in review["documents"]] == ["msa.txt"]
    assert [entry["note"] for entry in review["log"]] == [NOTE]
