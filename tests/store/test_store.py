import sqlite3
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from tests.support import backends
from tests.support import stored_matter as sample
from tests.support.stored_matter import assert_holds_the_sample, filled
from veridict.service.opening import open_service
from veridict.service.settings import ServiceSettings
from veridict.store import database
from veridict.store.errors import BrokenSeal, Damaged, FromNewerRelease
from veridict.store.memos import Memo
from veridict.store.schema import metadata
from veridict.store.shape import Shape
from veridict.store.store import Store

KEYS = {"plain": None, "sealed": sample.MASTER_KEY}
SECRETS = (
    "shall not assign",
    "Zanzibar",
    "Heliotrope",
    "gazebo",
    "Marzipan",
    "Quillon",
    "Supplier",
)
MIGRATIONS = ScriptDirectory(str(Path(database.__file__).with_name("migrations")))


def execute(folder, sql):
    with closing(sqlite3.connect(folder / "store.db")) as connection, connection:
        return connection.execute(sql).fetchall()


def secrets_on_disk(folder):
    contents = [str(path).encode() for path in folder.rglob("*")]
    for path in filter(Path.is_file, folder.rglob("*")):
        contents.append(path.read_bytes())
        with suppress(zlib.error):
            contents.append(zlib.decompress(contents[-1]))
    return {word for word in SECRETS if any(word.encode() in data for data in contents)}


def query(store, sql):
    with store.engine.begin() as connection:
        result = connection.exec_driver_sql(sql)
        return result.all() if result.returns_rows else None


@pytest.fixture(params=["laptop", "cluster"])
def store(request, tmp_path):
    settings = ServiceSettings(data=tmp_path, **backends.settings_for(request.param))
    with open_service(settings) as service:
        yield service.store


@pytest.fixture
def sealed(store):
    return filled(store.only_matter())


@pytest.fixture(params=["sqlite", "postgresql"])
def new_engine(request, tmp_path):
    """Makes engines for one empty database."""
    if request.param == "sqlite":
        return lambda: database.sqlite_engine(tmp_path / "store.db")
    url = backends.postgres().new_database()
    return lambda: database.postgres_engine(url)


@pytest.mark.parametrize("kind", KEYS)
def test_what_is_stored_comes_back_after_reopening(tmp_path, kind):
    with Store.in_folder(tmp_path, KEYS[kind]) as store:
        filled(store.only_matter())
    with Store.in_folder(tmp_path, KEYS[kind]) as store:
        assert_holds_the_sample(store.only_matter())
    assert execute(tmp_path, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("release", sorted(path.name for path in sample.FROZEN.iterdir()))
@pytest.mark.parametrize("kind", KEYS)
def test_what_an_earlier_release_stored_still_opens(tmp_path, release, kind):
    with zipfile.ZipFile(sample.FROZEN / release / f"{kind}.zip") as frozen:
        frozen.extractall(tmp_path)
    with Store.in_folder(tmp_path, KEYS[kind]) as store:
        assert_holds_the_sample(store.only_matter())


@pytest.mark.parametrize(("kind", "found"), [("plain", set(SECRETS)), ("sealed", set())])
def test_with_a_key_no_text_file_name_or_party_is_on_disk(tmp_path, kind, found):
    with Store.in_folder(tmp_path, KEYS[kind]) as store:
        filled(store.only_matter())
        assert secrets_on_disk(tmp_path) == found  # While the write-ahead log is there too.
    assert secrets_on_disk(tmp_path) == found


def test_the_log_outlives_its_documents_and_a_missing_entry_is_noticed(store, sealed):
    sealed.set_room([], [])
    sealed.forget_removed()
    assert sealed.decisions.entries() == sample.DECISIONS
    query(store, "DELETE FROM decisions WHERE number = 1")
    with pytest.raises(Damaged, match="review log"):
        sealed.decisions.entries()


def test_states_and_probabilities_can_be_queried_without_the_key(store, sealed):
    found = query(store, "SELECT provision, probability FROM cells WHERE state = 'found'")
    assert found == [("anti_assignment", 0.9999)]


def test_the_shelf_gives_a_value_only_whole_and_under_its_stamp(store, sealed):
    sealed.shelf.put(sample.ID, "index", "new", b"value" * 100)

    def found(stamp):
        return sealed.shelf.has(sample.ID, "index", stamp), sealed.shelf.get(
            sample.ID, "index", stamp
        )

    assert (found("new"), found("old")) == ((True, b"value" * 100), (False, None))
    place = f"{sealed.id}/{sample.ID}/shelf/index"
    store.blobs.put(place, store.blobs.get(place)[:-1])
    assert found("new") == (False, None)
    store.blobs.remove(place)
    assert found("new") == (False, None)


def test_a_folder_of_memos_is_deleted_without_those_whose_names_start_alike(store):
    memos = store.only_matter().memos
    names = ("drafts/1/a", "drafts/1/b/c", "drafts/10/a")
    for name in names:
        memos.put(Memo(name, Shape(str)), name)
    assert (memos.names("drafts"), memos.names("none")) == ({"1", "10"}, set())
    memos.delete("drafts/1")
    assert [memos.get(Memo(name, Shape(str))) for name in names] == [None, None, "drafts/10/a"]


def test_a_tag_is_steady_within_a_matter_and_differs_between_matters(store):
    one, other = store.create_matter(), store.create_matter()
    assert one.sealer.tag(b"a") == store.matter(one.id).sealer.tag(b"a")
    assert len({one.sealer.tag(b"a"), one.sealer.tag(b"b"), other.sealer.tag(b"a")}) == 3


@pytest.mark.parametrize(
    ("made", "opened"), [(b"a" * 32, b"b" * 32), (b"a" * 32, None), (None, b"a" * 32)]
)
def test_a_matter_opens_only_as_it_was_made(tmp_path, made, opened):
    with Store.in_folder(tmp_path, made) as store:
        store.only_matter()
    with Store.in_folder(tmp_path, opened) as store, pytest.raises(BrokenSeal):
        store.only_matter()


def test_a_sealed_value_that_was_moved_does_not_open(store, sealed):
    query(store, "UPDATE cells SET sealed = (SELECT sealed FROM cells WHERE state = 'found')")
    with pytest.raises(BrokenSeal):
        sealed.built_in_findings(sample.ID)


def test_matters_share_nothing_even_when_they_hold_the_same_file(store):
    kept, emptied = filled(store.create_matter()), filled(store.create_matter())
    emptied.set_room([], [])
    emptied.forget_removed()
    assert (emptied.all_work(), emptied.findings(sample.ID)) == ({}, [])
    with pytest.raises(Damaged):
        emptied.original(sample.ID)
    assert_holds_the_sample(kept)


def test_what_models_heard_is_in_use_until_it_is_dropped_or_the_work_starts_over(sealed):
    def in_use():
        return sealed.findings(sample.ID), sealed.clause_analyses(sample.ID)

    assert in_use() == (list(sample.HEARD.findings), sample.HEARD_CLAUSES)
    sealed.hearings.drop()
    assert in_use() == (sample.FINDINGS, sample.CLAUSES)
    sample.fill(sample.hear(sealed))
    assert in_use() == (sample.FINDINGS, sample.CLAUSES)
    assert sealed.ledger.calls() == [sample.CALL]


def test_a_copy_of_a_file_that_was_cut_short_is_not_taken_for_the_file(tmp_path):
    with Store.in_folder(tmp_path) as store:
        matter = filled(store.only_matter())
        (tmp_path / "blobs" / matter.id / sample.ID / "original").write_bytes(sample.ORIGINAL[:20])
        with pytest.raises(Damaged):
            matter.original(sample.ID)


def test_a_store_from_a_newer_release_is_refused_and_left_alone(store):
    query(store, "UPDATE alembic_version SET version_num = '0999'")
    with pytest.raises(FromNewerRelease, match="Upgrade Veridict"):
        Store(store.engine, store.blobs)
    assert query(store, "SELECT * FROM alembic_version") == [("0999",)]


def test_the_migrations_make_exactly_the_tables_that_the_code_uses(new_engine):
    engine = new_engine()
    database.migrate(engine)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()
    assert MIGRATIONS.get_current_head() == database.REVISION


def test_an_interrupted_migration_leaves_no_half_made_tables(new_engine, monkeypatch):
    upgrade = command.upgrade

    def interrupted(config: Config, revision):
        upgrade(config, revision)
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "upgrade", interrupted)
    engine = new_engine()
    with pytest.raises(KeyboardInterrupt):
        database.migrate(engine)
    assert sa.inspect(engine).get_table_names() == []
    engine.dispose()


def test_an_earlier_release_is_upgraded_once_when_many_start_together(new_engine):
    first, *others = [new_engine() for _ in range(5)]
    with first.begin() as connection:
        database.upgrade(connection, "0005")
        connection.exec_driver_sql("INSERT INTO matters VALUES ('m', NULL, '2026-01-04')")
    with ThreadPoolExecutor(len(others)) as threads:
        list(threads.map(database.migrate, others))
    with first.connect() as connection:
        assert database.revision_of(connection) == database.REVISION
        assert connection.exec_driver_sql("SELECT id FROM matters").all() == [("m",)]
    for engine in (first, *others):
        engine.dispose()
