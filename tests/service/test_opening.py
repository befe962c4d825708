"""Settings to an open store: the master key, its rotation, and a cluster's three services."""

import base64
import select
import shutil
import socket
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from tests.support import backends
from tests.support.stored_matter import assert_holds_the_sample, filled
from veridict.cli.app import app
from veridict.errors import InputError
from veridict.service.master_keys import master_keys, rotate
from veridict.service.opening import open_service
from veridict.service.settings import ServiceSettings
from veridict.store.errors import BrokenSeal, Unreachable
from veridict.store.firm import installation
from veridict.store.keys import MasterKeys

KEY = bytes(range(224, 256))
BASE64 = base64.b64encode(KEY).decode()


@pytest.fixture
def opened(tmp_path):
    return lambda **settings: open_service(ServiceSettings(data=tmp_path / "data", **settings))


@pytest.fixture(params=["laptop", "cluster"])
def settings(request):
    return backends.settings_for(request.param)


@pytest.fixture
def cluster():
    return backends.cluster().settings


def refusal(kind, context):
    with pytest.raises(kind) as raised, context:
        pass
    return str(raised.value)


def test_many_that_start_at_once_agree_on_the_tables_and_the_key(opened, settings):
    def start(_):
        with opened(**settings) as service:
            return service.store.create_matter().id

    with ThreadPoolExecutor(6) as threads:
        made = set(threads.map(start, range(6)))
    with opened(**settings) as service:
        assert {matter.id for matter in service.store.matters()} == made


def test_only_its_owner_can_read_a_laptops_key_and_data(opened, tmp_path):
    with opened():
        modes = {p.name: stat.S_IMODE(p.stat().st_mode) for p in (tmp_path / "data").iterdir()}
    assert modes == {"master.key": 0o600, "store": 0o700}


def test_a_lost_key_is_not_replaced_by_a_new_one(opened, tmp_path):
    with opened():
        (tmp_path / "data" / "master.key").unlink()
    assert "master key is missing" in refusal(InputError, opened())
    assert not (tmp_path / "data" / "master.key").exists()


def test_a_wrong_key_is_refused_at_the_start_even_with_no_matter(opened, settings):
    with opened(**settings):
        pass
    assert "not the one" in refusal(BrokenSeal, opened(**settings | {"master_key": BASE64}))


@pytest.mark.parametrize(
    "saved",
    [
        BASE64.encode(),
        BASE64.rstrip("=").encode(),
        base64.urlsafe_b64encode(KEY),
        KEY.hex().upper().encode(),
        f'"{BASE64}"\r\n\r\n'.encode("utf-8-sig"),
        f"{BASE64}\r\n".encode("utf-16"),
        f"{BASE64}\n{backends.new_master_key()}\n".encode(),
    ],
    ids=range(7),
)
def test_a_key_file_is_read_as_people_save_it(tmp_path, saved):
    (tmp_path / "key").write_bytes(saved)
    keys = master_keys(ServiceSettings(master_key_file=tmp_path / "key"), make=False)
    assert keys.current_id == MasterKeys(KEY).current_id


@pytest.mark.parametrize("key", ["correct horse battery", BASE64[:-4], " ", "é" * 43, "z" * 64])
def test_what_is_no_key_is_refused_and_not_repeated(opened, key):
    assert refusal(InputError, opened(master_key=key)) == (
        "VERIDICT_MASTER_KEY does not hold a master key, which is 32 random bytes in base64 or "
        "hex. `openssl rand -base64 32` makes one."
    )


def test_the_master_key_changes_while_servers_go_on(opened, settings, monkeypatch):
    old, new = backends.new_master_key(), backends.new_master_key()
    ready = settings | {"master_key": old, "previous_master_keys": new}
    changed = settings | {"master_key": new, "previous_master_keys": old}
    finished = settings | {"master_key": new}
    with opened(**ready) as early, opened(**changed) as late:
        first = filled(early.store.create_matter())
        others = [service.store.create_matter() for service in (early, early, late)]
        wrap, allowed = MasterKeys.wrap, iter([True])
        with monkeypatch.context() as patch, pytest.raises(StopIteration):
            patch.setattr(installation, "_BATCH", 1)
            patch.setattr(MasterKeys, "wrap", lambda *given: next(allowed) and wrap(*given))
            rotate(late)
        assert len(early.store.matters()) == len(late.store.matters()) == 1 + len(others)
        assert "rotate-key" in refusal(BrokenSeal, opened(**finished))
        assert (rotate(late), rotate(late)) == (2, 0)
    with opened(**finished) as service:
        assert_holds_the_sample(service.store.matter(first.id))
    refusal(BrokenSeal, opened(**settings | {"master_key": old}))


def test_the_command_rotates_a_laptops_key_file(opened, tmp_path):
    path = tmp_path / "data" / "master.key"
    with opened() as service:
        service.store.create_matter()
    path.write_text(f"{BASE64}\n{path.read_text()}")
    result = CliRunner().invoke(app, ["rotate-key", "--data", str(path.parent)])
    assert result.stdout.startswith("Moved 1 matter to the current master key.")
    path.write_text(BASE64)
    with opened() as service:
        assert len(service.store.matters()) == 1


def test_a_half_configured_cluster_names_what_is_missing(opened, cluster, tmp_path):
    for name in cluster.keys() - {"s3_endpoint"}:
        assert f"VERIDICT_{name.upper()}" in refusal(InputError, opened(**cluster | {name: None}))
    assert not (tmp_path / "data").exists()


def test_a_wrong_address_is_explained_without_its_password(opened, cluster):
    url, closed = cluster["database_url"], backends.free_port()
    mistakes = [
        (InputError, "must be like", "database_url", url.replace("postgresql", "mysql")),
        (InputError, "must be like", "database_url", backends.PASSWORD),
        (Unreachable, "does not exist", "database_url", f"{url}x"),
        (Unreachable, "password", "database_url", url.replace("@", "x@")),
        (Unreachable, "refused", "database_url", f"{url.rpartition(':')[0]}:{closed}/x"),
        (InputError, "must start with", "s3_endpoint", f"{backends.HOST}:{closed}"),
        (Unreachable, "bucket absent", "s3_bucket", "absent"),
    ]
    for kind, words, name, value in mistakes:
        message = refusal(kind, opened(**cluster | {name: value}))
        assert words in message and backends.PASSWORD not in message


def test_a_plain_url_and_a_prefix_in_the_bucket_are_taken(opened, cluster):
    url = cluster["database_url"].replace("postgresql:", "postgres:")
    bucket = f"s3://{cluster['s3_bucket']}/firm/one/"
    with opened(**cluster | {"database_url": url, "s3_bucket": bucket}) as service:
        matter = filled(service.store.create_matter())
        assert_holds_the_sample(matter)
        assert service.store.blobs.children("") == {matter.id}
        service.store.erase(matter.id)
        assert [each.key for each in service.store.blobs.under("")] == ["installation"]


def test_a_database_is_refused_with_a_bucket_that_is_not_its_own(opened, cluster):
    with opened(**cluster) as service:
        service.store.create_matter()
    other = backends.cluster().settings
    for name in ("s3_bucket", "database_url"):
        assert "belong together" in refusal(InputError, opened(**cluster | {name: other[name]}))


def test_a_laptop_that_lost_its_blobs_says_so(opened, tmp_path):
    with opened() as service:
        service.store.create_matter()
    shutil.rmtree(tmp_path / "data" / "store" / "blobs")
    assert "belong together" in refusal(InputError, opened())


def test_the_machines_credentials_are_used_only_if_asked_for(opened, cluster, monkeypatch):
    with socket.create_server((backends.HOST, 0)) as decoy:
        for name in ("METADATA_ENDPOINT", "ENDPOINT", "ENDPOINT_URL", "ENDPOINT_URL_S3"):
            monkeypatch.setenv(f"AWS_{name}", f"http://{backends.HOST}:{decoy.getsockname()[1]}")
        with opened(**cluster) as service:
            assert service.store.matter(service.store.create_matter().id)
        keyless = cluster | {"s3_access_key_id": None, "s3_secret_access_key": None}
        assert "VERIDICT_S3_ACCESS_KEY_ID" in refusal(InputError, opened(**keyless))
        monkeypatch.setenv("AWS_ACCESS_KEY_ID", "dummy-key-id")
        monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "dummy-secret-key")
        refusal(InputError, opened(**keyless))
        with opened(**keyless, s3_machine_credentials=True) as service:
            assert len(service.store.matters()) == 1
        assert select.select([decoy], [], [], 0)[0] == []


def test_the_store_outlives_a_restart_and_its_errors_quote_no_value(opened, cluster):
    with opened(**cluster) as service:
        matter = filled(service.store.create_matter())
        backends.postgres().restart()
        assert_holds_the_sample(service.store.matter(matter.id))
        assert service.store.matter("\0") is None
        with pytest.raises(sa.exc.DBAPIError) as raised, service.engine.connect() as connection:
            connection.execute(sa.text("SELECT absent(:value)"), {"value": "Zanzibar"})
        assert "Zanzibar" not in str(raised.value)
