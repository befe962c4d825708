"""An answer, set out for its page."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.answers.holodata import Answer, AnswerEvidence, Standing, Survey, Surveyed
from veridict.answers.output.prose import NOT_READ, certainty_line
from veridict.reports import asked
from veridict.results.cells import Evidence
from veridict.server.web.pages.ask.citing import Paragraph, cited_claims, cited_contracts, cited_in
from veridict.service.board.briefs import CellState

MARKS = {
    Standing.MATCHES: CellState.FOUND,
    Standing.DOES_NOT_MATCH: CellState.NOT_FOUND,
    Standing.UNDECIDED: CellState.UNSETTLED,
    Standing.UNREAD: CellState.UNREADABLE,
}

_LOOKS = {"high": "good", "medium": "", "low": "warning"}
_NOT_FOUND = "Not found. "
_LONGEST_HEADLINE = 60
_OF_THE_ROOM = re.compile(
    r"(?:which|what|how many) (?:contracts|agreements) "
    r"(?=(?:have|mention|contain|include|require|allow|need)\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Shown:
    headline: str | None
    is_weak: bool
    """Whether the search doubts that what it found is an answer at all."""
    paragraphs: list[Paragraph]
    numbers: dict[Evidence, int]
    """In the order in which they are cited."""
    quotes: list[Evidence]
    related: list[AnswerEvidence]
    """With no answer, the nearest passages."""
    working: list[str]
    cautions: list[str]
    not_read: str
    reasons: list[str]
    """Why the confidence is what it is."""
    look: str
    """Of the tag that gives the confidence."""


@dataclass(frozen=True, slots=True)
class Table:
    counts: dict[Standing, int]
    rows: list[Surveyed]
    total: int


def shown(answer: Answer) -> Shown:
    reasoning, lead, unread = answer.reasoning.partition(NOT_READ)
    text = answer.answer.removesuffix(certainty_line(answer.certainty, answer.completeness))
    text = text.strip().removesuffix(lead + unread).strip()
    if answer.survey:
        paragraphs = cited_contracts(text, answer.survey.rows)
    else:
        is_absent = answer.status == "not_found"
        paragraphs = cited_claims(text.removeprefix(_NOT_FOUND * is_absent), answer.evidence)
    evidence = () if answer.survey else answer.evidence
    support = (each for each in evidence if each.quality != "indirect")
    cited = dict.fromkeys([*cited_in(paragraphs), *support])
    return Shown(
        headline=_headline(answer),
        is_weak=answer.certainty == "low" and answer.status == "complete" and not answer.survey,
        paragraphs=paragraphs,
        numbers={quote: number for number, quote in enumerate(cited, start=1)},
        quotes=[] if answer.survey else list(cited),
        related=[each for each in evidence if each not in cited],
        working=asked.working(answer),
        cautions=list(asked.cautions(answer)),
        not_read="" if answer.survey else unread,
        reasons=[*_reasons(answer), *([] if answer.survey else [reasoning.strip()])],
        look=_LOOKS[answer.certainty],
    )


def table_of(survey: Survey, standing: Standing | None, offset: int, limit: int) -> Table:
    counts = Counter(row.standing for row in survey.rows)
    wanted = [standing] if standing else asked.STANDINGS
    rows = [row for each in wanted for row in survey.rows if row.standing is each]
    present = {each: counts[each] for each in asked.STANDINGS if counts[each]}
    return Table(present, rows[offset : offset + limit], len(rows))


def for_one_contract(question: str) -> str:
    """A column puts its question to each contract in turn."""
    found = _OF_THE_ROOM.match(question)
    return f"Does the contract {question[found.end() :]}" if found else question


def _headline(answer: Answer) -> str | None:
    """Only a value that cannot mislead alone: a "No" may go on "unless consent is given"."""
    value = answer.short_answer
    if not value or len(value) > _LONGEST_HEADLINE or value in ("Yes", "No"):
        return None
    is_sound = answer.status == "complete" and answer.certainty != "low"
    return value if answer.survey or is_sound else None


def _reasons(answer: Answer) -> Iterator[str]:
    if survey := answer.survey:
        decided = (Standing.MATCHES, Standing.DOES_NOT_MATCH)
        count = sum(row.standing in decided for row in survey.rows)
        yield f"{count:,} of the {len(survey.rows):,} contracts and unread files could be decided."
        yield "An answer about every contract is never rated high, as a settled cell can be wrong."
    elif answer.status == "not_found":
        yield "A search cannot prove that the documents are silent, so this is never rated high."
    else:
        if answer.scope.note:
            yield answer.scope.note
        if answer.ambiguity.detected:
            yield "The words can be read in more than one way."
        yield "The rating is of whether the right words are quoted, not of how they were read."
