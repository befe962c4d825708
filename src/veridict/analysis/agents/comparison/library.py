"""The clause library: standard wording, and the positions that it stands for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from veridict.analysis.agents.comparison import phrases
from veridict.analysis.agents.comparison.values import days_in
from veridict.analysis.agents.records import DeviationType, Severity
from veridict.toml_files import Table

PLACEHOLDERS = ("supplier", "customer", "bound", "counterparty", "law")
PLACEHOLDER = re.compile(r"\{(\w*)\}")
SUBJECT = "subject_of_sentence"


def _wording(text: str) -> str:
    if not text.strip():
        raise ValueError("should not be empty")
    if set(PLACEHOLDER.findall(text)) - set(PLACEHOLDERS):
        known = ", ".join(f"{{{name}}}" for name in PLACEHOLDERS)
        raise ValueError(f"should have only these placeholders: {known}")
    return " ".join(text.split())


def _limit(value: Any) -> Any:
    if type(value) in (int, float) or (isinstance(value, str) and days_in(value) is not None):
        return value
    raise ValueError('should be a number, or a period such as "30 days"')


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else (value,)


Wording = Annotated[str, AfterValidator(_wording)]
Phrases = Annotated[
    tuple[Annotated[str, AfterValidator(phrases.checked)], ...], BeforeValidator(_listed)
]
Limit = Annotated[float | str, BeforeValidator(_limit)]
Values = Annotated[tuple[bool | float | str, ...], BeforeValidator(_listed)]


class Position(Table):
    """A clause departs when every test that is given points that way."""

    type: DeviationType
    severity: Severity
    description: Annotated[str, Field(min_length=1)]
    favours: str | None = None
    """The term that names those whom a departure favours, or `SUBJECT`."""
    burdens: str | None = None
    """Likewise, where it is everybody else who is favoured."""

    when: dict[str, Values] = Field(default_factory=dict)
    term: str | None = None
    expected: Values = ()
    unexpected: Values = ()
    at_least: Limit | None = None
    at_most: Limit | None = None
    mutual: bool = False
    says: Phrases = ()
    unless: Phrases = ()
    lacks: Phrases = ()

    @property
    def limits(self) -> list[float | str]:
        return [limit for limit in (self.at_least, self.at_most) if limit is not None]

    @property
    def fingerprint(self) -> str:
        """Of the tests alone: a count holds whatever a departure is called."""
        told = {"type", "severity", "description", "favours", "burdens"}
        return digest_of(self.model_dump_json(exclude=told, exclude_defaults=True))

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        compares = bool(self.expected or self.unexpected or self.mutual)
        if self.term and not (compares or self.limits):
            raise ValueError("should have expected, unexpected, at_least, at_most or mutual")
        if not self.term and (compares or not (self.says or self.lacks)):
            raise ValueError("should have a term to test, or only says or lacks")
        if not self.term and not all(isinstance(x, str) and self.says for x in self.limits):
            raise ValueError('should have a term, or says and a period such as "30 days"')
        if self.favours and self.burdens:
            raise ValueError("should have favours or burdens, not both")
        return self


@dataclass(frozen=True)
class Entry:
    provision: str
    standard: str
    fallback: str | None
    positions: Mapping[str, Position]
    headings: tuple[str, ...] = ()
    """The entry also applies under a heading that has one of these phrases."""
    not_for: tuple[str, ...] = ()
    """Types of contract that the wording was not written for."""

    def feature(self, position: str) -> str:
        return f"{self.provision}.{position}"

    def fingerprint(self, position: str) -> str:
        """Of all that decides which contracts depart from a position."""
        tests = self.positions[position]
        return digest_of(repr((self.headings, self.not_for, tests.type, tests.fingerprint)))


@dataclass(frozen=True)
class Library:
    entries: Mapping[str, Entry]

    @cached_property
    def digest(self) -> str:
        return digest_of(repr(self.entries))


def digest_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
