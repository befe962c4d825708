"""Where a contract sends its disputes: to which courts, or to arbitration."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.facts.passages import before, occurrences, sentence_at
from veridict.analysis.facts.places import find_places, is_place
from veridict.documents.model import Span

_TO_COURT = re.compile(
    r"""
    \b(?:submits?|consents?|attorns?|subject|agrees?|accepts?)\b.{0,120}?
        (?:\b(?:jurisdiction\s+(?:of|in|and)|venue)\b|\bto\s+the\s+(?:\w+\s+){0,4}courts?\b)
    | \b(?:brought|litigated|filed|heard|tried|commenced|instituted|initiated|resolved|lie|decided
        |adjudicated|settled|submitted|referred)\b.{0,90}?\bcourts?\b
    | \bcourts?\b.{0,160}?\b(?:have|has)\b.{0,40}?jurisdiction
    | \bvenue\b.{0,160}?\b(?:shall|will|is|lies)\b
    | exclusive\s+(?:jurisdiction|venue|forum)
    | ^(?:(?:chosen\s+)?courts|jurisdiction|venue)\s?[:\t]
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_INSOLVENCY = re.compile(r"petition|receiver|insolven", re.IGNORECASE)
_TO_ARBITRATION = re.compile(
    r"""
    \b(?:settled?|resolved?|determined|decided|submit(?:ted)?|refer(?:red)?|adjudicated|be\s+subject)\b
        [^.;]{0,100}?\b(?:by|to|through|in|under|via)\s[^.;]{0,70}?\barbitrat(?:ion|ors?)\b
    | \b(?:shall|will|must)\s+be\s+(?:finally\s+)?arbitrated
    | \b(?:agrees?\s+to|shall|will|must)\s+arbitrate | \bgo(?:es)?\s+to\s+(?:\w+\s+)?arbitration
    | \b(?:is|are)\s+subject\s+to\s+(?:\w+\s+){0,3}arbitration
    """,
    re.IGNORECASE | re.VERBOSE,
)
_DISPUTE = re.compile(r"disput|controvers|claim|disagree|difference", re.IGNORECASE)
_EVERY_DISPUTE = re.compile(
    r"\b(?:any|all)\s[^.;]{0,40}?(?:disput|controvers|claim)[^.;]{0,80}?(?:arising|relating)",
    re.IGNORECASE,
)
_NO_ARBITRATION = re.compile(
    r"""\b(?:no\s+(?:\w+\s+){1,6}(?:shall|will|may)|(?:shall|will|is|are|can)\s?not)\s+(?:be\s+)?
    (?:subject|submitted|referred|arbitrated|resolved\s+by\s+arb|settled\s+by\s+arb)""",
    re.IGNORECASE | re.VERBOSE,
)
_SEAT = re.compile(
    r"\b(?:seat(?:ed)?|place|venue|situs|site|location|held|conducted|occur)\b|arbitration\s+in\b",
    re.IGNORECASE,
)
_NAMES_A_LAW_OR_COMPANY = re.compile(
    r"(?:\blaws?|\bthose)\s+of\s+(?:the\s+)?(?:\w+\s+of\s+)?(?:(?-i:[A-Z]\w+(?:\s[A-Z]\w+)?),\s)?$|\ban?\s+$",
    re.IGNORECASE,
)
_NOT_THE_PLACE = re.compile(
    r"""\.?\s+(?:laws?|language|arbitration\s+act|code|dollars|international\s+arb)\b
    | (?<!york)\s+county | (?<=in\senglish)""",
    re.IGNORECASE | re.VERBOSE,
)
_COURTS_OF_THAT_PLACE = re.compile(
    r"(?:its|whose)\s+courts|courts?\s+(?:there(?:of|in)|(?:\w+\s+){0,2}(?:that|such|said)\s+\w+)",
    re.IGNORECASE,
)
_CITY = re.compile(
    r"""(?i:courts?|tribunals|arbitrat\w+|place|held|seat(?:ed)?|conducted)\s+(?:[a-z]+\s+){0,3}?
    (?:in|at|of|be|is)\s+(?:the\s[Cc]ity\sof\s)?([A-Z][a-z]+(?:\s[A-Z][a-z]+)?)\b(?!\s[A-Z])""",
    re.VERBOSE,
)
_NOT_A_CITY = re.compile(
    r"""\b(?:Section|Article|Agreement|Part(?:y|ies)|Courts?|Chancery|Commerce|Arbitration|Rules|Law
    |America|Company|Disputes?|Claims?|Territory|Clause|Schedule|Exhibit|Appeals?|Competent)\b""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Forum:
    place: str | None
    span: Span | None
    arbitration_span: Span | None


def find_forum(text: str, law_clause: Span, law: str | None) -> Forum:
    """Reads the dispute clauses, those nearest the choice of law first.

    Where disputes go to arbitration its seat is the forum, as the courts then only lend support.
    """
    arbitral = _sentences_with(text, law_clause, "arbitrat")
    submissions = [span for span in arbitral if _submits(text[span.start : span.end])]
    general = (span for span in submissions if _EVERY_DISPUTE.search(text, span.start, span.end))
    agreed = next(general, submissions[0] if submissions else None)
    seats = [span for span in arbitral if _SEAT.search(text, span.start, span.end)]
    for span in [agreed, *seats] if agreed else []:
        if place := _place_of_hearing(text, span):
            return Forum(place, span, agreed)
    for span in _sentences_with(text, law_clause, "court", "venue", "jurisdiction"):
        sentence = text[span.start : span.end]
        if _TO_COURT.search(sentence) and not _INSOLVENCY.search(sentence):
            same_as_law = span == law_clause and _COURTS_OF_THAT_PLACE.search(sentence)
            if place := _place_of_hearing(text, span) or (law if same_as_law else None):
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
        if not _NAMES_A_LAW_OR_COMPANY.search(before(text, mention.span.start, 60))
        and not _NOT_THE_PLACE.match(text, mention.span.end)
    ]
    narrowest = (p for p in places if not any(other.country == p.name for other in places))
    place = next(narrowest, None)
    if place and place.name != "United States":  # Its courts sit in every state.
        return place.name
    cities = (city[1] for city in _CITY.finditer(text, sentence.start, sentence.end))
    return next((c for c in cities if not _NOT_A_CITY.search(c) and not is_place(c)), None)
