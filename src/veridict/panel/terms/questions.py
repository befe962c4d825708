"""The typed terms that a model may be asked for, and the form of its reply."""

import tomllib
from collections.abc import Collection, Mapping
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model


class Kind(StrEnum):
    FLAG = "flag"
    MAYBE = "maybe"
    CHOICE = "choice"
    CHOICES = "choices"
    PARTY = "party"
    PARTIES = "parties"
    DAYS = "days"
    MONTHS = "months"
    LENGTH = "length"
    PERIOD = "period"
    AMOUNT = "amount"
    PERCENT = "percent"
    CURRENCY = "currency"
    PLACE = "place"


_FORMS: Mapping[Kind, tuple[Any, str]] = {
    Kind.FLAG: (bool, ""),
    Kind.MAYBE: (bool | None, ""),
    Kind.PARTY: (str | None, ""),
    Kind.PARTIES: (list[str], ""),
    Kind.DAYS: (float | None, "In days. A week is 7, a month 30 and a year 365."),
    Kind.MONTHS: (float | None, "In months. A year is 12."),
    Kind.LENGTH: (float | None, "Give weeks as days, and years as months."),
    Kind.PERIOD: (str | None, 'In the contract\'s own unit, such as "2 months".'),
    Kind.AMOUNT: (float | None, "As a plain number."),
    Kind.PERCENT: (float | None, "As a number of percent."),
    Kind.CURRENCY: (str | None, "As an ISO 4217 code."),
    Kind.PLACE: (str | None, "Its name alone."),
}


class Term(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Kind
    means: str
    of: tuple[str, ...] = ()
    together_with: tuple[str, ...] = Field((), alias="with")


@cache
def term_questions() -> Mapping[str, Mapping[str, Term]]:
    """By provision, then by the name of the term."""
    tables = tomllib.loads((files("veridict.panel.terms") / "questions.toml").read_text("utf-8"))
    return {
        provision: {name: Term(**entry) for name, entry in table.items()}
        for provision, table in tables.items()
    }


def groups(provision: str, names: Collection[str]) -> list[tuple[str, ...]]:
    """The sets of terms that are settled together, and that hold any of these names."""
    terms = term_questions()[provision]
    led = {other for term in terms.values() for other in term.together_with}
    every = [(name, *term.together_with) for name, term in terms.items() if name not in led]
    return [group for group in every if any(name in names for name in group)]


@cache
def reply_type(provision: str, names: tuple[str, ...]) -> type[BaseModel]:
    fields: dict[str, Any] = {"quotes": (list[str], ...)}
    for name in names:
        term = term_questions()[provision][name]
        form, hint = _FORMS.get(term.kind) or (_choice(term), "")
        fields[name] = (form, Field(description=f"{term.means} {hint}".strip()))
    fields["unclear"] = (_list_of(_one_of(names)), ...)
    return create_model("TermsReply", **fields)


def _choice(term: Term) -> Any:
    return _list_of(_one_of(term.of)) if term.kind is Kind.CHOICES else _one_of(term.of) | None


def _one_of(values: tuple[str, ...]) -> Any:
    return Literal[values]


def _list_of(item: Any) -> Any:
    return list[item]
