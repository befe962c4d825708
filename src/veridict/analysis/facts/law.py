"""The law that a contract chooses, told apart from the other laws and places that it names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.facts.forum import find_forum
from veridict.analysis.facts.passages import before, occurrences, sentence_at
from veridict.analysis.facts.places import Place, find_places
from veridict.documents.model import Document, Span

_LAW = re.compile(r"\b(?:laws?|legislation|governing\sstate(?=[:\t]))\b", re.IGNORECASE)
_POLITY = r"""
    (?:(?:the|s[a-z]ate|states|commonwealth|province|territory|(?:federal\s+)?republic|kingdom|canton
       |emirate|grand\s+duchy|island|city|country|of|in)\s+)*
"""
_OF = re.compile(
    rf"""
    (?:\s*\([^()]{{0,160}}\) | ,[^,.;]{{0,120}},(?=\s*of\b))?
    (?:,?\s+(?:and|or)\s+(?:the\s+)?(?:judicial\s+|court\s+)?[a-z]+(?:\s+of\s+the\s+courts)?)?
    (?:\s+(?:then\s+|from\s+time\s+to\s+time\s+)?
        (?:in\s+force|in\s+effect|applicable|prevailing|existing|applying))?
    \s*\b(?:of|in|for)\s+{_POLITY}
    """,
    re.IGNORECASE | re.VERBOSE,
)
_AND_OF = re.compile(rf"[\s,.]*(?:and|or|and/or)?\s*{_POLITY}", re.IGNORECASE | re.VERBOSE)
_OF_THAT_PLACE = re.compile(
    r"\s+(?:thereof|of\s+(?:that|such|said|this|the\s+same)\s+(?:state|commonwealth|province|country))",
    re.IGNORECASE,
)
_ADJECTIVE_GAP = re.compile(
    r"(?:['’]s)?\.?(?:\s+(?:state|substantive|internal|domestic|federal|material|contract))*\s+",
    re.IGNORECASE,
)
_FORM_LABEL = re.compile(
    r"(?:governing|applicable|choice\s+of)\s+(?:laws?|state)(?:\s+(?:and|&)\s+[a-z ]{4,25})?\s*[:\t]\s*"
    r"(?:the\s+)?(?:laws?\s+of\s+)?(?:the\s+)?(?:state\s+of\s+)?$",
    re.IGNORECASE,
)
_UNKNOWN_PLACE = re.compile(r"[A-Z][\w'’-]+(?:\s+(?:and\s+|of\s+)?[A-Z][a-z][\w'’-]*){0,3}")
_NO_PLACE = re.compile(
    r"(?:an?y?|such|that|this|each|which|its|other|another|all|the|state|country|jurisdiction|descent"
    r"|territory|conflicts?|part(?:y|ies)|company|customer|licens..|seller|buyer|supplier)\b",
    re.IGNORECASE,
)
_DEFINED_PLACE = re.compile(
    r"State|Country|Jurisdiction|Territory|Location|Law|Part(?:y|ies)|['’]s$"
)
_REDACTED = re.compile(r"\[[^\]]{0,60}\]|\{\w+\}|[*_█●•]{2,}")
_CHOOSING = re.compile(
    r"\bgovern(?:ed|s|\b)|constru(?:ed|ction|ing)|interpret|governing\s+law|choice\s+of\s+law",
    re.IGNORECASE,
)
_LOOSELY_CHOOSING = re.compile(
    r"\bappl(?:y|ies|ied|ication\s+of)\b|\bcontrol(?:s|led)?\b|subject\s+to|determined|decided|resolved|settled"
    r"|enforced|adjudicat|(?:made|contract|entered\s+into)\s+under|applicable\s+(?:law|to\s+this)",
    re.IGNORECASE,
)
_THIS_CONTRACT = re.compile(
    r"(?<![a-z])(?:this|these|the)\s+(?:[\w-]+\s+){0,4}(?:agreement|contract|amendment|addendum|lease|letter"
    r"|terms|deed|note|guarant[ye]+|order|licen[cs]e|plan|release|waiver)\b|\bhere(?:of|under|to)\b",
    re.IGNORECASE,
)
_GENERAL = re.compile(r"disput|relations|agreements|(?:applies|apply)\.$", re.IGNORECASE)
_ARBITRATION_OR_SIDE_ISSUE = re.compile(r"arbitra|patent|inventorship", re.IGNORECASE)
# Where a party was formed, what it must obey and what is ruled out are not choices of law.
_NOT_CHOSEN = re.compile(
    r"""
    \b(?: (?:organi[sz]ed|incorporated|existing|formed|registered|established|standing|subsisting
          |chartered|constituted|licen[cs]ed|corporation|company|qualified|authori[sz]ed)
          ,?\s+(?:\w+\s+){0,3}?(?:under|in|of|pursuant\s+to|accordance\s+with)\s+
      | (?:compl(?:y|ies|iance)\s+with|violat\w+|abide\s+by)\s+(?:\w+\s+){0,3}
      | (?:\bnot|other\s+than|rather\s+than|instead\s+of|excluding|regard\s+to|reference\s+to)
          \s+(?:be\s+governed\s+)?(?:by\s+)?
    )
    (?:the\s+)?(?:\w+\s+)?$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_OTHER_BODY_OF_LAW = re.compile(
    r"(?:conflicts?[\s-]+of|choice[\s-]+of|securities|export|tax|privacy|protection|bankruptcy|sky"
    r"|patent|copyright|control|corporation|by|obligations)[\s-]+$",
    re.IGNORECASE,
)
_CLEAR, _LIKELY, _WEAK = 3, 2, 1


@dataclass(frozen=True, slots=True)
class ChoiceOfLaw:
    law: str | None
    """None where a law is chosen but its name is redacted or left blank."""
    forum: str | None
    """Where disputes are heard: the state or country of the courts, or of the arbitration."""
    arbitration: bool
    law_span: Span
    forum_span: Span | None = None
    arbitration_span: Span | None = None
    in_doubt: bool = False
    """True where the name is redacted, or the contract chooses two different laws."""


@dataclass(frozen=True, slots=True)
class _Choice:
    place: Place | None
    sentence: Span
    strength: int


def choice_of_law(document: Document, spans: Sequence[Span] | None = None) -> ChoiceOfLaw | None:
    """The choice made in the given evidence or, failing that, anywhere in the document."""
    everywhere = list(_choices(document.text))
    quoted = [c for span in spans or () for c in everywhere if c.sentence.overlaps(span)]
    best = _strongest(quoted) or _strongest(everywhere)
    if best is None:
        return None
    law = best.place.name if best.place else None
    forum = find_forum(document.text, best.sentence, law)
    return ChoiceOfLaw(
        law=law,
        forum=forum.place,
        arbitration=forum.arbitration_span is not None,
        law_span=best.sentence,
        forum_span=forum.span,
        arbitration_span=forum.arbitration_span,
        in_doubt=best.place is None or any(_conflict(best, other) for other in everywhere),
    )


def governing_law(document: Document) -> str | None:
    """The name of the chosen law alone, which is quicker to find."""
    best = _strongest(list(_choices(document.text)))
    return best.place.name if best and best.place else None


def _strongest(choices: Sequence[_Choice]) -> _Choice | None:
    if not choices:
        return None
    best = max(choices, key=lambda choice: choice.strength)
    # "The laws of the United States and of Ohio" chooses Ohio: federal law applies in any case.
    narrower = (
        choice
        for choice in choices
        if choice.sentence == best.sentence and _is_within(choice.place, best.place)
    )
    return next(narrower, best)


def _is_within(part: Place | None, whole: Place | None) -> bool:
    return part is not None and whole is not None and part.country == whole.name


def _conflict(best: _Choice, other: _Choice) -> bool:
    return (
        other.strength >= best.strength
        and other.place not in (best.place, None)
        and not _is_within(best.place, other.place)
        and not _is_within(other.place, best.place)
    )


def _choices(text: str) -> Iterator[_Choice]:
    for offset in occurrences(text, "law", "legislation", "governing state"):
        law = _LAW.match(text, offset)
        if law is None:
            continue
        start, places = _places_of(text, law)
        if not places or _NOT_CHOSEN.search(before(text, start, 70)):
            continue
        sentence = sentence_at(text, offset)
        labelled = _FORM_LABEL.search(before(text, start, 70)) or start > offset
        if strength := _CLEAR if labelled else _strength(text[sentence.start : sentence.end]):
            yield from (_Choice(place, sentence, strength) for place in places)


def _strength(sentence: str) -> int:
    about_contract = _THIS_CONTRACT.search(sentence) is not None
    if _CHOOSING.search(sentence):
        strength = _CLEAR if about_contract else _LIKELY
    elif _LOOSELY_CHOOSING.search(sentence) and (
        about_contract or _GENERAL.search(sentence) or len(sentence) < 150
    ):
        strength = _LIKELY
    else:
        return 0
    return max(_WEAK, strength - bool(_ARBITRATION_OR_SIDE_ISSUE.search(sentence)))


def _places_of(text: str, law: re.Match[str]) -> tuple[int, list[Place | None]]:
    """Whose law is meant, and where the phrase begins. None stands for a redacted name."""
    if _OTHER_BODY_OF_LAW.search(before(text, law.start(), 16)) and text[law.end() :][:1] != ":":
        return law.start(), []
    if _OF_THAT_PLACE.match(text, law.end()):
        named = list(find_places(text, Span(sentence_at(text, law.start()).start, law.start())))
        return law.start(), [mention.place for mention in named[-1:]]
    if (link := _OF.match(text, law.end())) and (places := _listed_at(text, law.end(), link.end())):
        return law.start(), places
    for mention in find_places(text, Span(max(0, law.start() - 45), law.start())):
        if _ADJECTIVE_GAP.fullmatch(text, mention.span.end, law.start()):
            return mention.span.start, [mention.place]
    if _FORM_LABEL.search(before(text, law.end(), 20) + ":"):
        for mention in find_places(text, Span(law.end(), law.end() + 70)):
            if _FORM_LABEL.search(before(text, mention.span.start, 70)):
                return mention.span.start, [mention.place]
    return law.start(), []


def _listed_at(text: str, law_end: int, start: int) -> list[Place | None]:
    """The place named at an offset, and any that are joined to it by "and"."""
    places: list[Place | None] = []
    reached = start
    for mention in find_places(text, Span(law_end, start + 120)):
        if mention.span.end <= start:
            continue
        if mention.span.start > reached and not (
            places and _AND_OF.fullmatch(text, reached, mention.span.start)
        ):
            break
        places.append(mention.place)
        reached = mention.span.end
    if places:
        return places
    if _REDACTED.match(text, start):
        return [None]
    unknown = _UNKNOWN_PLACE.match(text, start)
    if unknown and not _NO_PLACE.match(text, start) and _is_proper(text[law_end:start], unknown[0]):
        return [Place(unknown[0].title() if unknown[0].isupper() else unknown[0])]
    return []


def _is_proper(link: str, name: str) -> bool:
    """Capitals show a name only in mixed case, and "the Governing State" is a defined term."""
    return not link.isupper() and not _DEFINED_PLACE.search(name)
