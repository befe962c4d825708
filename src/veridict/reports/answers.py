"""A cell as the reader meets it: a short answer, how it stands, and the words behind it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from veridict.analysis.findings import Doubt, State
from veridict.analysis.terms import describe
from veridict.reports import wording
from veridict.results.cells import Cell, Evidence

ANSWER_LENGTH = 130
OPEN_TERMS_NAMED = 3


class Standing(StrEnum):
    FOUND = "found"
    OPEN_TERMS = "open_terms"
    """Found and settled, with a term that the jury could not read with confidence."""
    PERHAPS_FOUND = "perhaps_found"
    PERHAPS_ABSENT = "perhaps_absent"
    NOT_FOUND = "not_found"


STANDINGS = {
    Standing.FOUND: "Found",
    Standing.OPEN_TERMS: "Found, with open terms",
    Standing.PERHAPS_FOUND: "Unsettled, leaning to found",
    Standing.PERHAPS_ABSENT: "Unsettled, leaning to not found",
    Standing.NOT_FOUND: "Not found",
}


@dataclass(frozen=True, slots=True)
class Quote:
    text: str
    citation: str
    section: str | None
    page: int | None
    start: int
    end: int
    path: str

    @property
    def anchor(self) -> str:
        """The quote's id in the text view. report.js spells it the same way."""
        return f"q{self.start}-{self.end}"


@dataclass(frozen=True, slots=True)
class Term:
    name: str
    value: str
    open: bool = False
    agreed: bool = False
    """Settled by language models, whose error on terms is not measured."""
    rivals: str = ""


@dataclass(frozen=True, slots=True)
class Answer:
    standing: Standing
    text: str
    chance: str
    summarised: bool = False
    """Whether the text is made from the terms, as opposed to the opening of the quote."""
    quotes: tuple[Quote, ...] = ()
    """The evidence or, where the jury leans to not found, its nearest candidates."""
    terms: tuple[Term, ...] = ()
    term_quotes: tuple[Quote, ...] = ()
    votes: tuple[tuple[str, str, float], ...] = ()
    """Each juror, its answer and its weight."""
    lead: float = 0.0
    lead_needed: float | None = None
    unmeasured: tuple[Doubt, ...] = ()
    rivals: str = ""
    """How the language models voted."""
    queued_because: str = ""
    """Empty when nothing about the cell needs a lawyer."""
    decision: str = ""
    stale: bool = False
    """Whether that decision no longer applies."""
    amended: str = ""
    """For a term in force, what the last document to touch it did."""
    gap: str = ""
    """The missing documents that keep it unsettled."""


def answer_for(provision: str, cell: Cell) -> Answer:
    standing = _standing(cell)
    found = cell.state is State.FOUND
    quotes = () if standing is Standing.NOT_FOUND else quotes_of(cell.evidence)
    terms = _terms(cell) if found else ()
    summary = wording.legible(describe(provision, cell.terms)) if found else ""
    return Answer(
        standing=standing,
        text=(summary or _opening(quotes)) if found else wording.NOT_FOUND,
        summarised=bool(summary),
        chance=wording.chance(cell.probability),
        quotes=quotes,
        terms=terms,
        term_quotes=quotes_of(cell.term_sources) if found else (),
        votes=tuple((vote.juror, vote.value, round(vote.weight, 2)) for vote in cell.votes),
        lead=round(cell.lead, 2),
        lead_needed=None if cell.lead_needed is None else round(cell.lead_needed, 2),
        unmeasured=cell.unmeasured,
        rivals=wording.rivals(cell.rivals),
        queued_because=" ".join(filter(None, (_why_unsettled(cell), _why_open(terms)))),
        decision=wording.decision(cell.mark),
        stale=bool(cell.mark and cell.mark.stale),
    )


def quotes_of(evidence: Iterable[Evidence]) -> tuple[Quote, ...]:
    return tuple(map(_quote, evidence))


def open_terms(terms: Iterable[Term]) -> str:
    names = [term.name.lower() for term in terms if term.open]
    others = len(names) - OPEN_TERMS_NAMED
    return ", ".join(names[:OPEN_TERMS_NAMED]) + (f" and {others} more" if others > 0 else "")


def model_notes(answer: Answer) -> Iterator[str]:
    """What language models said of the points that are still open."""
    if answer.rivals and answer.standing in (Standing.PERHAPS_FOUND, Standing.PERHAPS_ABSENT):
        yield f"Language models voted: {answer.rivals}."
    for term in answer.terms:
        if term.open and term.rivals:
            yield f"{term.name}, by language models: {term.rivals}."


def _quote(evidence: Evidence) -> Quote:
    section = wording.legible(evidence.section) if evidence.section else None
    return Quote(
        wording.legible(evidence.quote),
        wording.citation(section, evidence.page),
        section,
        evidence.page,
        evidence.start,
        evidence.end,
        evidence.path,
    )


def _standing(cell: Cell) -> Standing:
    if cell.state is State.NOT_FOUND:
        return Standing.NOT_FOUND if cell.settled else Standing.PERHAPS_ABSENT
    if not cell.settled:
        return Standing.PERHAPS_FOUND
    return Standing.OPEN_TERMS if cell.open_terms else Standing.FOUND


def _opening(quotes: tuple[Quote, ...]) -> str:
    return f"“{wording.opening(quotes[0].text, ANSWER_LENGTH)}”" if quotes else "Found"


def _terms(cell: Cell) -> tuple[Term, ...]:
    """The terms that are stated or open, with those that are a plain "no" last."""
    stated = (name for name, value in cell.terms.items() if value not in (None, ()))
    values = {name: cell.terms.get(name) for name in (*stated, *cell.agreed_terms)}
    names = sorted(dict.fromkeys((*values, *cell.open_terms)), key=lambda n: values.get(n) is False)
    readings = {name: wording.term_reading(name, values.get(name)) for name in names}
    return tuple(
        Term(
            label,
            wording.legible(said) if name in values else "No reading",
            name in cell.open_terms,
            name in cell.agreed_terms,
            wording.rivals(cell.term_rivals.get(name, ())),
        )
        for name, (label, said) in readings.items()
    )


def _why_unsettled(cell: Cell) -> str:
    if cell.settled:
        return ""
    if cell.state is State.NOT_FOUND and Doubt.UNREAD_TEXT in cell.unmeasured:
        return "Not found in what was read, but part of the document was not read."
    if cell.state is State.NOT_FOUND:
        return "Not found, but not ruled out."
    return "Perhaps there, but not sure enough to settle."


def _why_open(terms: tuple[Term, ...]) -> str:
    names = open_terms(terms)
    return f"Terms in doubt: {names}." if names else ""
