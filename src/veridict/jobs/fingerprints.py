"""Digests of what a result depends on, so that it is reused only while it would be the same."""

import hashlib
import shutil
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from veridict.documents.libreoffice import find_libreoffice
from veridict.store.records import Recipe

_PACKAGE = Path(__file__).resolve().parents[1]


def release() -> str:
    return version("veridict")


def current_recipe() -> Recipe:
    """Reading has a digest of its own: new weights should not mean a second OCR of the room."""
    return Recipe(
        reader=reader(),
        analyser=_of_packages("clauses", "voting", "analysis"),
        machine=digest(map(bool, (find_libreoffice(), shutil.which("tesseract")))),
    )


def reader() -> str:
    return _of_packages("documents")


def presenter() -> str:
    """The panel settles every cell, and `llm` computes the metrics."""
    return _of_packages("results", "reports", "panel", "llm")


def adviser() -> str:
    return _of_packages("deal")


def hearer() -> str:
    return _of_packages("panel", "llm")


def indexer() -> str:
    """Every question needs this one, so it leaves out the reranker's weights."""
    from veridict.answers.search.index import INDEX_VERSION

    paths = sorted(path for path in (_PACKAGE / "answers/search").glob("*.*") if path.is_file())
    return digest([INDEX_VERSION, *(path.read_bytes() for path in paths)])


def column_filler() -> str:
    return _of_packages("answers/columns", "answers/search", "answers/reading")


def drafter() -> str:
    return _of_packages("drafting")


def masker() -> str:
    return _of_packages("masking")


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()


@cache
def _of_packages(*names: str) -> str:
    """Code counts as well as weights and data: two installs from git may share a version."""
    parts = [release()]
    for path in sorted(path for name in names for path in (_PACKAGE / name).rglob("*")):
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith("."):
            with path.open("rb") as file:
                content = hashlib.file_digest(file, "sha256").hexdigest()
            parts += [path.relative_to(_PACKAGE).as_posix(), content]
    return digest(parts)
