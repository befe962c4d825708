"""The fields of a correction, each typed as its term is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from veridict.analysis.findings import TermValue
from veridict.panel.terms.questions import Kind
from veridict.reports import wording
from veridict.results.columns import AnswerType
from veridict.results.documents import Party
from veridict.service.board.cells import TermShown

Control = Literal["select", "checkboxes", "number", "date", "text", "names"]

YES_OR_NO = (("yes", "Yes"), ("no", "No"))
_NOT_STATED = ("", wording.NOT_STATED)
_NUMBERS = (Kind.DAYS, Kind.MONTHS, Kind.LENGTH, Kind.AMOUNT, Kind.PERCENT)
_TERM_EXAMPLES = {
    Kind.PERIOD: "Such as 2 months",
    Kind.CURRENCY: "Such as USD",
    Kind.PLACE: "A state or a country",
}
_VALUE_EXAMPLES = {
    AnswerType.PERIOD: "Such as 45 days",
    AnswerType.AMOUNT: "Such as USD 250,000",
    AnswerType.PERCENT: "Such as 5%",
}


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    label: str
    control: Control
    values: tuple[str, ...] = ()
    options: tuple[tuple[str, str], ...] = ()
    """Each value with its label."""
    example: str = ""
    open: bool = False


def term_field(term: TermShown, parties: Sequence[Party]) -> Field:
    values = _values(term.value)
    control, options = _control(term, parties, values)
    example = _TERM_EXAMPLES.get(term.kind, "") if term.kind else ""
    return Field(term.key, term.name, control, values, options, example, term.open)


def value_field(type: AnswerType, exact: object, shown: str) -> Field:
    """Of an own column. Left empty, the value is read from the quote."""
    if type is AnswerType.YES_NO:
        values = _values(exact) if isinstance(exact, bool) else ()
        return Field("to", "Answer", "select", values, (("", "Read it from the quote"), *YES_OR_NO))
    if type in (AnswerType.DATE, AnswerType.NUMBER):
        control: Control = "date" if type is AnswerType.DATE else "number"
        return Field("to", "Answer", control, () if exact is None else (str(exact),))
    return Field("to", "Answer", "text", (shown,), example=_VALUE_EXAMPLES.get(type, ""))


def _control(
    term: TermShown, parties: Sequence[Party], values: Sequence[str]
) -> tuple[Control, tuple[tuple[str, str], ...]]:
    choices = tuple((each, wording.capitalised(wording.term_value(each))) for each in term.choices)
    named = {p.role or p.name: f"{p.role} ({p.name})" if p.role else p.name for p in parties}
    # With under two parties known, the lawyer may know of another.
    listed = len(named) > 1
    sides = tuple((named | {value: named.get(value, value) for value in values}).items())
    match term.kind:
        case Kind.FLAG:
            return "select", YES_OR_NO if values else (_NOT_STATED, *YES_OR_NO)
        case Kind.MAYBE:
            return "select", (_NOT_STATED, *YES_OR_NO)
        case Kind.CHOICE:
            return "select", (_NOT_STATED, *choices)
        case Kind.CHOICES:
            return "checkboxes", choices
        case Kind.PARTY if listed:
            return "select", (_NOT_STATED, *sides)
        case Kind.PARTIES:
            return ("checkboxes", sides) if listed else ("names", ())
    return "number" if term.kind in _NUMBERS else "text", ()


def _values(value: TermValue) -> tuple[str, ...]:
    match value:
        case None:
            return ()
        case bool():
            return ("yes" if value else "no",)
        case int() | float():
            return (wording.term_value(value).replace(",", ""),)
        case str():
            return (value,)
    return tuple(value)
