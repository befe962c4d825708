"""Cuts wording to a readable length without hiding that it is qualified."""

import re

from veridict.analysis.terms.patterns import pattern

_LOOSE_END = re.compile(r"(?:[\s,;:.•—–-]|\b(?:and/or|and|or|but|then)\b|\(\w{1,4}\)(?<= ...))+$")
_LIST_MARK = re.compile(r"(?<=[,;]) (?:and |or )?\((?:[a-zA-Z]|[ivx]{1,5}|\d\d?)\)$")
_QUALIFIER = pattern(r"""
    (?i)\b(?:except|unless|provided(?=,| that| however| further| always)|save (?:as|for|that|where)
    |other than|excluding|but only|but not(?! limited)|only (?:if|to the extent)|so long as
    |without (?:the |first |such )?(?:\S+ ){0,4}(?:consent|approval))\b
""")
_QUALIFIER_LENGTH = 140
_MOST_QUALIFIERS = 3
_END = 40


def tidy(words: str) -> str:
    """Without the punctuation and conjunction that joined the words to what follows."""
    ending = _LOOSE_END.sub("", _LIST_MARK.sub("", words[-_END:]))
    return (words[:-_END] + ending).lstrip(" ,;:")


def excerpt(words: str, length: int) -> str:
    """The words or, if they run far past the length, their start and that of each exception."""
    words = tidy(words)
    if len(words) <= length * 1.3:
        return words[:1].upper() + words[1:]
    pieces = [_start_of(words, 0, length)]
    for qualifier in _QUALIFIER.finditer(words, pieces[0][1]):
        if qualifier.start() >= pieces[-1][1] and len(pieces) <= _MOST_QUALIFIERS:
            pieces.append(_start_of(words, qualifier.start(), _QUALIFIER_LENGTH))
    kept = " … ".join(tidy(words[start:end]) for start, end in pieces)
    return kept[:1].upper() + kept[1:] + " …" * (pieces[-1][1] < len(words))


def _start_of(words: str, start: int, length: int) -> tuple[int, int]:
    end = start + length
    if len(words) <= start + length * 1.3:
        return start, len(words)
    pause = max(words.rfind(mark, end - length // 3, end) for mark in (", ", "; ", " ("))
    return start, pause if pause > 0 else max(words.rfind(" ", start, end), end - length // 3)
