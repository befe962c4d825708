"""Finds the preamble: the sentence that names the agreement, its date and its parties."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.facts.party_lists import read_party_list
from veridict.analysis.facts.passages import before, occurrences, sentence_at
from veridict.analysis.findings import Party
from veridict.documents.model import Span

_FRONT = 30_000
"""A cover and a long table of contents may come before the preamble."""
_MOST_CANDIDATES = 12
_BETWEEN = re.compile(
    r"\b(?:between|among(?:st)?|(?:entered\s+into|made|executed)[^\n]{0,90}?\bby(?!\s+and\b)"
    r"|(?<![^\n])parties(?=:?\n|:))\b",
    re.IGNORECASE,
)
_INSTRUMENT = re.compile(
    r"agreement|contract|amendment|addendum|lease|deed|memorandum|licen[cs]e|order|statement|letter"
    r"|\bmade\b|entered|\bdated\b|^\W*(?:by\s+and\s*)?$",
    re.IGNORECASE,
)
RECITED = re.compile(
    r"""whereas|that\s+certain|reference\s+is\s+(?:hereby\s+)?made|\brefer\s+to\b|are\s+parties\s+to
    | (?:have|has|previously)\s+(?:entered|executed)|entered\s+into\s+(?:an?|the|that)\s+(?!\d|day|date)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_OPERATIVE = re.compile(
    r"\b(?:shall|will|means|constitutes?|supersedes?|conflict)\b", re.IGNORECASE
)
_MAKING = re.compile(r"\b(?:is|are|made|entered|this)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Preamble:
    span: Span
    parties: tuple[Party, ...]


def find_preamble(text: str) -> Preamble | None:
    """The fullest early list of parties: a cover gives only names, a recital may give others'."""
    best, best_score = None, 0.0
    for rank, (lead, between) in enumerate(_candidates(text)):
        listed = read_party_list(text, between.end())
        words = text[lead : between.start()]
        parties = listed.parties
        score = (
            2 * min(2, len(parties))
            + 1.5 * min(2, sum(party.role is not None for party in parties))
            + bool(_MAKING.search(words))
            - 4 * bool(RECITED.search(words))
            - 2 * bool(_OPERATIVE.search(words))
            - 0.5 * rank
            - (2 if lead > 6000 and not _MAKING.search(words) else 0)
        )
        if parties and score > best_score:
            best, best_score = Preamble(Span(lead, listed.end), parties), score
        if rank == _MOST_CANDIDATES or best_score >= 8 - 0.5 * (rank + 1):
            break
    return best if best_score > 2 else None


def _candidates(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    front = text[:_FRONT]
    for offset in occurrences(
        front, "between", "among", "entered into", "made", "executed", "\nparties"
    ):
        offset += front[offset] == "\n"
        if between := _BETWEEN.match(front, offset):
            lead = min(offset, sentence_at(front, offset).start)
            if _INSTRUMENT.search(before(front, offset, 600, lead)):
                yield lead, between
