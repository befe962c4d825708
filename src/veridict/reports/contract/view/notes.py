"""What stands beside a clause: the agents' items, and the votes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.agents.records import Agent, PointType
from veridict.analysis.provisions import provisions
from veridict.reports import wording
from veridict.reports.contract import phrases
from veridict.reports.contract.record.clause import ClauseReport
from veridict.reports.contract.record.outputs import Outputs
from veridict.reports.contract.record.parts import Agreement, Count, Voted
from veridict.reports.contract.view.parts import STATUSES, Field, Links, fields, in_words, tally

_NOTE_LENGTH = 200
"""A note that repeats the contract's words is cut short, as they stand beside it."""
_QUESTIONS = {
    "present": "whether it is there",
    "obligation_description": "the kind of duty",
    "favours": "whom it favours",
    "protects": "whom it protects",
}
_LIMITS = {
    "liability_cap": "Cap",
    "indemnity_cap": "Indemnity cap",
    "damages_limitation": "Excluded loss",
    "deductible": "Basket",
}


@dataclass(frozen=True, slots=True)
class Note:
    label: str
    text: str
    details: tuple[Field, ...] = ()
    votes: tuple[Field, ...] = ()
    level: str = ""
    status: str = ""
    href: str = ""


def notes_on(clause: ClauseReport, links: Links, before: Sequence[Count]) -> tuple[Note, ...]:
    """`before` holds the tallies of the clause above, which a sub-clause does not repeat."""
    answer = clause.voting_analysis.winning_answer
    return (*_issues(answer, links), *_readings(answer, links), *_votes(clause, links, before))


def _issues(answer: Outputs, links: Links) -> Iterator[Note]:
    for risk in answer.risks_identified or ():
        details = fields(
            ("Favours", phrases.listed(risk.favours)), ("Possible fix", risk.remediation_suggestion)
        )
        yield _note(risk, links, "Risk", risk.risk_description, details, risk.severity)
    for departure in answer.deviations_from_standard or ():
        details = fields(("Favours", phrases.listed(departure.favours)))
        yield _note(
            departure, links, "Departure", departure.description, details, departure.severity
        )
    for gap in answer.undefined_terms or ():
        text = phrases.gaps(gap.kind, [gap.term])
        details = fields(("Compare", "; ".join(gap.search_suggestions)))
        yield _note(gap, links, "Drafting", text, details, gap.severity)


def _readings(answer: Outputs, links: Links) -> Iterator[Note]:
    for cap in answer.caps or ():
        details = fields(
            ("Applies to", cap.cap_amount and _short(cap.applies_to)),
            ("Protects", phrases.listed(cap.protects)),
            ("Except", "; ".join(cap.exceptions)),
        )
        yield _note(cap, links, _LIMITS[cap.cap_type], cap.cap_amount or cap.applies_to, details)
    for duty in answer.obligations or ():
        text = _short(duty.obligation_description)
        details = fields(
            ("Who", None if text.removeprefix("The ").startswith(duty.obligor) else duty.obligor),
            ("When", _short(duty.trigger_condition)),
            ("Deadline", duty.deadline),
            ("On breach", _short(duty.consequences_of_breach)),
        )
        yield _note(duty, links, "Obligation", text, details)
    told = {PointType.OBLIGATION: answer.obligations, PointType.CAP: answer.caps}
    for point in answer.findings or ():
        if not told.get(point.finding_type) or point.status is Agreement.UNDECIDED:
            yield _note(point, links, in_words(point.finding_type), _short(point.finding_text))


def _votes(clause: ClauseReport, links: Links, before: Sequence[Count]) -> Iterator[Note]:
    voting = clause.voting_analysis
    for count in voting.vote_distribution.provisions:
        votes = fields(("Vote", "as above" if count in before else _jury(count)))
        name = provisions()[count.question].name
        yield Note("Provision", name, votes=votes, status=STATUSES[count.status])
    short = [
        phrases.AGENTS[Agent(count.question)]
        for count in voting.vote_distribution.completeness
        if count.status is Agreement.UNDECIDED
    ]
    if short:
        text = f"Too few models replied on {phrases.listed(short)}."
        yield Note("Vote", text, status=STATUSES[Agreement.UNDECIDED])
    for item in voting.voted_out:
        yield _note(item, links, "Voted out", item.description)


def _note(
    item: Voted,
    links: Links,
    label: str,
    text: str,
    details: tuple[Field, ...] = (),
    level: str = "",
) -> Note:
    """Where every vote went one way, the count on the item's presence stands for them all."""
    shown = (
        count
        for place, count in enumerate(item.votes)
        if place == 0 or len(count.answers) > 1 or count.status is Agreement.UNDECIDED
    )
    votes = tuple(Field(f"Vote on {_question(count)}", tally(count)) for count in shown)
    href = links.page(item.page) or ""
    return Note(label, text, details, votes, level, STATUSES[item.status], href)


def _question(count: Count) -> str:
    return _QUESTIONS.get(count.question) or count.question.replace("_", " ")


def _jury(count: Count) -> str:
    if count.lead_needed is None:
        return f"{tally(count)}; no lead could settle it"
    return f"{tally(count)}; lead {count.lead:.1f}, {count.lead_needed:.1f} needed"


def _short(text: str | None) -> str:
    return wording.opening(text or "", _NOTE_LENGTH)
