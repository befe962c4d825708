"""Reads a TOML file that a person wrote, and says where any mistake in it is."""

import re
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from veridict.documents.encoding import decode
from veridict.errors import InputError

M = TypeVar("M", bound=BaseModel)

_MOST_MISTAKES = 10
_MOST_BYTES = 20_000_000
_PLAIN_WORDS = {
    "missing": "is missing",
    "tuple_type": "should be a list",
    "list_type": "should be a list",
    "model_type": "should be a table",
    "dict_type": "should be a table",
    "string_type": "should be text in quotes",
    "string_pattern_mismatch": "is empty, or has a space or another character that it may not",
    "path_type": "should be a path in quotes",
}


class Table(BaseModel):
    """A table of such a file. A key that it does not know is a mistake, never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class NotToml(InputError):
    """`line` is that of the first mistake."""

    def __init__(self, message: str, line: int = 1, hint: str = "") -> None:
        super().__init__(message)
        self.line, self.hint = line, hint


def as_list(value: object) -> object:
    """One text stands for a list of one."""
    return [value] if isinstance(value, str) else value


def read_toml(path: Path, shape: type[M]) -> M:
    """Raises `InputError`, naming the file and the key. It quotes no value: one may be a secret."""
    return checked(str(path), parse_toml(str(path), read_typed(path)), shape)


def read_typed(path: Path, most_bytes: int = _MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > most_bytes:
        raise InputError(f"{path} is over {most_bytes:,} bytes.")
    return data


def parse_toml(name: str, data: bytes) -> dict[str, Any]:
    text = decode(data)
    try:
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except tomllib.TOMLDecodeError as error:
        at, hint = re.search(r"at line (\d+)", str(error)), _hint(error, text)
        line = int(at[1]) if at else len(text.splitlines())
        raise NotToml(f"{name} is not valid TOML: {error}.{hint}", line, hint) from None
    except RecursionError:
        raise InputError(f"{name} is nested too deeply.") from None


def checked(name: str, table: dict[str, Any], shape: type[M]) -> M:
    try:
        return shape.model_validate(table)
    except ValidationError as error:
        mistakes = [f"{name}: {mistake}." for mistake in _mistakes(error, shape)]
        raise InputError("\n".join(mistakes[:_MOST_MISTAKES])) from None


def _hint(error: tomllib.TOMLDecodeError, text: str) -> str:
    if "Unescaped" in str(error) or "hex value" in str(error):
        return " Put a Windows path in 'single quotes'."
    return " Use straight quotes, not curly ones." if "= “" in text or "= ‘" in text else ""


def _mistakes(error: ValidationError, shape: type[BaseModel]) -> Iterator[str]:
    for mistake in error.errors():
        place = mistake["loc"]
        if mistake["type"] == "extra_forbidden":
            near = get_close_matches(str(place[-1]), _keys(shape, set()), n=1)
            meant = f" (did you mean {near[0]}?)" if near and near[0] != place[-1] else " here"
            cause = f"is not a known key{meant}"
        else:
            said = mistake["msg"].removeprefix("Value error, ").removeprefix("Input ")
            cause = _PLAIN_WORDS.get(mistake["type"], said.rstrip("."))
        key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place)
        yield f"{key[1:]}: {cause}" if key else cause


def _keys(annotation: Any, seen: set[type]) -> list[str]:
    """Of every table at or below this one."""
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return [key for inner in get_args(annotation) for key in _keys(inner, seen)]
    if annotation in seen:
        return []
    fields = annotation.model_fields
    below = (_keys(field.annotation, seen | {annotation}) for field in fields.values())
    return [field.alias or name for name, field in fields.items()] + [k for b in below for k in b]
