"""Checks on what a caller asks for, made before anything is started or written."""

import os
from collections.abc import Iterable
from pathlib import Path

from veridict.errors import InputError
from veridict.jobs.pool import usable_cores

StrPath = str | os.PathLike[str]


def existing_paths(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not given:
        raise InputError("Name at least one file, folder or zip.")
    found = [Path(path).expanduser() for path in given]
    for name, path in zip(given, found, strict=True):
        # An empty string would mean the current folder, and is more often an unset variable.
        if name == "" or not os.path.exists(path):  # noqa: PTH110 (Path.exists may raise)
            raise InputError(f"No such file or folder: '{os.fspath(name)}'")
    return found


def workspace_folder(out: StrPath) -> Path:
    if out == "":
        raise InputError("Name a folder for the workspace.")
    folder = Path(out).expanduser()
    if os.path.isfile(folder):  # noqa: PTH113
        raise InputError(f"{folder} is a file. The workspace must be a folder.")
    return folder


def worker_count(workers: int | None) -> int:
    if workers is not None and workers < 1:
        raise InputError(f"The number of workers must be 1 or more, not {workers}.")
    return workers or usable_cores()


def checked_max_error(max_error: float | None) -> float:
    if max_error is None:
        from veridict.analysis.jury.settling import DEFAULT_MAX_ERROR

        return DEFAULT_MAX_ERROR
    if not 0 < max_error < 0.5:
        raise InputError(
            f"The error to accept must be a share above 0 and below 0.5 (such as 0.01 for 1%), "
            f"not {max_error:g}."
        )
    return max_error
