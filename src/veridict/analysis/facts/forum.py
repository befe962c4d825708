"""Where a contract sends its disputes: to which courts, or to arbitration."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.facts.passages import before, occurrences, sentence_at
from veridict.analysis.facts.places import find_places, is_place
from veridict.documents.model import Span

_TO_COURT = re.compile(
    r"""
    \b(?:submits?|consents?|attorns?|subject|agrees?|accepts?)\b.{0,120}?\b(?:jurisdiction|courts?|venue)\b
    | \b(?:brought|litigated|filed|heard|tried|commenced|instituted|resolved|lie|adjudicated|settled)\b
        .{0,90}?\bcourts?\b
    | \bcourts?\b.{0,160}?\b(?:have|has)\b.{0,40}?jurisdiction
    | \bvenue\b.{0,160}?\b(?:shall|will|is|lies)\b
    | exclusive\s+(?:jurisdiction|venue|forum) | (?:chosen\s+courts|jurisdiction|venue)\s*[:\t]
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_COURT = re.compile(r"\bcourts?\b|\bvenue\b|\bforum\b|jurisdiction", re.IGNORECASE)
_TO_ARBITRATION = re.compile(
    r"""
    \b(?:settled|resolved|determined|decided|submit(?:ted)?|refer(?:red)?|subject|adjudicated|resolve)\b
        [^.;]{0,100}?\b(?:by|to|through|in|under|via)\s[^.;]{0,70}?\barbitrat(?:ion|ors?)\b
    | \b(?:shall|will|must)\s+be\s+(?:finally\s+)?arbitrated | \bagrees?\s+to\s+arbitrate
    """,
    re.IGNORECASE | re.VERBOSE,
)
_DISPUTE = re.compile(r"disput|controvers|claim|disagree|difference", re.IGNORECASE)
_NO_ARBITRATION = re.compile(
    r"\b(?:no\s+(?:dispute|claim)s?\s+(?:shall|will|may)|(?:shall|will|is|are)\s+not)\s+(?:be\s+)?"
    r"(?:subject|submitted|referred|arbitrated)",
    re.IGNORECASE,
)
_SEAT = re.compile(
    r"\b(?:seat|place|venue|situs|site|location|held|conducted|arbitrated|occur)\b|arbitration\s+in\b",
    re.IGNORECASE,
)
_NAMES_A_LAW_OR_COMPANY = re.compile(
    r"(?:\blaws?|\bthose)\s+of\s+(?:the\s+)?(?:\w+\s+of\s+)?$|\ban?\s+$", re.IGNORECASE
)
_NOT_THE_PLACE = re.compile(
    r"\.?\s+(?:laws?|language|arbitration\s+act|code|county|district\s+court|federal|dollars)\b",
    re.IGNORECASE,
)
_CITY = re.compile(r"\b(?:in|at|of|be|is)\s+([A-Z][a-z]+(?:\s[A-Z][a-z]+)?)(?=\s*[,.;]|\s+[a-z]|$)")
_NOT_A_CITY = re.compile(
    r"\b(?:Section|Article|Agreement|Part(?:y|ies)|Courts?|Chancery|Commerce|Arbitration|English|Rules"
    r"|America|Company|Disputes?|Claims?|Territory|Clause|Schedule|Exhibit)\b"
)


@dataclass(frozen=True, slots=True)
class Forum:
    place: str | None
    span: Span | None
    arbitration_span: Span | None


def find_forum(text: str, law_clause: Span) -> Forum:
    """Reads the dispute clauses, those nearest the choice of law first.

    Where disputes go to arbitration its seat is the forum, as the courts then only lend support.
    """
    arbitral = _sentences_with(text, law_clause, "arbitrat")
    agreed = next((span for span in arbitral if _submits(text[span.start : span.end])), None)
    seats = [s for s in arbitral if agreed and (s == agreed or _SEAT.search(text, s.start, s.end))]
    courts = (
        span
        for span in _sentences_with(text, law_clause, "court", "venue", "exclusive jurisdiction")
        if _TO_COURT.search(text, span.start, span.end)
        and _COURT.search(text, span.start, span.end)
    )
    for group in (seats, courts):
        for span in group:
            if place := _place_of_hearing(text, span):
                return Forum(place, span, agreed)
    return Forum(None, None, agreed)


def _submits(sentence: str) -> bool:
    return bool(
        _TO_ARBITRATION.search(sentence)
        and _DISPUTE.search(sentence)
        and not _NO_ARBITRATION.search(sentence)
    )


def _sentences_with(text: str, near: Span, *words: str) -> list[Span]:
    return sorted(_distinct_sentences(text, words), key=lambda span: abs(span.start - near.start))


def _distinct_sentences(text: str, words: tuple[str, ...]) -> Iterator[Span]:
    reached = 0
    for offset in occurrences(text, *words):
        if offset >= reached and not text[offset - 1 : offset].isalpha():
            sentence = sentence_at(text, offset)
            reached = sentence.end
            yield sentence


def _place_of_hearing(text: str, sentence: Span) -> str | None:
    places = [
        mention.place
        for mention in find_places(text, sentence)
        if not _NAMES_A_LAW_OR_COMPANY.search(before(text, mention.span.start, 40))
        and not _NOT_THE_PLACE.match(text, mention.span.end)
        and before(text, mention.span.end, 10).lower() != "in english"
    ]
    narrowest = (p for p in places if not any(other.country == p.name for other in places))
    if place := next(narrowest, None):
        return place.name
    cities = (city[1] for city in _CITY.finditer(text, sentence.start, sentence.end))
    return next((c for c in cities if not _NOT_A_CITY.search(c) and not is_place(c)), None)
