"""What an issue may ask of a contract. The head of playbook.toml explains each key."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from veridict.analysis.provisions import provisions
from veridict.deal.playbook.vocabulary import one_of
from veridict.results.dates import Event, Life
from veridict.results.families import LackKind
from veridict.results.positions import Action, Stance, Structure
from veridict.toml_files import Table

OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
Provision = Annotated[str, AfterValidator(lambda key: one_of(key, provisions(), "provision"))]
Words = Annotated[tuple[str, ...], OneOrMore]
Values = Annotated[tuple[bool | int | float | str, ...], OneOrMore, Field(min_length=1)]
Count = Annotated[int, Field(ge=0, le=10_000, strict=True)]

_PARTY_KEYS = ("target_is", "target_is_not", "counterparty_is")
_VALUE_KEYS = ("terms", "at_most", "at_least")


class StepCondition(Table):
    action: Annotated[tuple[Action, ...], OneOrMore]
    provision: Annotated[tuple[Provision, ...], OneOrMore] = ()
    rule: Words = ()
    prior: bool | None = None
    automatic: bool | None = None
    condition: Literal["acquirer_is_competitor", "double_trigger"] | None = None


class Condition(Table):
    """Holds when all that it states holds."""

    provision: Provision | None = None
    step: StepCondition | None = None
    absent: Provision | None = None

    target_is: str | None = None
    target_is_not: str | None = None
    counterparty_is: str | None = None
    terms: dict[str, Values] = Field(default_factory=dict)
    at_most: dict[str, float] = Field(default_factory=dict)
    at_least: dict[str, float] = Field(default_factory=dict)

    signal: str | None = None
    falls_on: Literal["target", "counterparty"] | None = None
    marks: Words = ()
    without_marks: Words = ()
    no_signal: str | None = None

    stance: Annotated[tuple[Stance, ...], OneOrMore] = ()
    target_is_party: bool | None = None
    types: Words = ()
    not_types: Words = ()
    titled: Words = ()
    structure: Annotated[tuple[Structure, ...], OneOrMore] = ()
    rank_at_most: Count | None = None

    life: Annotated[tuple[Life, ...], OneOrMore] = ()
    event: Annotated[tuple[Event, ...], OneOrMore] = ()
    days_after_closing: Count = 0
    lacks: Annotated[tuple[LackKind, ...], OneOrMore] = ()

    also: "Condition | None" = None

    @property
    def term_names(self) -> list[tuple[str, str]]:
        """Each with the key that gives it."""
        parties = [(key, getattr(self, key)) for key in _PARTY_KEYS if getattr(self, key)]
        return parties + [(key, name) for key in _VALUE_KEYS for name in getattr(self, key)]

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.model_fields_set & Condition.model_fields.keys():
            raise ValueError("states no condition, so it would hold for every contract")
        if self.term_names and not self.provision:
            raise ValueError("asks about a term, so it needs `provision`")
        if (self.falls_on or self.marks or self.without_marks) and not self.signal:
            raise ValueError("asks about a signal, so it needs `signal`")
        return self
