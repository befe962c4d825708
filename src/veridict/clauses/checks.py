"""Checks a clause tree against its document."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from veridict.clauses.model import Clause, Method, Outline, Part
from veridict.documents.model import Document, Flag, FlagKind, PageSource, Span

LEAST_COVERAGE = 0.99
_LONGEST_GAP = 100
_BREAKS_OFF = re.compile(r"\b(?:the|a|an|of|in|under|with|by|to|this|[Ss]ections?|[Cc]lauses?)$")


class ProblemKind(StrEnum):
    INCOMPLETE_COVERAGE = "INCOMPLETE_COVERAGE"
    OVERLAPPING_CLAUSES = "OVERLAPPING_CLAUSES"
    ORPHANED_TEXT = "ORPHANED_TEXT"
    MALFORMED_BOUNDARY = "MALFORMED_BOUNDARY"
    UNACCOUNTED_PAGES = "UNACCOUNTED_PAGES"


class Severity(StrEnum):
    HIGH = "HIGH"
    MEDIUM = "MEDIUM"


@dataclass(frozen=True, slots=True)
class Problem:
    kind: ProblemKind
    severity: Severity
    message: str
    """Holds no document text."""
    clauses: tuple[int, ...] = ()
    span: Span | None = None
    pages: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Validation:
    coverage_ratio: float
    """The share of the text, white space aside, that lies in at least one clause."""
    errors: tuple[Problem, ...]

    @property
    def is_valid(self) -> bool:
        return not self.errors

    @property
    def error_count(self) -> int:
        return len(self.errors)


def check_outline(document: Document, outline: Outline) -> Validation:
    clauses = sorted(outline.clauses, key=lambda clause: clause.span)
    gaps = {gap: _size(document.cut(gap)) for gap in _gaps(document, clauses)}
    coverage = 1 - sum(gaps.values()) / max(1, _size(document.text))
    problems = (
        *_low_coverage(coverage),
        *_overlaps(clauses),
        *_orphans(gaps),
        *_cut_sentences(document, clauses),
        *_missing_pages(document, clauses),
    )
    return Validation(coverage, problems)


def structure_flags(document: Document, validation: Validation) -> tuple[Flag, ...]:
    """What a lawyer must hear of: text that no clause holds, unless the reader said so already."""
    known = {
        page for flag in document.flags if flag.kind is FlagKind.UNREAD_PAGES for page in flag.pages
    }
    return tuple(
        Flag(FlagKind.STRUCTURE, problem.message, problem.pages)
        for problem in validation.errors
        if problem.severity is Severity.HIGH and not (problem.pages and known >= set(problem.pages))
    )


def _size(text: str) -> int:
    return len(text) - sum(map(text.count, " \t\n"))


def _gaps(document: Document, clauses: list[Clause]) -> Iterator[Span]:
    reached = 0
    for clause in clauses:
        if clause.span.start > reached:
            yield Span(reached, clause.span.start)
        reached = max(reached, clause.span.end)
    yield Span(reached, len(document.text))


def _low_coverage(coverage: float) -> Iterator[Problem]:
    if coverage < LEAST_COVERAGE:
        message = f"Only {coverage:.1%} of the text lies in a clause."
        yield Problem(ProblemKind.INCOMPLETE_COVERAGE, Severity.HIGH, message)


def _overlaps(clauses: list[Clause]) -> Iterator[Problem]:
    furthest = None
    for clause in clauses:
        if furthest and furthest.span.overlaps(clause.span):
            pair = (furthest.index, clause.index)
            message = "Two clauses hold the same text."
            yield Problem(ProblemKind.OVERLAPPING_CLAUSES, Severity.MEDIUM, message, pair)
        if furthest is None or clause.span.end > furthest.span.end:
            furthest = clause


def _orphans(gaps: dict[Span, int]) -> Iterator[Problem]:
    for gap, size in gaps.items():
        if size > _LONGEST_GAP:
            message = f"{size} characters lie in no clause."
            yield Problem(ProblemKind.ORPHANED_TEXT, Severity.MEDIUM, message, span=gap)


def _cut_sentences(document: Document, clauses: list[Clause]) -> Iterator[Problem]:
    """A lead-in rightly stops in mid-sentence, as its list completes it. Nothing else may."""
    for clause, following in pairwise(clauses):
        if following.parent == clause.index or clause.part not in (Part.BODY, Part.EXHIBIT):
            continue
        start, end = max(clause.body_start, clause.span.end - 12), clause.span.end
        runs_on = following.method is not Method.NUMBERING and (
            document.text[end - 1].islower() and document.text[following.span.start].islower()
        )
        if runs_on or _BREAKS_OFF.search(document.text, start, end):
            message = "A clause ends in the middle of a sentence."
            yield Problem(ProblemKind.MALFORMED_BOUNDARY, Severity.MEDIUM, message, (clause.index,))


def _missing_pages(document: Document, clauses: list[Clause]) -> Iterator[Problem]:
    """A page is accounted for if it is blank, or if it was read and its text is in a clause."""
    covered = {box.page for clause in clauses for box in document.boxes(clause.span)}
    missing = {line.box.page for line in document.lines} - covered
    missing |= {page.number for page in document.pages if page.source is PageSource.UNREAD}
    if missing:
        pages = tuple(sorted(missing))
        message = f"No clause accounts for {len(pages)} of the pages."
        yield Problem(ProblemKind.UNACCOUNTED_PAGES, Severity.HIGH, message, pages=pages)
