"""The folder that a review is written to, held by one run at a time."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy.exc import DBAPIError

from veridict.errors import InputError, WorkspaceBusy, WorkspaceError
from veridict.jobs.publishing import CHART, PRIVATE_FOLDER, REPORT, REVIEW_JSON, Publisher
from veridict.reports.writing import DeliveryError
from veridict.store.errors import Damaged
from veridict.store.matter import Matter
from veridict.store.store import Store

_DISK_FULL = "the disk is full. Free some space and run the same command again"
_DATABASE_TROUBLE = {
    "SQLITE_FULL": _DISK_FULL,
    "SQLITE_IOERR": "the disk is full or failing. Check it and run the same command again",
    "SQLITE_READONLY": "it is read-only",
    "SQLITE_CANTOPEN": "its database cannot be opened",
    "SQLITE_PERM": "permission denied",
    "SQLITE_BUSY": "another program has its database open",
}


@dataclass(frozen=True, slots=True)
class Workspace:
    folder: Path
    store: Store
    matter: Matter
    publisher: Publisher
    jobs_database: Path


@contextmanager
def open_workspace(
    folder: Path,
    master_key: bytes | None = None,
    *,
    private_name: str = PRIVATE_FOLDER,
    deliverables: Sequence[str] = (REVIEW_JSON, REPORT, CHART),
) -> Iterator[Workspace]:
    """Inside the block, trouble with the disk or the database becomes a `WorkspaceError`."""
    private = folder / private_name
    with _explained(folder, private / "store"):
        if not private.exists():
            # Before anything is added to the user's folder.
            Publisher(folder, private_name).check_free(deliverables)
        private.mkdir(parents=True, exist_ok=True)
        with _locked(folder, private / "lock"):
            publisher = Publisher(folder, private_name)
            publisher.check_free(deliverables)
            publisher.sweep()
            with Store.in_folder(private / "store", master_key) as store:
                jobs_database = private / "store/jobs.db"
                yield Workspace(folder, store, store.only_matter(), publisher, jobs_database)


def open_reviewed(folder: Path) -> AbstractContextManager[Workspace]:
    """A workspace that must exist already."""
    if not (folder / PRIVATE_FOLDER).is_dir():
        raise InputError(f"{folder} is not a workspace. Give the --out folder of a review.")
    return open_workspace(folder)


@contextmanager
def open_unlocked(folder: Path, master_key: bytes | None = None) -> Iterator[Matter]:
    """The matter of a workspace that a run may be using, for a caller that changes no row."""
    path = folder / PRIVATE_FOLDER / "store"
    with _explained(folder, path), Store.in_folder(path, master_key) as store:
        yield store.only_matter()


@contextmanager
def _locked(folder: Path, path: Path) -> Iterator[None]:
    """The operating system drops this lock when its process ends, so it is never left stale."""
    lock = FileLock(path)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise WorkspaceBusy(
            f"Another run is using {folder}. Wait for it to end, or choose another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _explained(folder: Path, store: Path) -> Iterator[None]:
    def unwritable(cause: str) -> WorkspaceError:
        return WorkspaceError(f"Cannot write to {folder}: {cause}.")

    def damaged(cause: object) -> WorkspaceError:
        return WorkspaceError(
            f"The workspace {folder} is damaged: {cause}. "
            f"Delete {store} and run again to rebuild it from the room. Any decisions go with it, "
            "so first keep what `veridict log` prints."
        )

    try:
        yield
    except Damaged as error:
        raise damaged(error) from error
    except DBAPIError as error:
        code = "_".join(getattr(error.orig, "sqlite_errorname", "").split("_")[:2])
        cause = _DATABASE_TROUBLE.get(code)
        raise (unwritable(cause) if cause else damaged(error.orig)) from error
    except DeliveryError as error:
        raise WorkspaceError(str(error)) from error
    except OSError as error:
        raise unwritable(_cause(error)) from error


def _cause(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _DISK_FULL
    cause = (error.strerror or type(error).__name__).lower()
    path = error.filename2 or error.filename
    return f"{cause} ({path})" if path else cause
