"""From a model's reply to typed values that can be compared, each held to the source."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from veridict.analysis.findings import TermValue
from veridict.analysis.terms.patterns import plain
from veridict.analysis.terms.roll import Member
from veridict.documents.model import Span
from veridict.llm.asking import Rejected, Rejection
from veridict.panel.excerpts import Excerpts
from veridict.panel.terms.mentions import STATED, mentions
from veridict.panel.terms.questions import Kind, Term


@dataclass(frozen=True, slots=True)
class Reading:
    values: Mapping[str, TermValue]
    unclear: frozenset[str]
    quotes: tuple[Span, ...]


class ReplyReader:
    def __init__(self, terms: Mapping[str, Term], shown: Excerpts, parties: list[Member]) -> None:
        self._terms = terms
        self._shown = shown
        self._parties = parties
        # Without the lines that give each passage's place: a section number is no figure.
        source = "\n".join(map(shown.contract.document.cut, shown.spans))
        kinds = {term.kind for term in terms.values()} & STATED
        self._stated = {kind: [m.value for m in mentions(kind, source)] for kind in kinds}

    def __call__(self, reply: BaseModel) -> Reading:
        given = reply.model_dump()
        quotes = tuple(map(self._shown.locate, given["quotes"]))
        if not quotes:
            raise Rejected(Rejection.QUOTE_NOT_IN_SOURCE)
        values = {name: self._value(term, given[name]) for name, term in self._terms.items()}
        return Reading(values, frozenset(given["unclear"]), quotes)

    def _value(self, term: Term, given: Any) -> TermValue:
        if given is None:
            return None
        if term.kind is Kind.CHOICES:
            return tuple(choice for choice in term.of if choice in given)
        if term.kind is Kind.PARTY:
            return self._party(given)
        if term.kind is Kind.PARTIES:
            named = set(map(self._party, given))
            return tuple(dict.fromkeys(p.label for p in self._parties if p.label in named))
        value: TermValue = self._as_stated(term.kind, given) if term.kind in STATED else given
        return value

    def _party(self, name: str) -> str:
        key = _name_key(name)
        by_label = (p for p in self._parties if _name_key(p.label) == key)
        by_spelling = (p for p in self._parties if key in map(_name_key, p.spellings))
        if party := next(by_label, None) or next(by_spelling, None):
            return party.label
        raise Rejected(Rejection.QUOTE_NOT_IN_SOURCE)

    def _as_stated(self, kind: Kind, given: Any) -> TermValue:
        """The source's own value, so that 60 and 60.0, or two names of a place, are one vote."""
        if kind in (Kind.PERIOD, Kind.PLACE):
            meant = [mention.value for mention in mentions(kind, given)]
            given = meant[0] if len(set(meant)) == 1 else None
        elif kind is Kind.CURRENCY:
            given = given.upper()
        for value in self._stated[kind]:
            if value is not None and value == given:
                return value
        worded = kind in (Kind.PLACE, Kind.CURRENCY)
        raise Rejected(Rejection.QUOTE_NOT_IN_SOURCE if worded else Rejection.NUMBER_NOT_IN_SOURCE)


def _name_key(name: str) -> str:
    return plain(name).lower().removeprefix("the ").rstrip(".")
