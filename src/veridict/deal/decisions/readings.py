"""What a lawyer's decision makes of a cell."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from veridict.analysis.findings import State
from veridict.analysis.terms import read_terms
from veridict.deal.decisions.quotes import Finder
from veridict.deal.decisions.records import Reading, Source, Words
from veridict.deal.decisions.request import Decision
from veridict.deal.decisions.terms import checked_terms, implied
from veridict.deal.room import Stored
from veridict.documents.model import Span
from veridict.errors import InputError
from veridict.results.cells import Cell
from veridict.results.documents import Party

ABSENT = Reading(State.NOT_FOUND)


def as_shown(cell: Cell, sources: Mapping[str, Source]) -> Reading:
    if cell.state is State.NOT_FOUND:
        return ABSENT
    quotes = tuple(Words(sources[e.path], e.quote, e.start) for e in cell.evidence)
    return Reading(State.FOUND, quotes, cell.terms, cell.open_terms)


def corrected(
    shown: Reading,
    decision: Decision,
    provision: str,
    parties: Sequence[Party],
    find: Finder,
    stored: Stored,
) -> Reading:
    """A term that the lawyer does not mention stays as it was read, and open if it was open."""
    if not (decision.quote or decision.terms):
        raise InputError("A correction needs a quote, or terms such as effect=consent.")
    given = checked_terms(provision, decision.terms, parties)
    if decision.quote:
        shown = _from_quote(provision, find(decision.quote), stored)
    elif shown.state is State.NOT_FOUND:
        raise InputError("The provision was not found, so give the quote that states it.")
    if given:
        given = implied(provision, given, shown.terms) | given
    still_open = tuple(name for name in shown.open_terms if name not in given)
    return replace(shown, terms=shown.terms | given, open_terms=still_open)


def _from_quote(provision: str, words: Words, stored: Stored) -> Reading:
    span = Span(words.start, words.start + len(words.text))
    terms = read_terms(provision, stored.contract(words.source.id), [span])
    return Reading(State.FOUND, (words,), terms.values, terms.open)
