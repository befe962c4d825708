"""What a caller may say of an analysis. In a form each field is text, and is read liberally."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime
from typing import Annotated, Any

from fastapi import Header
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import from_json

from veridict.service.access.spelling import one_line
from veridict.service.uploads.orders import Order, Stated
from veridict.service.uploads.receiving import Wishes
from veridict.service.uploads.retries import KEY_CHARACTERS
from veridict.store.firm.jobs import Priority

_WORDS_CHARACTERS = 300
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_OPENS_AN_ARRAY = re.compile(r"""\[\s*["“']""")
_DATE_FORMATS = ("%Y-%m-%d", "%Y/%m/%d", "%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y")
"""None of them can be read in two ways, as 01/02/2024 can."""
_NOTHING_STATED = Stated()


def _json(text: str, example: str) -> Any:
    for attempt in (text, text.translate(_STRAIGHT_QUOTES)):
        with suppress(ValueError):
            return from_json(attempt)
    raise ValueError(f"it is not valid JSON. Write it as {example}.")


def _voting(value: Any) -> Any:
    return _json(value, '{"k": 3, "max_votes": 15}') if isinstance(value, str) else value


def _parties(texts: list[str]) -> list[Any]:
    """A comma divides nothing, since "Acme, Inc." is one party."""
    names: list[Any] = []
    for text in texts:
        is_array = _OPENS_AN_ARRAY.search(text) or (text.startswith("[") and text.endswith("]"))
        names += _json(text, '["Company A", "Company B"]') if is_array else [text]
    return [name for name in names if not isinstance(name, str) or name.strip()]


def _day(text: str) -> date:
    with suppress(ValueError):
        return datetime.fromisoformat(text).date()
    for format in _DATE_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(text, format).date()
    raise ValueError("give a real date, written as 2024-12-15.")


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _no_truth_value(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("give a whole number.")
    return value


Words = Annotated[
    str,
    Field(max_length=_WORDS_CHARACTERS),
    AfterValidator(lambda text: unicodedata.normalize("NFC", one_line(text, _WORDS_CHARACTERS))),
]
Votes = Annotated[int, Field(ge=1), BeforeValidator(_no_truth_value)]
IdempotencyKey = Annotated[
    str | None,
    Header(
        max_length=KEY_CHARACTERS,
        description="A random value. A retry that has the same one gets the same analysis.",
    ),
]


class VotingConfig(BaseModel):
    """For the operator's language models. What is left out is as the operator set it."""

    model_config = ConfigDict(extra="forbid")

    k: Votes | None = Field(default=None, description="The lead that settles a vote.")
    max_votes: Votes | None = None


class AnalysisFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    priority: Annotated[Priority, BeforeValidator(_lower)] = Priority.NORMAL
    voting_config: Annotated[VotingConfig | None, BeforeValidator(_voting)] = None
    webhook_url: str | None = Field(default=None, max_length=2000)

    def wishes(self, stated: Stated = _NOTHING_STATED) -> Wishes:
        voting = self.voting_config or VotingConfig()
        return Wishes(Order(stated, voting.k, voting.max_votes), self.priority, self.webhook_url)


class ContractFields(AnalysisFields):
    contract_type: Words | None = Field(default=None, examples=["NDA"])
    parties: Annotated[list[Words], Field(max_length=100), BeforeValidator(_parties)] = Field(
        default=[], description="A JSON array, or the field once for each party."
    )
    jurisdiction: Words | None = None
    execution_date: Annotated[date | None, BeforeValidator(_day)] = None
    matter_id: str | None = Field(
        default=None, description="Without it, the contract gets a matter of its own."
    )

    def stated(self) -> Stated:
        parties = tuple(dict.fromkeys(filter(None, self.parties)))
        return Stated(self.contract_type, parties, self.jurisdiction, self.execution_date)


class RoomFields(AnalysisFields):
    path: list[str] = Field(
        default=[], description="Once for each file, in order. By default, the file's own name."
    )
    start: bool = Field(default=True, description="False to send more files before the analysis.")
