"""Each clause's text, with the agents' notes and the votes beside it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from veridict.analysis.agents.records import Agent, PointType
from veridict.analysis.provisions import provisions
from veridict.clauses.taxonomy import ClauseType
from veridict.reports import wording
from veridict.reports.contract import phrases
from veridict.reports.contract.record.clause import ClauseReport
from veridict.reports.contract.record.outputs import Outputs
from veridict.reports.contract.record.parts import Agreement, Cited, Count, Voted
from veridict.reports.contract.view.parts import STATUSES, Field, Links, fields, in_words, tally

_LIMITS = {
    "liability_cap": "Cap",
    "indemnity_cap": "Indemnity cap",
    "damages_limitation": "Excluded loss",
    "deductible": "Basket",
}


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    anchor: int | None
    marked: bool


@dataclass(frozen=True, slots=True)
class Note:
    label: str
    text: str
    details: tuple[Field, ...] = ()
    level: str = ""
    status: str = ""
    href: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    citation: str
    href: str | None
    title: str
    kind: str
    flagged: bool
    runs: tuple[Run, ...]
    notes: tuple[Note, ...]


def entry(clause: ClauseReport, links: Links, quoted: Sequence[int]) -> Entry:
    """`quoted` holds, in order, the offsets that the summary links to."""
    place, answer = clause.source_location, clause.voting_analysis.winning_answer
    return Entry(
        number=clause.sequence_number,
        citation=wording.citation(place.section, place.page_start),
        href=links.page(place.page_start),
        title=clause.clause_title or "",
        kind="" if clause.clause_type is ClauseType.OTHER else clause.clause_type,
        flagged=bool(clause.risk_assessment.risk_factors) or answer.clarification_required,
        runs=_runs(clause, quoted),
        notes=(*_issues(answer, links), *_readings(answer, links), *_votes(clause, links)),
    )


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


def _note(
    item: Voted,
    links: Links,
    label: str,
    text: str,
    *details: tuple[str, str | None],
    level: str = "",
) -> Note:
    votes = [(f"Vote on {in_words(count.question).lower()}", tally(count)) for count in item.votes]
    href = links.page(item.page) or ""
    return Note(label, text, fields(*details, *votes), level, STATUSES[item.status], href)


def _issues(answer: Outputs, links: Links) -> Iterator[Note]:
    for risk in answer.risks_identified or ():
        yield _note(
            *(risk, links, "Risk", risk.risk_description),
            ("Favours", phrases.listed(risk.favours)),
            ("To address", risk.remediation_suggestion),
            level=risk.severity,
        )
    for deviation in answer.deviations_from_standard or ():
        yield _note(
            *(deviation, links, "Departure", deviation.description),
            ("Effect", deviation.impact),
            ("How common", deviation.market_prevalence),
            level=deviation.severity,
        )
    for gap in answer.undefined_terms or ():
        yield _note(
            *(gap, links, "Drafting", phrases.gaps(gap.kind, [gap.term])),
            ("Compare", "; ".join(gap.search_suggestions)),
            level=gap.severity,
        )


def _readings(answer: Outputs, links: Links) -> Iterator[Note]:
    for cap in answer.caps or ():
        yield _note(
            *(cap, links, _LIMITS[cap.cap_type], cap.cap_amount or cap.applies_to),
            ("Applies to", cap.cap_amount and cap.applies_to),
            ("Protects", phrases.listed(cap.protects)),
            ("Except", "; ".join(cap.exceptions)),
        )
    for duty in answer.obligations or ():
        yield _note(
            *(duty, links, "Obligation", f"{duty.obligor}: {duty.obligation_description}"),
            ("When", duty.trigger_condition),
            ("Deadline", duty.deadline),
            ("On breach", duty.consequences_of_breach),
        )
    told = {PointType.OBLIGATION: answer.obligations, PointType.CAP: answer.caps}
    for point in answer.findings or ():
        if not told.get(point.finding_type) or point.status is Agreement.UNDECIDED:
            yield _note(point, links, in_words(point.finding_type), point.finding_text)


def _votes(clause: ClauseReport, links: Links) -> Iterator[Note]:
    voting = clause.voting_analysis
    for count in voting.vote_distribution.provisions:
        name = provisions()[count.question].name
        yield Note("Provision", name, fields(("Vote", _jury(count))), status=STATUSES[count.status])
    for count in voting.vote_distribution.completeness:
        if count.status is Agreement.UNDECIDED:
            text = f"Too few models replied for the {phrases.AGENTS[Agent(count.question)]} agent."
            yield Note("Vote", text, status=STATUSES[count.status])
    for item in voting.voted_out:
        yield _note(item, links, "Voted out", item.description)


def _jury(count: Count) -> str:
    needed = (
        "no lead could settle it"
        if count.lead_needed is None
        else f"{count.lead_needed:.1f} needed"
    )
    return f"{tally(count)}; lead {count.lead:.1f}, {needed}"
