import io
import sqlite3
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory

from tests.support import stored_matter as sample
from veridict.llm.ledger import Recorded
from veridict.store import database, shapes
from veridict.store.errors import BrokenSeal, Damaged, FromNewerRelease
from veridict.store.schema import metadata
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


def filled(matter):
    return sample.decide(sample.hear(sample.fill(matter)))


def assert_holds_the_sample(matter):
    assert matter.room() == sample.ROOM
    assert matter.original(sample.ID) == sample.ORIGINAL
    assert matter.document(sample.ID) == sample.DOCUMENT
    assert matter.outline(sample.ID) == sample.OUTLINE
    assert matter.outcome(sample.ID) == sample.OUTCOME
    assert matter.outcome(sample.LOCKED_ID) == sample.LOCKED
    assert matter.clause_analyses(sample.ID) == sample.HEARD_CLAUSES
    assert matter.hearings.heard(sample.ID) == sample.HEARD
    assert matter.ledger.find("key", sample.ID) == Recorded(sample.CALL, sample.WORDING)
    assert matter.decisions.entries() == sample.DECISIONS
    assert matter.columns.definitions() == {1: sample.COLUMN}
    assert matter.columns.shortlists(1, "recipe") == {sample.ID: sample.SHORTLIST}
    assert matter.memos.get(shapes.AUDIT) == sample.AUDIT
    assert matter.memos.get(shapes.REQUESTS) == sample.REQUESTS
    # True is not 1, nor 50 50.0.
    assert repr(matter.built_in_findings(sample.ID)) == repr(sample.FINDINGS)
    assert [work.finished for work in matter.all_work().values()] == [True, True]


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


@pytest.fixture
def sealed(tmp_path):
    with Store.in_folder(tmp_path, sample.MASTER_KEY) as store:
        yield filled(store.only_matter())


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


def test_the_log_outlives_its_documents_and_a_missing_entry_is_noticed(tmp_path):
    with Store.in_folder(tmp_path) as store:
        matter = filled(store.only_matter())
        matter.set_room([], [])
        matter.forget_removed()
        assert matter.decisions.entries() == sample.DECISIONS
        execute(tmp_path, "DELETE FROM decisions WHERE number = 1")
        with pytest.raises(Damaged, match="review log"):
            matter.decisions.entries()


def test_states_and_probabilities_can_be_queried_without_the_key(sealed, tmp_path):
    query = "SELECT provision, probability FROM cells WHERE state = 'found'"
    assert execute(tmp_path, query) == [("anti_assignment", 0.9999)]


@pytest.mark.parametrize(
    ("made", "opened"), [(b"a" * 32, b"b" * 32), (b"a" * 32, None), (None, b"a" * 32)]
)
def test_a_matter_opens_only_as_it_was_made(tmp_path, made, opened):
    with Store.in_folder(tmp_path, made) as store:
        store.only_matter()
    with Store.in_folder(tmp_path, opened) as store, pytest.raises(BrokenSeal):
        store.only_matter()


def test_a_sealed_value_that_was_moved_does_not_open(sealed, tmp_path):
    execute(tmp_path, "UPDATE cells SET sealed = (SELECT sealed FROM cells WHERE state = 'found')")
    with pytest.raises(BrokenSeal):
        sealed.built_in_findings(sample.ID)


def test_matters_share_nothing_even_when_they_hold_the_same_file(tmp_path):
    with Store.in_folder(tmp_path, sample.MASTER_KEY) as store:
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


def test_a_workspace_from_a_newer_release_is_refused_and_left_alone(sealed, tmp_path):
    execute(tmp_path, "UPDATE alembic_version SET version_num = '0999'")
    with pytest.raises(FromNewerRelease, match="Upgrade Veridict"):
        Store.in_folder(tmp_path)
    assert execute(tmp_path, "SELECT * FROM alembic_version") == [("0999",)]


def test_the_migrations_make_exactly_the_tables_that_the_code_uses(tmp_path):
    engine = database.sqlite_engine(tmp_path / "store.db")
    database.migrate(engine)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()
    assert MIGRATIONS.get_current_head() == database.REVISION


def test_an_interrupted_migration_leaves_no_half_made_tables(tmp_path, monkeypatch):
    upgrade = command.upgrade

    def interrupted(config: Config, revision):
        upgrade(config, revision)
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "upgrade", interrupted)
    with pytest.raises(KeyboardInterrupt):
        Store.in_folder(tmp_path)
    assert execute(tmp_path, "SELECT name FROM sqlite_master") == []


def test_the_migrations_can_be_written_for_postgresql():
    sql = io.StringIO()
    options = {"as_sql": True, "output_buffer": sql}
    context = MigrationContext.configure(url=sa.URL.create("postgresql"), opts=options)
    with Operations.context(context):
        for script in reversed(list(MIGRATIONS.walk_revisions())):
            script.module.upgrade()
    assert "sealed BYTEA NOT NULL" in sql.getvalue()
    assert all(f"CREATE TABLE {name} " in sql.getvalue() for name in metadata.tables)
