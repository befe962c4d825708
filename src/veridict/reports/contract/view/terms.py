"""The key terms, and the open questions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.reports import wording
from veridict.reports.contract.record.parts import Agreement
from veridict.reports.contract.record.report import KeyTerm, OpenQuestion, Query
from veridict.reports.contract.view.parts import STATUSES, Field, Link, Links, fields

_QUOTE_LENGTH = 220
_PLACES = 6


@dataclass(frozen=True, slots=True)
class Term:
    name: str
    text: str
    quote: str
    status: str
    places: tuple[Link, ...]
    votes: tuple[Field, ...]


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    detail: str
    moves_deals: bool
    places: tuple[Link, ...]


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    subjects: list[Subject]


def terms(every: Sequence[KeyTerm], links: Links, in_full: bool) -> list[Term]:
    return [
        _term(term, links)
        for term in every
        if term.state is State.FOUND and (in_full or _is_key(term))
    ]


def other_terms(every: Sequence[KeyTerm], in_full: bool) -> tuple[Field, ...]:
    """Only settled ones: the rest are among the open questions."""
    settled = [term for term in every if term.status is not Agreement.UNDECIDED]
    found = [t for t in settled if t.state is State.FOUND and not (in_full or _is_key(t))]
    absent = [t for t in settled if t.state is State.NOT_FOUND and (in_full or _is_key(t))]
    return fields(("Also found", _names(found)), ("Not found", _names(absent)))


def questions(every: Sequence[OpenQuestion], links: Links) -> list[Question]:
    """Each doubt once, with all that it applies to. Doubts about the reading head the report."""
    critical = {provision.name for provision in provisions().values() if provision.critical}
    subjects: defaultdict[str, list[Subject]] = defaultdict(list)
    for one in every:
        if one.kind is not Query.READING:
            places = links.to_each(one.evidence)[:_PLACES]
            doubt, _, detail = one.question.removesuffix(".").partition(": ")
            subjects[doubt].append(Subject(one.subject, detail, one.subject in critical, places))
    return [Question(text, listed) for text, listed in subjects.items()]


def _is_key(term: KeyTerm) -> bool:
    """It moves deals, says when the contract ends, or can be put in a line."""
    critical = provisions()[term.provision].critical
    return critical or term.provision == "expiration_date" or bool(term.summary)


def _names(listed: Sequence[KeyTerm]) -> str:
    return "; ".join(
        provisions()[term.provision].name
        + (f" ({wording.AGREED})" if term.status is Agreement.AGREED else "")
        for term in listed
    )


def _term(term: KeyTerm, links: Links) -> Term:
    quotes = (wording.opening(place.supporting_quote, _QUOTE_LENGTH) for place in term.evidence)
    return Term(
        name=provisions()[term.provision].name,
        text=term.summary or "",
        quote="" if term.summary else next(quotes, ""),
        status=STATUSES[term.status] or ("Terms in doubt" if term.open_terms else ""),
        places=links.to_each(term.evidence)[:2],
        votes=tuple(_votes(term)),
    )


def _votes(term: KeyTerm) -> Iterator[Field]:
    for name, rivals in term.term_rivals.items():
        count = " against ".join(f"{wording.term_value(r.value)} ({r.votes})" for r in rivals)
        outcome = "undecided" if name in term.open_terms else wording.AGREED
        yield Field(wording.term_name(name), f"{count or 'no vote was cast'}; {outcome}")
