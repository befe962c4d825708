"""Typed terms as a lawyer gives them, checked and kept in step with those that repeat them."""

import re
from collections.abc import Mapping, Sequence

from veridict.analysis.findings import TermValue
from veridict.deal.decisions.naming import one_of, slug
from veridict.errors import InputError
from veridict.panel.terms.mentions import mentions
from veridict.panel.terms.questions import Kind, Term, term_questions
from veridict.results.documents import Party

Values = dict[str, TermValue]

_NOTHING = {"", "null", "none", "not_stated"}
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
# Three decimals are refused: "1.250" is over a thousand in much of the world.
_NUMBER = re.compile(r"[$£€]?(\d{1,3}(?:[,_]\d{3}){1,5}|\d{1,15})(\.\d{1,2})? ?%?")
_EXAMPLES = {Kind.PERIOD: "2 months", Kind.CURRENCY: "USD", Kind.AMOUNT: "250,000"}
_PERIODS = {"days": "period", "notice_days": "notice_period"}


def checked_terms(provision: str, given: Mapping[str, object], parties: Sequence[Party]) -> Values:
    known = term_questions().get(provision, {})
    values = {}
    for typed, value in given.items():
        name = one_of(typed, known, f"a term of {provision}")
        try:
            values[name] = _value(known[name], value, parties)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return values


def implied(provision: str, given: Values, before: Values) -> Values:
    """Some terms say one thing twice, and the advice must not go on reading the old one."""
    moved = {name: value for name, value in given.items() if value != before.get(name)}
    also: Values = {}
    if "effects" in given and isinstance(effects := given["effects"], tuple):
        also["effect"] = effects[0] if effects else "none"
    if "effect" in moved:
        effect = moved["effect"]
        also["effects"] = () if effect in (None, "none") else (str(effect),)
    if (also | moved).get("effect", "termination_right") != "termination_right":
        also["automatic_termination"] = False
    if moved.get("holder"):
        also["holder_is_other_party"] = False
    if moved.get("consent_required") is False or moved.get("consent_standard"):
        also["outright_ban"] = False
    if moved.get("outright_ban"):
        also |= {"consent_required": True, "consent_standard": None}
    for days, period in _PERIODS.items():
        if days in moved:
            also[period] = None if moved[days] is None else f"{moved[days]} days"
        if period in moved:
            also[days] = next((m.value for m in mentions(Kind.DAYS, str(moved[period]))), None)
    return {name: value for name, value in also.items() if name in term_questions()[provision]}


def _value(term: Term, given: object, parties: Sequence[Party]) -> TermValue:
    if term.kind in (Kind.CHOICES, Kind.PARTIES):
        items = _items(given, parties)
        if term.kind is Kind.PARTIES:
            return tuple(dict.fromkeys(_party(item, parties) for item in items))
        chosen = {one_of(item, term.of, "a value of this term") for item in items}
        return tuple(choice for choice in term.of if choice in chosen)
    text = "" if given is None else str(given).strip()
    if term.kind is not Kind.FLAG and slug(text) in _NOTHING.difference(term.of):
        return None
    if term.kind in (Kind.FLAG, Kind.MAYBE):
        return _FLAGS[one_of(text, _FLAGS, "yes or no")]
    if term.kind is Kind.CHOICE:
        return one_of(text, term.of, "a value of this term")
    return _party(text, parties) if term.kind is Kind.PARTY else _stated(term.kind, text)


def _items(given: object, parties: Sequence[Party]) -> list[str]:
    if isinstance(given, list | tuple | set):
        return [str(item) for item in given]
    text = "" if given is None else str(given)
    if slug(text) in _NOTHING:
        return []
    # "Heron Analytics, Inc." is one party.
    is_a_name = any(slug(text) == slug(party.name) for party in parties)
    return [text] if is_a_name else [item.strip() for item in text.split(",") if item.strip()]


def _party(name: str, parties: Sequence[Party]) -> str:
    """Terms name a party by its role. With under two known, the lawyer may know of another."""
    labels = {party.name: party.role or party.name for party in parties}
    labels |= {label: label for label in labels.values()}
    if len(set(labels.values())) < 2 and slug(name) not in map(slug, labels):
        return name
    return labels[one_of(name, labels, "a party to this contract")]


def _stated(kind: Kind, text: str) -> TermValue:
    if kind is Kind.CURRENCY:
        read: list[TermValue] = [text.upper()] if re.fullmatch("[A-Za-z]{3}", text) else []
    elif kind is Kind.PLACE:
        read = [mention.value for mention in mentions(kind, text.title())] or [text]
    elif kind is not Kind.PERIOD and (number := _NUMBER.fullmatch(text)):
        value = float(re.sub("[,_]", "", number[1]) + (number[2] or ""))
        read = [int(value) if value.is_integer() else value]
    elif kind is Kind.LENGTH:  # Its unit is a term of its own.
        read = []
    else:
        read = [mention.value for mention in mentions(kind, text) if not mention.doubtful]
    if len(set(read)) != 1:
        raise InputError(f"'{text}' cannot be read. Write it like {_EXAMPLES.get(kind, '30')}.")
    return read[0]
