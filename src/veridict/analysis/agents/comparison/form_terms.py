"""Typed terms on which a contract differs from the others on its form."""

from collections import defaultdict
from dataclasses import dataclass

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison.values import (
    PARTY_TERMS,
    RESTATED,
    as_tuple,
    settled_terms,
)
from veridict.analysis.findings import TermValue
from veridict.analysis.terms.roll import ROLES
from veridict.documents.model import Span


@dataclass(frozen=True, slots=True)
class TermDifference:
    provision: str
    term: str
    value: TermValue
    other_value: TermValue
    span: Span
    other: str
    shared_by: int
    from_form: bool


class TermTally:
    def __init__(self, size: int) -> None:
        self._size = size
        self._holders: defaultdict[tuple[str, str], dict[TermValue, list[str]]] = defaultdict(dict)
        self._read: defaultdict[str, list[tuple[str, str, TermValue, Span]]] = defaultdict(list)

    def add(self, name: str, case: Case) -> None:
        for provision, finding in case.findings.items():
            for term, value in settled_terms(finding).items():
                if term not in RESTATED and not _is_a_name(term, value):
                    self._holders[provision, term].setdefault(value, []).append(name)
                    self._read[name].append((provision, term, value, finding.evidence[0]))

    def differences(self, name: str) -> tuple[TermDifference, ...]:
        found = []
        for provision, term, value, span in self._read[name]:
            holders = self._holders[provision, term]
            rivals = (rival for rival in holders if rival != value)
            usual = max(rivals, key=lambda rival: len(holders[rival]), default=None)
            if usual is not None and len(others := holders[usual]) >= len(holders[value]):
                most = 2 * len(others) > self._size
                found.append(
                    TermDifference(
                        provision, term, value, usual, span, others[0], len(others), most
                    )
                )
        return tuple(found)


def _is_a_name(term: str, value: TermValue) -> bool:
    """A party that goes by its own name, not a role, is a blank."""
    return term in PARTY_TERMS and not all(str(who).lower() in ROLES for who in as_tuple(value))
