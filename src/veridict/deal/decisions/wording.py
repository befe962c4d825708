"""Subjects and answers in a few words, for the log, the queue and the list of changes."""

from veridict.analysis.findings import State, TermValue
from veridict.analysis.provisions import provisions
from veridict.analysis.terms import describe


def provision_name(key: str) -> str:
    """A log may outlive a provision of the catalogue."""
    return provisions()[key].name if key in provisions() else spaced(key)


def answer(provision: str, state: State, terms: dict[str, TermValue]) -> str:
    return (describe(provision, terms) or "found") if state is State.FOUND else "not found"


def spaced(key: str) -> str:
    return key.replace("_", " ")
