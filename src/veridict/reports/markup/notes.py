"""Which words of a contract to highlight, and what to say of each."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise

from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.clauses.sentences import trim
from veridict.documents.model import Span
from veridict.reports.answers import answer_for
from veridict.reports.families import CHANGES, label_of
from veridict.reports.markup.standing import ENDING, Standing
from veridict.reports.wording import legible
from veridict.results.cells import Cell, Ruling


class Tint(Enum):
    """Words with several notes take the first of these that applies."""

    RED_FLAG = "ffb3a7"
    UNSETTLED = "b3dcff"
    FOUND = "fff09e"
    SUPERSEDED = "d9d9d9"


@dataclass(frozen=True, slots=True)
class Note:
    span: Span
    tint: Tint
    text: str


def notes_on(standing: Standing, text: str) -> list[Note]:
    """In reading order. None overlaps another, where a viewer would mix their colours."""
    notes = [*_flags(standing), *_findings(standing)]
    edges = sorted({edge for note in notes for edge in (note.span.start, note.span.end)})
    by_span: defaultdict[Span, list[Note]] = defaultdict(list)
    for note in notes:
        within = edges[bisect_left(edges, note.span.start) : bisect_right(edges, note.span.end)]
        for start, end in pairwise(within):
            by_span[trim(text, Span(start, end))].append(note)
    return [
        Note(
            span,
            min((note.tint for note in shared), key=list(Tint).index),
            legible("\n\n".join(dict.fromkeys(note.text for note in shared))),
        )
        for span, shared in sorted(by_span.items())
        if span.start < span.end
    ]


def _flags(standing: Standing) -> Iterator[Note]:
    for flag in standing.flags:
        kind = "Red flag" if flag.settled else "Possible red flag, unsettled"
        text = f"{kind} ({flag.severity}): {flag.title}. {flag.finding} {flag.doubt or ''}".strip()
        for span in standing.spans(flag.evidence):
            yield Note(span, Tint.RED_FLAG if flag.settled else Tint.UNSETTLED, text)


def _findings(standing: Standing) -> Iterator[Note]:
    for key, cell in standing.file.provisions.items():
        if cell.state is not State.FOUND or is_dismissed(standing, key):
            continue
        text = _said(key, cell)
        for span in standing.spans(cell.evidence):
            tint, caution = Tint.FOUND if cell.settled else Tint.UNSETTLED, ""
            if standing.is_set_aside:
                tint, caution = Tint.SUPERSEDED, "This version is not the one in force. "
            elif standing.family and (version := standing.later(key, span)):
                tint = Tint.SUPERSEDED if version.change in ENDING else tint
                by = label_of(standing.family, version.path)
                caution = f"{CHANGES[version.change]} by {by}. "
            yield Note(span, tint, caution + text)


def is_dismissed(standing: Standing, provision: str) -> bool:
    """In the document, or as a term in force."""
    in_force = standing.family.provisions if standing.family else {}
    marks = (
        cells[provision].mark
        for cells in (standing.file.provisions, in_force)
        if provision in cells
    )
    return any(mark and mark.ruling is Ruling.DISMISSED and not mark.stale for mark in marks)


def _said(key: str, cell: Cell) -> str:
    answer = answer_for(key, cell)
    name = provisions()[key].name + ("" if cell.settled else " (unsettled)")
    lead = f"{name}: {answer.text}" if answer.summarised else name
    return "\n".join(filter(None, (lead, answer.queued_because, answer.decision)))
