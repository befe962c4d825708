"""A dated copy of the deliverables, which no later run changes."""

import hashlib
import os
import re
import shutil
import stat
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path, PurePosixPath

from pydantic import ValidationError

from veridict.errors import InputError, WorkspaceError
from veridict.jobs.delivered import reviewed_folder
from veridict.jobs.inputs import StrPath
from veridict.jobs.publishing import PRIVATE_FOLDER, Manifest, Publisher
from veridict.jobs.workspace import open_workspace

FOLDER = "snapshots"
DIGESTS = "SHA256SUMS"
_FIT_FOR_A_NAME = re.compile(r'[^<>:"/\\|?*\x00-\x1f]{0,60}(?<!\.)')
_READ_ONLY = stat.S_IRUSR | stat.S_IRGRP | stat.S_IROTH


@dataclass(frozen=True, slots=True)
class Snapshot:
    folder: Path
    files: int
    edited: list[str]
    """Deliverables that the user had changed. They are frozen as changed."""


def take_snapshot(out: StrPath, label: str = "") -> Snapshot:
    if not _FIT_FOR_A_NAME.fullmatch(label := label.strip()):
        raise InputError("The label must do as a folder's name, and have up to 60 characters.")
    folder = reviewed_folder(out)
    with open_workspace(folder):
        delivered = _delivered(folder)
        draft = folder / PRIVATE_FOLDER / "snapshot"
        shutil.rmtree(draft, ignore_errors=True)
        digests = {name: _copy(folder / name, draft / name) for name in sorted(delivered)}
        listing = "".join(f"{digest}  {name}\n" for name, digest in digests.items())
        (draft / DIGESTS).write_bytes(listing.encode())
        # It says itself that it is no part of a room, so it can be renamed or moved into one.
        (draft / PRIVATE_FOLDER).mkdir()
        Publisher(draft).set_apart([DIGESTS, *(PurePosixPath(name).parts[0] for name in digests)])
        target = _unused(folder / FOLDER, f"{date.today()} {label}".strip())
        target.parent.mkdir(exist_ok=True)
        draft.rename(target)
        for path in (target / name for name in (*digests, DIGESTS)):
            path.chmod(path.stat().st_mode & _READ_ONLY)
    edited = [name for name, digest in digests.items() if digest not in delivered[name]]
    return Snapshot(target, len(digests), edited)


def _delivered(folder: Path) -> dict[str, list[str]]:
    try:
        manifest = Manifest.model_validate_json(
            (folder / PRIVATE_FOLDER / "published.json").read_bytes()
        )
    except (FileNotFoundError, ValidationError):
        manifest = Manifest()
    missing = [name for name in manifest.files if not (folder / name).is_file()]
    if missing or not manifest.makers:
        cause = f"{folder / missing[0]} is missing" if missing else "the review did not finish"
        raise WorkspaceError(f"No snapshot was taken: {cause}. Run `veridict review` again.")
    return manifest.files


def _copy(source: Path, target: Path) -> str:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(source, target)
    with target.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _unused(folder: Path, name: str) -> Path:
    paths = (folder / (f"{name} ({n})" if n > 1 else name) for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))
