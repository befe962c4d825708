"""The contracts that share a form, and the words in which each leaves it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from veridict.analysis.findings import TermValue
from veridict.analysis.provisions import provisions
from veridict.reports import wording
from veridict.reports.answers import Quote, quotes_of
from veridict.reports.digest import Digest, Row
from veridict.results.documents import Departure, TermDeparture

Marked = tuple[tuple[str, bool], ...]
"""A text in pieces, each with whether it differs."""


@dataclass(frozen=True, slots=True)
class Difference:
    row: Row
    kind: str
    quote: Quote
    here: Marked
    there: Marked
    other: str
    """The name of the contract compared with."""
    from_form: bool

    @property
    def link(self) -> str:
        return self.row.link(self.quote)


@dataclass(frozen=True, slots=True)
class FormGroup:
    number: int
    rows: Sequence[Row]
    differences: Sequence[Difference]

    @property
    def title(self) -> str | None:
        titles = Counter(row.title for row in self.rows if row.title)
        return max(titles, key=titles.__getitem__, default=None)

    @property
    def conforming(self) -> list[Row]:
        named = {difference.row.number for difference in self.differences}
        compared = {d.other for d in self.differences if not d.from_form}
        return [row for row in self.rows if row.number not in named and row.name not in compared]


def form_groups(digest: Digest) -> list[FormGroup]:
    names = {file.path: row.name for row, file in digest.contracts()}
    rows: defaultdict[int, list[Row]] = defaultdict(list)
    differences: defaultdict[int, list[Difference]] = defaultdict(list)
    for row, file in digest.contracts():
        if form := file.form:
            rows[form.number].append(row)
            # The second of a pair would only say the same again, the other way round.
            if form.contracts > 2 or len(rows[form.number]) == 1:
                differences[form.number] += (
                    *(_of_term(row, d, names[d.other_path]) for d in form.terms),
                    *(_difference(row, d, names[d.other_path]) for d in form.departures),
                )
    return [FormGroup(number, rows[number], differences[number]) for number in sorted(rows)]


def plain(text: Marked) -> str:
    return "".join(piece for piece, _ in text)


def _difference(row: Row, departure: Departure, other: str) -> Difference:
    here = _mark(departure.evidence.quote, departure.changed)
    there = _mark(departure.other_quote, departure.other_changed)
    (quote,) = quotes_of([departure.evidence])
    kind = departure.kind.capitalize()
    return Difference(row, kind, quote, tuple(here), tuple(there), other, departure.from_form)


def _of_term(row: Row, departure: TermDeparture, other: str) -> Difference:
    name = f"{provisions()[departure.provision].name}, {wording.term_name(departure.term).lower()}"

    def stated(value: TermValue) -> Marked:
        return (f"{name}: ", False), (wording.legible(wording.term_value(value)), True)

    (quote,) = quotes_of([departure.evidence])
    here, there = stated(departure.value), stated(departure.other_value)
    return Difference(row, "Term", quote, here, there, other, departure.from_form)


def _mark(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    for place, (start, end) in enumerate(pairwise(edges)):
        if start < end:
            yield wording.legible(text[start:end]), place % 2 == 1
