"""Reads the library's own wording as a contract, to learn what positions it takes."""

import re
from collections.abc import Iterator

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import phrases
from veridict.analysis.agents.comparison.library import PLACEHOLDER, Entry, Position
from veridict.analysis.agents.comparison.roles import fill
from veridict.analysis.agents.comparison.values import (
    PARTY_TERMS,
    PERIOD_TERMS,
    RESTATED,
    as_tuple,
    period_in,
    settled_terms,
)
from veridict.analysis.agents.comparison.verdicts import judge, said
from veridict.analysis.agents.records import DeviationType, Severity
from veridict.analysis.findings import Contract, Facts, Finding, Party, State, TermValue
from veridict.analysis.terms import read_terms
from veridict.clauses.outline import build_outline
from veridict.clauses.sentences import sentences
from veridict.documents.builder import DocumentBuilder
from veridict.documents.model import BlockKind, Span, Style
from veridict.voting.tally import Tally

_ROLES = {
    "supplier": "Supplier",
    "customer": "Customer",
    "bound": "Supplier",
    "counterparty": "Customer",
}
_FACTS = Facts(parties=(Party("Supplier", "Supplier"), Party("Customer", "Customer")))


def specimen(provision: str, wording: str) -> Case:
    """A contract between Supplier and Customer that holds nothing but the wording."""
    builder = DocumentBuilder()
    builder.add(fill(wording, _ROLES), BlockKind.PARAGRAPH, Style())
    document = builder.build("text")
    contract = Contract(document, build_outline(document), _FACTS)
    evidence = tuple(sentences(document.text, Span(0, len(document.text))))
    terms = read_terms(provision, contract, evidence)
    return Case(contract, [Finding(provision, State.FOUND, 1.0, evidence, Tally(), terms)])


def positions_kept(entry: Entry) -> dict[str, Position]:
    """Those of an entry's positions that its standard wording does not itself depart from."""
    case = specimen(entry.provision, entry.standard)
    verdicts = {name: judge(case, entry, each) for name, each in entry.positions.items()}
    return {n: entry.positions[n] for n, v in verdicts.items() if not (v and v.departure)}


def positions_taken(entry: Entry) -> dict[str, Position]:
    """What the standard wording states, and the entry's positions on all that it leaves out."""
    case = specimen(entry.provision, entry.standard)
    terms = settled_terms(case.findings[entry.provision])
    stated = {term: p for term, value in terms.items() for p in _on_term(term, value)}
    kept = {n: p for n, p in positions_kept(entry).items() if p.term not in stated}
    periods = dict(_on_periods(case, entry))
    return {**kept, **stated, **periods} or {"wording": _word_for_word(entry.standard)}


def _on_term(term: str, value: TermValue) -> Iterator[Position]:
    """Silence states nothing, and the names of the specimen's parties are not the wording's."""
    name = term.replace("_", " ")
    if term in PARTY_TERMS:
        if len(as_tuple(value)) > 1 and term != "exception_holders":
            yield _derived(
                "It applies to one party; the standard is mutual.", term=term, mutual=True
            )
    elif term not in RESTATED and value not in (False, (), "unspecified"):
        shown = ", ".join("yes" if v is True else str(v) for v in as_tuple(value))
        description = f"The clause differs from the standard on {name} ({shown.replace('_', ' ')})."
        if term in PERIOD_TERMS:
            yield _derived(description, term=term, at_least=value, at_most=value)
        else:
            yield _derived(description, term=term, expected=value)


def _on_periods(case: Case, entry: Entry) -> Iterator[tuple[str, Position]]:
    """Our limits on a period in the wording, moved to the period that this wording has."""
    for name, position in entry.positions.items():
        words = said(case, entry, position) if position.limits and not position.term else None
        if words and (period := period_in(words)) and period.written:
            end, more = ("at_most", "longer") if position.at_most else ("at_least", "shorter")
            description = f"The period is {more} than the standard {period.written}."
            yield (
                name,
                position.model_copy(update={end: period.written, "description": description}),
            )


def _word_for_word(standard: str) -> Position:
    runs = (" ".join(re.findall(r"\w+", run)) for run in PLACEHOLDER.split(standard)[::2])
    phrase = f" {phrases.GAP} ".join(filter(None, runs))
    return _derived(
        "The clause is not in the standard words.", lacks=phrase or "none", severity=Severity.LOW
    )


def _derived(description: str, **tests: object) -> Position:
    told = {"type": DeviationType.NON_STANDARD, "severity": Severity.MEDIUM}
    return Position.model_validate({**told, "description": description, **tests})
