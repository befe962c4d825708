"""Each clause's text, with the agents' notes and the votes beside it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from veridict.clauses.taxonomy import ClauseType
from veridict.reports import wording
from veridict.reports.contract.record.clause import ClauseReport
from veridict.reports.contract.record.parts import Cited, Count
from veridict.reports.contract.view.notes import Note, notes_on
from veridict.reports.contract.view.parts import Links

_LONGEST_NUMBER = len("ARTICLE XXVIII - ")


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    anchor: int | None
    marked: bool


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    citation: str
    href: str | None
    kind: str
    is_heading: bool
    flagged: bool
    runs: tuple[Run, ...]
    notes: tuple[Note, ...]


def entries(
    clauses: Sequence[ClauseReport], links: Links, quoted: Sequence[int]
) -> Iterator[Entry]:
    """`quoted` holds, in order, the offsets that the summary links to."""
    before: Sequence[Count] = ()
    for clause in clauses:
        place, answer = clause.source_location, clause.voting_analysis.winning_answer
        notes = notes_on(clause, links, before)
        before = clause.voting_analysis.vote_distribution.provisions
        is_guess = bool(clause.decomposition_metadata.alternative_classifications)
        is_plain = is_guess or not notes or clause.clause_type is ClauseType.OTHER
        yield Entry(
            number=clause.sequence_number,
            citation=wording.citation(place.section, place.page_start),
            href=links.page(place.page_start),
            kind="" if is_plain else clause.clause_type,
            is_heading=not notes and _is_heading(clause),
            flagged=bool(clause.risk_assessment.risk_factors) or answer.clarification_required,
            runs=_runs(clause, quoted),
            notes=notes,
        )


def _is_heading(clause: ClauseReport) -> bool:
    text, title = clause.clause_text.rstrip(" .:\n"), clause.clause_title or ""
    return bool(title) and text.endswith(title) and len(text) - len(title) <= _LONGEST_NUMBER


def _runs(clause: ClauseReport, quoted: Sequence[int]) -> tuple[Run, ...]:
    """The words behind an issue are marked, and every quote's start has an anchor."""
    start, end = clause.source_location.char_offset_start, clause.source_location.char_offset_end
    answer = clause.voting_analysis.winning_answer
    flagged: list[Cited] = [
        *(answer.risks_identified or ()),
        *(answer.deviations_from_standard or ()),
        *(answer.undefined_terms or ()),
    ]
    anchors = set(quoted[bisect_left(quoted, start) : bisect_left(quoted, end)])
    edges = {start, end, *anchors, *(edge for item in flagged for edge in (item.start, item.end))}
    return tuple(
        Run(
            clause.clause_text[left - start : right - start],
            left if left in anchors else None,
            any(item.start <= left < item.end for item in flagged),
        )
        for left, right in pairwise(sorted(edge for edge in edges if start <= edge <= end))
    )
