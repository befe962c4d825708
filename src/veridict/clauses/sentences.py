"""Sentence boundaries in legal prose, where many full stops end nothing."""

import re

from veridict.documents.model import Span

_STOP = re.compile(r"""[.?!]["”’')\]]*\s+(?=["“‘(\[]?[A-Z0-9]|\([a-z]{1,4}\)\s+[A-Z])""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:nos?|secs?|art|para|mr|mrs|ms|dr|st|vs?|cf|viz|approx|dept|reg|stat|civ|cal|del"
    r"|mio|jan|feb|aug|sept?|oct|nov|dec|e\.g|i\.e)|\b[a-z]\.[a-z](?:\.[a-z])*)$",
    re.IGNORECASE,
)
_NAME_ENDING = re.compile(r"\b(?:inc|ltd|co|corp|pte|pty|jr|sr|etc|[a-z])$", re.IGNORECASE)
_OPENER = re.compile(
    r"(?:The|This|These|Such|Each|Either|Neither|Any|All|If|In|No|Nothing|Upon|Except|Unless"
    r"|Notwithstanding|Subject|It|For|During|Without)\b",
)
_LOOK_BACK = 12


def sentences(text: str, span: Span) -> list[Span]:
    """The sentences within a span, trimmed. A line break alone ends none."""
    found = []
    start = span.start
    for stop in _STOP.finditer(text, span.start, span.end):
        if _ends_sentence(text, stop):
            found.append(trim(text, Span(start, stop.end())))
            start = stop.end()
    found.append(trim(text, Span(start, span.end)))
    return [sentence for sentence in found if sentence.start < sentence.end]


def trim(text: str, span: Span) -> Span:
    piece = text[span.start : span.end]
    start = span.end - len(piece.lstrip())
    return Span(start, start + len(piece.strip()))


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if "\n" in stop[0]:
        return True
    before = text[max(0, stop.start() - _LOOK_BACK) : stop.start()]
    if _ABBREVIATION.search(before) or _NAME_ENDING.search(before):
        return _OPENER.match(text, stop.end()) is not None
    return True
