"""The contracts that a command was given, and readable names for the files made from them."""

import re
from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize

from veridict.errors import InputError
from veridict.results.documents import ReviewedFile, Status

_UNFIT_FOR_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_NAME_BYTES = 150


def chosen_contracts(
    names: Sequence[str], files: Sequence[ReviewedFile]
) -> dict[str, ReviewedFile]:
    """Those named, or all, each under the stem of its files' names."""
    stems = _stems([file for file in files if file.status is Status.REVIEWED])
    chosen = [file for name in names for file in _named(name, files)] if names else files
    return {stems[file.path]: file for file in chosen if file.path in stems}


def _named(name: str, files: Sequence[ReviewedFile]) -> list[ReviewedFile]:
    """By its path in the room, the end of that path, or its path on the disk."""
    wanted = _plain(name)
    exact = [file for file in files if wanted == _plain(file.path)]
    shorter = [file for file in files if _plain(file.path).endswith(wanted)]
    longer = [file for file in files if wanted.endswith(_plain(file.path))]
    found = exact or shorter or sorted(longer, key=lambda file: len(file.path))[-1:]
    if not found:
        raise InputError(f"The review has no file '{name}'. Give its path as in review.json.")
    paths = {file.duplicate_of or file.path for file in found}
    reviewed = [file for file in files if file.path in paths and file.status is Status.REVIEWED]
    if not reviewed:
        raise InputError(f"{found[0].path} was not reviewed. {found[0].reason or ''}".strip())
    return reviewed


def _plain(path: str) -> str:
    return "/" + normalize("NFC", path).replace("\\", "/").casefold()


def stem_of(path: str) -> str:
    name = path.rpartition("/")[2]
    stem = _UNFIT_FOR_A_NAME.sub("_", name.rpartition(".")[0] or name)
    return stem.encode()[:_NAME_BYTES].decode(errors="ignore").strip(". ")


def _stems(files: Sequence[ReviewedFile]) -> dict[str, str]:
    """A name for each contract's reports that any disk takes, and that no other contract has."""
    stems = {file.path: stem_of(file.path) for file in files}
    uses = Counter(stem.casefold() for stem in stems.values())
    for file in files:
        if uses[stems[file.path].casefold()] > 1:
            stems[file.path] += f" ({(file.document_id or '')[:8]})"
    return stems
