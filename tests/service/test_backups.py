"""Backup and restore, on both kinds of store and between them."""

import base64
import shutil

import pytest
from typer.testing import CliRunner

from tests.support import backends
from tests.support import stored_matter as sample
from tests.support.serving import serving
from veridict.cli.app import app
from veridict.errors import InputError
from veridict.service.backups import back_up, restore
from veridict.service.matters import create_matter, delete_matter
from veridict.service.opening import open_service
from veridict.service.settings import ServiceSettings
from veridict.service.uploads.receiving import add_upload, request_analysis
from veridict.store.errors import BrokenSeal, Damaged
from veridict.store.schema import metadata

KEY = backends.new_master_key()
KINDS = ["laptop", "cluster"]


def new_settings(kind):
    return backends.settings_for(kind) | {"master_key": KEY}


def new_target(kind, tmp_path):
    return ServiceSettings(data=tmp_path / "restored", **new_settings(kind))


def contents(service):
    """Every row but those about backups, and every blob."""
    with service.engine.connect() as connection:
        rows = {
            name: {
                repr(row)
                for row in connection.execute(table.select())
                if getattr(row, "action", None) not in ("back_up", "restore")
            }
            for name, table in metadata.tables.items()
        }
    blobs = service.store.blobs
    return rows, {each.key: blobs.get(each.key) for each in blobs.under("")}


@pytest.fixture(scope="module", params=KINDS)
def source(request, tmp_path_factory):
    """A server in use, a user of it, their matter, and a backup."""
    home = tmp_path_factory.mktemp("source")
    with serving(home / "data", **new_settings(request.param)) as served:
        user = served.person()
        permit = create_matter(served.service, user.principal, "Project Heron")
        sample.filled(permit.matter)
        add_upload(permit, "late.txt", b"Still waiting.")
        request_analysis(permit)
        user.client.get("/api/v1/matters").raise_for_status()
        back_up(served.service, home / "backup")
        yield served.service, user, permit.matter.id, home / "backup"


@pytest.mark.parametrize("kind", KINDS)
def test_a_restored_server_has_everything_and_goes_on(source, kind, tmp_path):
    service, user, matter_id, backup = source
    settings = new_settings(kind)
    restore(ServiceSettings(data=tmp_path, **settings), backup)
    with serving(tmp_path, **settings) as served:
        (rows, blobs), (rows_before, blobs_before) = contents(served.service), contents(service)
        assert blobs == blobs_before
        if served.service.settings.clustered == service.settings.clustered:
            assert rows == rows_before
        for name in ("audit_log", "register", "jobs"):  # Others give times as their driver does.
            assert rows[name] == rows_before[name] != set()
        sample.assert_holds_the_sample(served.service.store.matter(matter_id))
        client, address = served.client(user.key), f"/api/v1/matters/{matter_id}"
        assert client.get(address).json()["name"] == "Project Heron"
        client.post(f"{address}/uploads", files={"files": ("new.txt", b"New.")}).raise_for_status()


def test_a_backup_holds_neither_the_master_key_nor_any_text(source):
    held = b"".join(path.read_bytes() for path in source[-1].rglob("*") if path.is_file())
    key = base64.b64decode(KEY)
    secrets = [key, KEY.encode(), key.hex().encode(), b"Heron", b"Zanzibar", b"Still waiting"]
    assert [secret for secret in secrets if secret in held] == []


def test_a_store_in_use_is_neither_restored_into_nor_changed(source):
    service, _, _, backup = source
    before = contents(service)
    with pytest.raises(InputError, match="already keeps its data"):
        restore(service.settings, backup)
    if service.settings.clustered:
        for name, value in backends.cluster().settings.items():
            if name in ("database_url", "s3_bucket"):
                half_new = ServiceSettings(**service.settings.model_dump() | {name: value})
                with pytest.raises(InputError, match="already keeps its data"):
                    restore(half_new, backup)
    else:
        with pytest.raises(InputError, match="in the data folder"):
            back_up(service, service.settings.data / "inside")
    for folder in (backup, backup / "backup.json"):
        with pytest.raises(InputError, match="in use"):
            back_up(service, folder)
    assert contents(service) == before


def test_a_restore_that_fails_can_be_run_again(source, tmp_path):
    service, _, matter_id, backup = source
    target = new_target("cluster" if service.settings.clustered else "laptop", tmp_path)
    copy = shutil.copytree(backup, tmp_path / "copy")
    for name in (f"blobs/{matter_id}/{sample.ID}/outline", "firm.jsonl", "backup.json"):
        (copy / name).write_bytes((backup / name).read_bytes()[:-1])
        with pytest.raises(Damaged, match=name):
            restore(target, copy)
    (copy / "backup.json").unlink()
    with pytest.raises(InputError, match="never finished"):
        restore(target, copy)
    rotated = target.model_dump() | {"master_key": backends.new_master_key()}
    with pytest.raises(BrokenSeal, match="another master key"):
        restore(ServiceSettings(**rotated), backup)
    restored = restore(ServiceSettings(**rotated | {"previous_master_keys": KEY}), backup)
    assert list(restored.matters) == [matter_id]


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_removed_during_a_backup_leaves_no_row_without_its_blob(
    kind, tmp_path, monkeypatch
):
    with serving(tmp_path / "data", **new_settings(kind)) as served:
        service, user = served.service, served.person().principal
        emptied, deleted = (create_matter(service, user, name) for name in "ab")
        sample.fill(emptied.matter), sample.fill(deleted.matter)

        def empty():
            emptied.matter.set_room([], [])
            emptied.matter.forget_removed()

        changes = {emptied.matter.id: empty, deleted.matter.id: lambda: delete_matter(deleted)}
        under = service.store.blobs.under

        def under_and_then_change(prefix):
            listing = list(under(prefix))
            changes.pop(prefix, lambda: None)()
            return listing

        monkeypatch.setattr(service.store.blobs, "under", under_and_then_change)
        back_up(service, tmp_path / "backup")
    assert not changes
    assert not list((tmp_path / "backup").rglob(f"{deleted.matter.id}*"))
    restore(target := new_target("laptop", tmp_path), tmp_path / "backup")
    with open_service(target) as service:
        (matter,) = service.store.matters()
        assert (matter.id, matter.room(), matter.all_work()) == (emptied.matter.id, [], {})


def test_the_commands_move_a_laptop_once_its_key_is_brought_along(tmp_path):
    def run(command, data):
        return CliRunner().invoke(app, [command, str(tmp_path / "b"), f"--data={tmp_path / data}"])

    with serving(tmp_path / "old") as served:
        create_matter(served.service, served.person().principal, "Project Heron")
    assert "no server keeps its data" in str(run("backup", "mistyped").exception)
    assert run("backup", "old").stdout.startswith("Backed up 1 matter to ")
    assert "master key is missing" in str(run("restore", "new").exception)
    (tmp_path / "new").mkdir()
    shutil.copy(tmp_path / "old" / "master.key", tmp_path / "new")
    assert run("restore", "new").stdout.startswith("Restored 1 matter, from ")
