"""A firm's own labels: which contracts have which provisions, and in what words."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from charset_normalizer import from_bytes
from pydantic import BaseModel, ValidationError

from veridict.analysis.provisions import provisions
from veridict.errors import InputError

FILE_NAMES = ("labels.csv", "labels.jsonl")
_COLUMNS = ("file", "provision", "quote")
_ABSENT = {"", "none", "no", "n_a", "absent", "not_found"}


@dataclass(slots=True)
class Labelled:
    """One contract. A provision with no quotes is absent; one that is not listed is not scored."""

    file: str
    quotes: dict[str, list[str]] = field(default_factory=dict)


class _Span(BaseModel):
    text: str


class _Provision(BaseModel):
    spans: list[_Span]


class _Row(BaseModel):
    id: str
    split: str | None = None
    provisions: dict[str, _Provision]


def read_labels(path: Path, split: str | None = None) -> list[Labelled]:
    text = _decode(path)
    is_json = text.lstrip().startswith("{")
    if split and not is_json:
        raise InputError(f"{path.name}: only JSON Lines labels have splits.")
    contracts: dict[str, Labelled] = {}
    rows = _json_rows(path, text, split) if is_json else _csv_rows(path, text)
    for line, file, provision, quotes in rows:
        name = unicodedata.normalize("NFC", file).replace("\\", "/")
        contract = contracts.setdefault(name, Labelled(name))
        contract.quotes.setdefault(_key(provision, f"{path.name}, line {line}"), []).extend(quotes)
    if not contracts:
        raise InputError(
            f"{path.name} has no labels" + (f" in the split {split}." if split else ".")
        )
    return list(contracts.values())


def _decode(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from error
    guess = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if guess is None or data.startswith(b"PK"):
        raise InputError(f"{path.name} is not text. Save it as CSV.")
    return str(guess).lstrip("\ufeff")


def _json_rows(
    path: Path, text: str, split: str | None
) -> Iterator[tuple[int, str, str, list[str]]]:
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip():
            continue
        try:
            row = _Row.model_validate_json(line)
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, problem["loc"]))
            raise InputError(f"{path.name}, line {number}: {where} {problem['msg']}.") from None
        if split in (None, row.split):
            for key, provision in row.provisions.items():
                yield number, row.id, key, [span.text for span in provision.spans]


def _csv_rows(path: Path, text: str) -> Iterator[tuple[int, str, str, list[str]]]:
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        try:
            # Spreadsheets often have a title above the header, so every row is a candidate.
            headers = ([_slug(cell) for cell in row] for row in reader)
            header = next((row for row in headers if set(_COLUMNS) <= set(row)), None)
            if header is None:
                continue
            for row in reader:
                cells = dict(zip(header, row, strict=False))
                file, provision, quote = (cells.get(name, "").strip() for name in _COLUMNS)
                if file and provision and _slug(provision) != "provision":
                    yield (
                        reader.line_num,
                        file,
                        provision,
                        [] if _slug(quote) in _ABSENT else [quote],
                    )
                elif quote and not (file and provision):
                    raise InputError(
                        f"{path.name}, line {reader.line_num}: name the file and provision."
                    )
        except csv.Error as error:
            raise InputError(f"{path.name}, line {reader.line_num}: {error}.") from None
        return
    raise InputError(f"{path.name} needs a header with the columns file, provision and quote.")


def _key(provision: str, where: str) -> str:
    for key, entry in provisions().items():
        if _slug(provision) in (key, _slug(entry.name)):
            return key
    raise InputError(f"{where}: no such provision. Use a column name of the chart, or its key.")


def _slug(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", text.lower()))
