"""From settings to an open store."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import sqlalchemy as sa

from veridict.errors import InputError
from veridict.jobs.publishing import is_workspace
from veridict.service.context import Service
from veridict.service.master_keys import master_keys
from veridict.service.settings import ServiceSettings
from veridict.service.settings.storage import StorageSettings
from veridict.store.blobs import Blobs
from veridict.store.database import postgres_engine
from veridict.store.errors import BrokenSeal, Unreachable
from veridict.store.firm.installation import Installation
from veridict.store.store import Store, folder_parts


@contextmanager
def open_service(settings: ServiceSettings) -> Iterator[Service]:
    """Refuses to start on a database, a bucket and a key that do not belong together."""
    is_new = not _is_set_up(settings)
    with open_parts(settings) as (engine, blobs):
        masters = master_keys(settings, make=is_new)
        store = Store(engine, blobs, masters)
        installation = Installation(engine, masters)
        if installation.missing_masters():
            raise BrokenSeal(
                "The master key is not the one that this server's matters are sealed under. "
                "To change keys, give the old one in VERIDICT_PREVIOUS_MASTER_KEYS until "
                "`veridict rotate-key` has finished."
            )
        if not installation.pair_with(blobs):
            where = "the bucket" if settings.clustered else f"the blobs in {_folder(settings)}"
            raise InputError(
                f"The database and {where} do not belong together. Give each server its own, "
                "or restore both from one backup."
            )
        yield Service(settings, store)


def open_existing(settings: ServiceSettings) -> AbstractContextManager[Service]:
    """For a command that a mistyped folder must not turn on a new, empty server."""
    if not _is_set_up(settings):
        raise InputError(f"{settings.data}: no server keeps its data here. Name it with --data.")
    return open_service(settings)


def names_workspace(settings: StorageSettings) -> bool:
    """Whether the data folder is the --out of a review, and no server's own."""
    return not _is_set_up(settings) and is_workspace(settings.data)


def _is_set_up(settings: StorageSettings) -> bool:
    """False for a laptop on which no server has yet started."""
    return settings.clustered or (_folder(settings) / "blobs").exists()


@contextmanager
def open_parts(settings: StorageSettings) -> Iterator[tuple[sa.Engine, Blobs]]:
    """The database and the blobs as they are, with no migration."""
    _check_whole(settings)
    if names_workspace(settings):
        raise InputError(f"{settings.data} is a workspace, which only `veridict serve` opens.")
    if settings.database_url:
        blobs = _bucket(settings)
        engine = _postgres(settings.database_url.get_secret_value())
    else:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        _folder(settings).mkdir(mode=0o700, exist_ok=True)
        engine, blobs = folder_parts(_folder(settings))
    try:
        yield engine, blobs
    finally:
        engine.dispose()


def _folder(settings: StorageSettings) -> Path:
    return settings.data / "store"


def _check_whole(settings: StorageSettings) -> None:
    if not (settings.database_url or settings.s3_bucket or settings.s3_endpoint):
        return
    needed = ["database_url", "s3_bucket", "redis_url"]
    if not settings.s3_machine_credentials or settings.s3_access_key_id:
        needed += ["s3_access_key_id", "s3_secret_access_key"]
    if missing := [f"VERIDICT_{name.upper()}" for name in needed if not getattr(settings, name)]:
        raise InputError(
            f"A cluster needs PostgreSQL, S3 and Redis together. Set {', '.join(missing)}."
        )


def _bucket(settings: StorageSettings) -> Blobs:
    from veridict.store.bucket import AccessKey, BucketBlobs

    if settings.s3_endpoint and not settings.s3_endpoint.startswith(("https://", "http://")):
        raise InputError("VERIDICT_S3_ENDPOINT must start with https:// or http://.")
    key = None
    if settings.s3_access_key_id and settings.s3_secret_access_key:
        secret = settings.s3_secret_access_key.get_secret_value()
        key = AccessKey(settings.s3_access_key_id.strip(), secret.strip())
    return BucketBlobs(str(settings.s3_bucket), settings.s3_endpoint, settings.s3_region, key)


def _postgres(url: str) -> sa.Engine:
    try:
        engine = postgres_engine(url)
    except ValueError:
        raise InputError(
            "VERIDICT_DATABASE_URL must be like postgresql://user:password@host:5432/database. "
            "Leave it unset to use SQLite in the data folder."
        ) from None
    try:
        engine.connect().close()
    except sa.exc.DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise Unreachable(f"Cannot use the database of VERIDICT_DATABASE_URL: {cause}") from None
    return engine
