"""One family's part of the review queue, each point with its place among all the others."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum

from veridict.analysis.agents.records import Severity
from veridict.answers.columns.queueing import from_the_line, with_questions
from veridict.deal.decisions.records import About, Topic
from veridict.deal.queue import is_pressing, ranked_questions
from veridict.reports.wording import legible
from veridict.results.queue import Question, Queue
from veridict.results.review import Review
from veridict.service.board.details import Detail
from veridict.service.board.subjects import Subject, subject_at, version_of

Weight = tuple[float, ...]
"""The least comes first."""


class Section(IntEnum):
    """The parts of `Review.queue`, in order."""

    STALE_COLUMNS = 0
    PRESSING = 1
    COLUMNS = 2
    REST = 3


@dataclass(frozen=True, slots=True)
class Point:
    subject: Subject
    version: str
    pressing: bool
    """Whether it could change the advice."""
    path: str
    title: str
    answer: str
    """The best reading so far."""
    reason: str
    severity: Severity | None = None
    stale: int | None = None
    """The number of a decision on it that no longer holds."""


def points_of(
    detail: Detail, part: Review, watched: Mapping[str, Severity]
) -> tuple[tuple[Weight, Point], ...]:
    """`part` is the detail as a review of its own."""
    return tuple(
        (weight, _point(detail, question, weight[0] <= Section.PRESSING))
        for weight, question in _weighed(detail, part, watched)
        if not _awaits_regrouping(detail, question)
    )


def _weighed(
    detail: Detail, part: Review, watched: Mapping[str, Severity]
) -> Iterator[tuple[Weight, Question]]:
    on_columns = [e for e in part.log if About.spelt(e.about).topic is Topic.COLUMN]
    advice = part.model_copy(update={"log": tuple(e for e in part.log if e not in on_columns)})
    for rank, question in ranked_questions(advice, watched):
        section = Section.PRESSING if is_pressing(rank) else Section.REST
        yield (section, *rank, question.stale or 0), question
    asked, keys = with_questions(Queue(), part.columns, on_columns), list(detail.columns)
    for question in asked.pressing:
        yield (Section.STALE_COLUMNS, question.stale or 0), question
    for question in asked.columns:
        key = About.spelt(question.about).key
        yield (Section.COLUMNS, keys.index(key), from_the_line(detail.columns[key])), question


def _awaits_regrouping(detail: Detail, question: Question) -> bool:
    """A lawyer has placed the document, and only the next conclusion can move it."""
    if not detail.family or question.about != Topic.FAMILY or question.stale:
        return False
    return any(m.path == question.path and m.mark for m in detail.family.members)


def _point(detail: Detail, question: Question, pressing: bool) -> Point:
    about = question.about or next(e.about for e in detail.log if e.number == question.stale)
    subject = subject_at(detail, question.path, about)
    return Point(
        subject=subject,
        version=version_of(detail, subject),
        pressing=pressing,
        path=question.path,
        title=legible(question.title),
        answer=legible(question.answer),
        reason=legible(question.reason.strip()),
        severity=question.severity,
        stale=question.stale,
    )
