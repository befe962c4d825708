"""Copies of a record with every text in it changed."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from pydantic import BaseModel

T = TypeVar("T")

Fields = Mapping[str, Any]


def rewritten(
    value: T, change: Callable[[str], str], own: Callable[[Fields], Fields] = lambda _: {}
) -> T:
    """`own` is shown each record's fields, and gives new values for any that it knows better."""

    def walk(part: Any) -> Any:
        if type(part) is str:  # Not a StrEnum.
            return change(part)
        if isinstance(part, BaseModel):
            return part.model_copy(update=walk_fields(dict(part)))
        if is_dataclass(part) and not isinstance(part, type):
            twin, given = copy(part), {f.name: getattr(part, f.name) for f in fields(part)}
            for name, item in walk_fields(given).items():
                object.__setattr__(twin, name, item)
            return twin
        if isinstance(part, Mapping):
            return {walk(key): walk(item) for key, item in part.items()}
        if isinstance(part, tuple) and hasattr(part, "_fields"):
            return type(part)(*map(walk, part))
        if isinstance(part, list | tuple | set | frozenset):
            return type(part)(map(walk, part))
        return part

    def walk_fields(given: Fields) -> dict[str, Any]:
        new = own(given)
        return {name: new[name] if name in new else walk(item) for name, item in given.items()}

    result: T = walk(value)
    return result
