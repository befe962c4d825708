"""Mistakes in a user's entry that would otherwise leave it silent, or wrong on every contract."""

import tomllib
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from importlib.resources import files

from veridict.analysis.agents.comparison.library import SUBJECT, Entry, Position
from veridict.analysis.agents.comparison.specimens import specimen
from veridict.analysis.agents.comparison.values import CHOICES, PARTY_TERMS, PERIOD_TERMS
from veridict.analysis.facts.contract_types import OTHER
from veridict.analysis.findings import TermValue
from veridict.analysis.provisions import provisions

_NUMBERS = ("days", "months", "amount", "percent")
_PLACES = ("law", "forum", "currency")


def in_entry(entry: Entry, written: Mapping[str, Position]) -> Iterator[str]:
    """Each starts with the rest of its key, such as ".standard: is missing"."""
    if entry.provision not in provisions() and not entry.headings:
        hint = meant(entry.provision, provisions())
        yield f": is not a known provision{hint}, and has no headings to find it by"
        return
    if not entry.standard:
        yield ".standard: is missing"
        return
    for number, name in enumerate(entry.not_for, 1):
        if name not in _contract_types():
            yield f".not_for[{number}]: should be one of {', '.join(_contract_types())}"
    terms = specimen(entry.provision, entry.standard).findings[entry.provision].terms.values
    for name, position in written.items():
        yield from (f".positions.{name}.{each}" for each in _in_position(position, terms))


def meant(word: str, known: Collection[str]) -> str:
    return "".join(f" (did you mean {near}?)" for near in get_close_matches(word, known, n=1))


def _in_position(position: Position, terms: Mapping[str, TermValue]) -> Iterator[str]:
    known = [term for term in terms if term != "notice_unit"]
    for term, values in position.when.items():
        if term not in known:
            yield f"when.{term}: is not a term of this provision{meant(term, known)}"
        else:
            yield from _in_values(f"when.{term}", term, values)
    if position.term and position.term not in known:
        yield f"term: is not a term of this provision{meant(position.term, known)}"
    elif position.term:
        yield from _in_test(position, position.term)
    parties = [*(term for term in known if term in PARTY_TERMS), SUBJECT]
    for key, source in (("favours", position.favours), ("burdens", position.burdens)):
        if source and source not in parties:
            yield f"{key}: should be {' or '.join(parties)}"


def _in_test(position: Position, term: str) -> Iterator[str]:
    yield from _in_values("expected", term, position.expected)
    yield from _in_values("unexpected", term, position.unexpected)
    if position.mutual and term not in PARTY_TERMS:
        yield "mutual: is only for a term that names parties"
    for key, limit in (("at_least", position.at_least), ("at_most", position.at_most)):
        if limit is None:
            continue
        if term in PERIOD_TERMS:
            if not isinstance(limit, str):
                yield f'{key}: should be a period such as "30 days"'
        elif not term.endswith(_NUMBERS):
            yield f"{key}: is only for a term that is a number or a period"
        elif isinstance(limit, str):
            yield f"{key}: should be a number"


def _in_values(key: str, term: str, values: tuple[bool | float | str, ...]) -> Iterator[str]:
    kinds = set(map(type, values))
    if term in CHOICES:
        if set(values) - set(CHOICES[term]):
            yield f"{key}: should be among {', '.join(CHOICES[term])}"
    elif term in (*PARTY_TERMS, *PERIOD_TERMS, *_PLACES):
        if kinds - {str}:
            yield f"{key}: should be text in quotes"
    elif term.endswith(_NUMBERS):
        if kinds - {float}:
            yield f"{key}: should be a number"
    elif kinds - {bool}:
        yield f"{key}: should be true or false"


def _contract_types() -> list[str]:
    listed = (files("veridict.analysis.facts") / "contract_types.toml").read_text("utf-8")
    return [*dict.fromkeys(kind["name"] for kind in tomllib.loads(listed)["type"]), OTHER]
