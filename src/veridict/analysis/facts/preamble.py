"""Finds the preamble: the sentence that names the agreement, its date and its parties."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from veridict.analysis.facts.names import is_company
from veridict.analysis.facts.party_lists import read_party_list
from veridict.analysis.facts.passages import occurrences, paragraph_start, sentence_at
from veridict.analysis.facts.roles import is_named
from veridict.analysis.findings import Party
from veridict.documents.model import Span

_FRONT = 30_000
"""A cover and a long table of contents may come before the preamble."""
_COVER = 1500
_MOST_CANDIDATES = 8
_CUES = ("between", "b e t w", "among", "entered into", "made", "executed", "\nparties")
_BETWEEN = re.compile(
    r"""(?:b[ ]?e[ ]?t[ ]?w[ ]?e[ ]?e[ ]?n|among(?:st)?|\nparties(?=:?\n|:)
    |(?:entered\s+into|made|executed)(?:(?!between|among)[^\n]){0,90}?\bby(?!\s+(?:and|&)\s))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_INSTRUMENT = (
    r"(?:agreement|contract|amendment|addendum|(?:sub)?lease|deed|memorandum|licen[cs]e|order"
    r"|statement|letter|terms|assignment|guarant(?:y|ee)|waiver|release|note|consent|form)"
)
_NAMES_INSTRUMENT = re.compile(rf"{_INSTRUMENT}|\bmade\b|entered|\bdated\b", re.IGNORECASE)
_NAMES_ITSELF = re.compile(
    rf"""(?:\bthis\s[^\n]{{0,160}}?|^(?-i:(?:[A-Z][^\s]*\s|(?:and|of|to|\d+)\s){{0,14}}?)){_INSTRUMENT}\b
    .{{0,260}}?\b(?:is|made|entered|dated|effective|between|among)\b""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_STANDS_ALONE = re.compile(r"\W*(?:by\s+(?:and|&)\s*)?", re.IGNORECASE)
RECITED = re.compile(
    r"""whereas|that\s+certain|reference\s+is\s+(?:hereby\s+)?made|\brefer\s+to\b|are\s+parties\s+to
    | (?:have|has|previously)\s+(?:entered|executed)(?!\s+(?:into\s+|and\s+\w+\s+)?this)
    | (?<!is\s)(?<!and\s)entered\s+into\s+(?:an?|the|that)\s+(?!\d|day|date|\w+\sday)
    """,
    re.IGNORECASE | re.VERBOSE,
)
SALUTATION = re.compile(r"^(?:Dear\s[^\n]{1,60}|(?:Ladies and )?Gentlemen:?$)", re.MULTILINE)
_NAMED_ALREADY = re.compile(r"(?i)\s+(?:them\b|(?:us|the\sparties)\s(?:dated|made|bearing)\b)")
_OPERATIVE = re.compile(
    r"\b(?:shall|will|means?|supersedes?|conflict|agrees?|acknowledges?|entire|nothing)\b", re.I
)
_LEAST_SCORE = 3


@dataclass(frozen=True, slots=True)
class Preamble:
    span: Span
    parties: tuple[Party, ...]


@dataclass(frozen=True, slots=True)
class _Candidate:
    start: int
    list_start: int
    merit: float


def find_preamble(text: str) -> Preamble | None:
    """The fullest early list of parties: a cover gives only names, a recital may give others'."""
    best, best_score = None, float(_LEAST_SCORE)
    for rank, candidate in enumerate(islice(_candidates(text[:_FRONT]), _MOST_CANDIDATES)):
        listed = read_party_list(text, candidate.list_start)
        fullness = sum(sorted(map(_fullness, listed.parties))[-2:])
        score = candidate.merit + fullness - 0.7 * rank
        if listed.parties and score > best_score:
            best, best_score = Preamble(Span(candidate.start, listed.end), listed.parties), score
            if candidate.merit > 0 and fullness >= 6:
                break
    return best


def _fullness(party: Party) -> float:
    if not is_named(party):
        return 1
    return 1.6 + 0.4 * is_company(party.name) + 1.5 * (party.role is not None)


def _candidates(text: str) -> Iterator[_Candidate]:
    for offset in occurrences(text, *_CUES):
        between = _BETWEEN.match(text, offset)
        if between is None or (text[offset - 1 : offset].isalpha() and text[offset] != "\n"):
            continue
        if _NAMED_ALREADY.match(text, between.end()):
            continue
        offset += text[offset] == "\n"
        paragraph = paragraph_start(text, offset)
        sentence = min(offset, sentence_at(text, offset).start)
        lead = text[sentence:offset]
        doubt = 4 * bool(RECITED.search(lead)) + 3 * bool(_OPERATIVE.search(lead))
        if _STANDS_ALONE.fullmatch(text, paragraph, offset):
            yield _Candidate(paragraph, between.end(), 1)
        elif not doubt and (start := _self_reference(text, paragraph, between.end())) is not None:
            yield _Candidate(min(sentence, start), between.end(), 2)
        elif offset < _COVER and _NAMES_INSTRUMENT.search(text, sentence, between.end()):
            yield _Candidate(sentence, between.end(), -0.5 - doubt)


def _self_reference(text: str, start: int, end: int) -> int | None:
    """Where "This Agreement is made" begins, unless it opens a clause of the body."""
    itself = _NAMES_ITSELF.search(text[start:end])
    if itself is None or _OPERATIVE.search(text, start + itself.start(), end):
        return None
    return start + itself.start()
