"""Whose law a phrase means: "the laws of the State of Ohio", "English law", "its laws"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.facts.passages import before, occurrences, sentence_at
from veridict.analysis.facts.places import Place, find_places
from veridict.documents.model import Span

_FLAGS = re.IGNORECASE | re.VERBOSE
_LAW = re.compile(r"\b(?:laws?|legislation|governing\sstate(?=[:\t]))\b", _FLAGS)
_POLITY = r"""
    (?:(?:the|state|states|commonwealth|province|territory|(?:federal\s+)?republic|kingdom|canton
       |emirate|grand\s+duchy|island|city|country|of|in|s[il1]ate)\s+){0,8}
"""
_OF = re.compile(
    rf"""
    (?:\s*\([^()]{{0,160}}\) | ,[^,.;]{{0,120}},(?=\s*of\b))?
    (?:,?\s+(?:and|or)\s+(?:the\s+)?(?:judicial\s+|court\s+)?[a-z]+(?:\s+of\s+the\s+courts)?)?
    (?:\s+(?:then\s+|from\s+time\s+to\s+time\s+)?
        (?:in\s+force|in\s+effect|applicable|prevailing|existing|applying))?
    \s*\b(?:of|in|for)\s+{_POLITY}
    """,
    _FLAGS,
)
_AND_OF = re.compile(rf"[\s,.]*(?:and|or|and/or)?\s*{_POLITY}", _FLAGS)
_OF_THAT_PLACE = re.compile(
    r"""\s+(?:thereof
    |of\s+(?:that|such|said|this|the\s+same)\s+(?:state|commonwealth|province|country))""",
    _FLAGS,
)
_ADJECTIVE_GAP = re.compile(
    r"(?:['’]s)?\.?(?:\s+(?:state|substantive|internal|domestic|federal|material|contract))*\s+",
    _FLAGS,
)
_FORM_LABEL = re.compile(
    r"""(?:governing|applicable|choice\s+of)\s+(?:laws?|state)(?:\s+(?:and|&)\s+[a-z ]{4,25})?
    \s*[:\t]\s*(?:the\s+)?(?:laws?\s+of\s+)?(?:the\s+)?(?:state\s+of\s+)?$""",
    _FLAGS,
)
_OTHER_BODY_OF_LAW = re.compile(
    r"""\b(?:conflicts?[\s-]+of|securities|export|tax|privacy|protection|bankruptcy|sky|patent
    |copyright|control|corporation|obligations)[\s-]+$ | \bby-$""",
    _FLAGS,
)
_UNKNOWN_PLACE = re.compile(r"[A-Z][\w'’-]+(?:\s+(?:and\s+|of\s+)?[A-Z][a-z][\w'’-]*){0,3}")
_NO_PLACE = re.compile(
    r"""^(?:an?y?|such|that|this|each|which|its|other|another|all|the|descent|conflicts?|company
        |customer|licens..|seller|buyer|supplier)\b
    | \b(?:state|country|jurisdiction|territory|location|laws?|part(?:y|ies))\b | ['’]s$""",
    _FLAGS,
)
_REDACTED = re.compile(r"\[[^\]]{0,60}\]|\{\w+\}|[*_█●•]{2,}")
_LOOK_BACK = 70


@dataclass(frozen=True, slots=True)
class NamedLaw:
    start: int
    places: tuple[Place | None, ...]
    """None stands for a name that is redacted or left blank."""
    labelled: bool
    """Given as the value of a form's "Governing Law" row."""


def named_laws(text: str) -> Iterator[NamedLaw]:
    for offset in occurrences(text, "law", "legislation", "governing state"):
        law = _LAW.match(text, offset)
        if law is None or _OTHER_BODY_OF_LAW.search(before(text, offset, 16)):
            continue
        start, places = _places_of(text, law)
        if places:
            yield NamedLaw(start, tuple(places), _is_labelled(text, start))


def _is_labelled(text: str, start: int) -> bool:
    return _FORM_LABEL.search(before(text, start, _LOOK_BACK)) is not None


def _places_of(text: str, law: re.Match[str]) -> tuple[int, list[Place | None]]:
    """Where the phrase begins, and the places that it names."""
    start, end = law.span()
    if _OF_THAT_PLACE.match(text, end):
        named = list(find_places(text, Span(sentence_at(text, start).start, start)))
        return start, [mention.place for mention in named[-1:]]
    if (link := _OF.match(text, end)) and (places := _listed_after(text, link)):
        return start, places
    for mention in find_places(text, Span(max(0, start - 45), start)):
        if _ADJECTIVE_GAP.fullmatch(text, mention.span.end, start):
            return mention.span.start, [mention.place]
    if _FORM_LABEL.search(before(text, end, 20) + ":"):
        for mention in find_places(text, Span(end, end + _LOOK_BACK)):
            if _is_labelled(text, mention.span.start):
                return mention.span.start, [mention.place]
    return start, []


def _listed_after(text: str, link: re.Match[str]) -> list[Place | None]:
    """The place named after "laws of", and any that are joined to it by "and"."""
    places: list[Place | None] = []
    reached = link.end()
    for mention in find_places(text, Span(link.start(), link.end() + 120)):
        if mention.span.end <= link.end():
            continue
        joined = bool(places and _AND_OF.fullmatch(text, reached, mention.span.start))
        if mention.span.start > reached and not joined:
            break
        places.append(mention.place)
        reached = mention.span.end
    return places or _unlisted_after(text, link)


def _unlisted_after(text: str, link: re.Match[str]) -> list[Place | None]:
    """Capitals show a name only in mixed case, and "the Governing State" is a defined term."""
    if _REDACTED.match(text, link.end()):
        return [None]
    name = _UNKNOWN_PLACE.match(text, link.end())
    if name is None or link[0].isupper() or _NO_PLACE.search(name[0]):
        return []
    return [Place(name[0].title() if name[0].isupper() else name[0])]
