"""Finds the index among the room's spreadsheets, and checks it against the files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from unicodedata import normalize

from veridict.deal.engagement import GivenFile
from veridict.deal.sheets import Sheet, read_sheets, text_of
from veridict.errors import InputError
from veridict.results.documents import ReviewedFile, Status
from veridict.results.lists import IndexCheck

_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{1,3}$", re.IGNORECASE)
_NUMBER = re.compile(r"[A-Za-z]{0,2}\d+(?:[.-]\d+)*(?=[.)]?[ _-])")
_FOLDER_KINDS = {"folder", "directory", "dir"}
_FEWEST_MATCHES = 2
_MOST_NAMESAKES = 50

Cells = Sequence[str]


@dataclass(frozen=True, slots=True)
class _Matching:
    path: str
    rows: list[Cells]
    files: dict[int, str]
    """The file that each row lists."""
    column: int


def check_index(files: Sequence[ReviewedFile], tables: Iterable[GivenFile]) -> IndexCheck | None:
    # A logo or a system file was never put in the room by anyone.
    paths = [f.path for f in files if f.document_id or f.status is not Status.NOT_CONTRACT]
    matchings = (m for table in tables for m in _matchings(table, paths))
    best = max(matchings, key=lambda matching: len(matching.files), default=None)
    if best is None:
        return None
    folders = {_key(name) for path in paths for name in _names(path.rpartition("/")[0])}
    absent = tuple(_absent(best, folders))
    listed = {*best.files.values(), best.path}
    covered = listed | {above for path in listed for above in _ancestry(path)}
    unlisted = (p for p in paths if p not in covered and listed.isdisjoint(_ancestry(p)))
    return IndexCheck(
        path=best.path,
        listed=len(best.files) + len(absent),
        absent=absent,
        unlisted=tuple(unlisted),
    )


def _matchings(table: GivenFile, paths: list[str]) -> Iterator[_Matching]:
    with suppress(InputError):
        heads = (_match(table.name, sheet, paths) for sheet in read_sheets(table, head_only=True))
        if any(head.files for head in heads):
            for sheet in read_sheets(table):
                matching = _match(table.name, sheet, paths)
                if _is_index(matching, len(paths)):
                    yield matching


def _is_index(matching: _Matching, files: int) -> bool:
    """A list of customers may name files too, but only a few of them, and under no such heading."""
    above = " ".join(
        cell for row in matching.rows[: min(matching.files, default=0)] for cell in row
    )
    headed = re.search(r"\b(?:index|file|document|folder|path)", f"{matching.path} {above}".lower())
    enough = len(matching.files) >= max(_FEWEST_MATCHES, files / 3)
    return enough and (bool(headed) or len(matching.files) >= 0.8 * files)


def _match(path: str, sheet: Sheet, paths: list[str]) -> _Matching:
    named: defaultdict[str, list[str]] = defaultdict(list)
    for file in paths:
        name = file.rpartition("/")[2]
        for key in {_key(name), _key(_unnumbered(name))} - {""}:
            named[key].append(file)
    rows: list[Cells] = [list(map(text_of, row)) for row in sheet.rows]
    hits = Counter(i for row in rows for i, cell in enumerate(row) if _key(_last(cell)) in named)
    column = max(hits, key=hits.__getitem__, default=0)
    files: dict[int, str] = {}
    free = set(paths)
    for number, row in enumerate(rows):
        namesakes = named.get(_key(_last(_cell(row, column))), [])
        offered = [file for file in namesakes if file in free][:_MOST_NAMESAKES]
        if offered and not _is_folder(row):
            words = set(_words(" ".join(row)))
            files[number] = max(offered, key=lambda file: len(words.intersection(_words(file))))
            free.remove(files[number])
    _match_by_number(rows, files, sorted(free))
    return _Matching(path, rows, files, column)


def _match_by_number(rows: list[Cells], files: dict[int, str], paths: list[str]) -> None:
    """An index may give a title where the file has another name, under the same number."""
    numbered = {m[0]: p for p in paths if (m := _NUMBER.match(_last(p))) and not m[0].isdigit()}
    for number, row in enumerate(rows):
        reference = next(filter(None, row), "")
        if number not in files and reference in numbered and not _is_folder(row):
            files[number] = numbered.pop(reference)


def _absent(matching: _Matching, folders: set[str]) -> Iterator[str]:
    listed = [matching.rows[number] for number in matching.files]
    column, first = matching.column, min(matching.files)
    with_extensions = all(_EXTENSION.search(_cell(row, column)) for row in listed)
    fewest_cells = min(sum(map(bool, row)) for row in listed)
    for number, row in enumerate(matching.rows):
        name = _cell(row, column)
        if number in matching.files or not name or _is_folder(row):
            continue
        like_the_rest = number > first and sum(map(bool, row)) >= fewest_cells
        like_the_rest &= not with_extensions and _key(_last(name)) not in folders
        if like_the_rest or _EXTENSION.search(name):
            reference = next(filter(None, row))
            is_number = " " not in reference and _NUMBER.match(f"{reference} ")
            yield f"{reference} {name}" if is_number and reference not in name else name


def _is_folder(row: Cells) -> bool:
    return any(cell.lower() in _FOLDER_KINDS for cell in row)


def _cell(row: Cells, column: int) -> str:
    return row[column] if column < len(row) else ""


def _last(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def _names(folder: str) -> Iterator[str]:
    for name in folder.split("/"):
        yield from (name, _unnumbered(name))


def _ancestry(path: str) -> list[str]:
    return list(accumulate(path.split("/")[:-1], lambda above, name: f"{above}/{name}"))


def _unnumbered(name: str) -> str:
    return name[number.end() :] if (number := _NUMBER.match(name)) else name


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", normalize("NFKC", text).casefold())


def _key(name: str) -> str:
    return " ".join(_words(_EXTENSION.sub("", name)))
