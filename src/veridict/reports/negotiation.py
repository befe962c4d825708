"""The points that lawyers marked to raise, as a paper to take into a negotiation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count, groupby

from veridict.reports.blocks import (
    Block,
    Column,
    Content,
    Heading,
    Look,
    Paper,
    Paragraph,
    Role,
    Run,
    note,
    paragraph,
    strong,
    table,
)
from veridict.reports.wording import counted, day

_TITLE = "Points to raise in negotiation"
_COLUMNS = (
    Column("No.", 1),
    Column("Contract", 4),
    Column("Point", 6),
    Column("What the contract says", 10),
    Column("Our comments", 7),
)


@dataclass(frozen=True, slots=True)
class Passage:
    quote: str
    path: str
    citation: str


@dataclass(frozen=True, slots=True)
class Comment:
    by: str
    on: date
    text: str


@dataclass(frozen=True, slots=True)
class Talking:
    counterparty: str
    contract: str
    point: str
    answer: str | None
    """None if the review no longer has the point."""
    settled: bool
    recommendation: str | None
    passages: tuple[Passage, ...]
    comments: tuple[Comment, ...]


def negotiation_paper(matter: str, points: Sequence[Talking]) -> Paper:
    """`points` are in the order of their counterparties."""
    lead = f"{counted(len(points), 'point')}, with the team’s comments. Not for the other side."
    blocks: list[Block] = [paragraph(_TITLE, role=Role.TITLE), note(lead)]
    numbers = count(1)
    for counterparty, theirs in groupby(points, key=lambda point: point.counterparty):
        blocks.append(Heading(counterparty or "Counterparty not known", level=2))
        blocks.append(table(_COLUMNS, [_row(next(numbers), point) for point in theirs]))
    return Paper(_TITLE, tuple(blocks), matter, "Privileged and confidential", landscape=True)


def _row(number: int, point: Talking) -> Sequence[Content]:
    words = [each for passage in point.passages for each in _passage(passage)]
    comments = [each for comment in point.comments for each in _comment(comment)]
    return (
        str(number),
        point.contract,
        list(_point(point)),
        words or [note("No passage is quoted.")],
        comments or [note("None.")],
    )


def _point(point: Talking) -> Iterator[Paragraph]:
    yield paragraph(strong(point.point))
    yield paragraph(point.answer or "The review no longer has this point.")
    if not point.settled:
        yield paragraph(Run("Unsettled: check it first.", Look.DOUBT))
    if point.recommendation:
        yield paragraph(strong("Recommended: "), point.recommendation)


def _passage(passage: Passage) -> Iterator[Paragraph]:
    yield paragraph(f"“{' '.join(passage.quote.split())}”")
    yield paragraph(Run(", ".join(filter(None, (passage.path, passage.citation))), Look.CITATION))


def _comment(comment: Comment) -> Iterator[Paragraph]:
    yield paragraph(Run(f"{comment.by}, {day(comment.on)}", Look.QUIET))
    yield from (paragraph(line) for line in comment.text.splitlines() if line.strip())
