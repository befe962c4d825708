"""Phrases that a lawyer can write, and that no text or phrase can make slow.

`a|b` is either word, `renew*` is any word that starts so, and `...` is a few other words.
Every step is an atomic group, so a match is never tried again in another way.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from veridict.documents.model import Span

GAP = "..."
GAP_WORDS = 15

_WORD = re.compile(r"\w+\*?(?:\|\w+\*?)*")
_TOKEN = re.compile(rf"\.\.\.|{_WORD.pattern}|[*|\\\[\]^]")
_WITHIN_SENTENCE = r"(?:[^\w.]|\.(?!\s))++"
_SKIPPED = rf"(?:{_WITHIN_SENTENCE}\w++){{0,{GAP_WORDS}}}?{_WITHIN_SENTENCE}"


@dataclass(frozen=True, slots=True)
class _Phrase:
    pattern: re.Pattern[str]
    stems: tuple[tuple[str, ...], ...]
    """For each word, its choices. Looking for these is far quicker than the pattern."""


def folded(text: str) -> str:
    """In lower case, with every offset unchanged."""
    return text.replace("İ", "I").lower()


def checked(phrase: str) -> str:
    tokens = _tokens(phrase)
    if not all(token == GAP or _WORD.fullmatch(token) for token in tokens):
        raise ValueError("should be plain words, with only a|b, word* and ... as patterns")
    if not tokens or GAP in (tokens[0], tokens[-1]):
        raise ValueError("should start and end with a word")
    return phrase


def find(phrases: Iterable[str], text: str, within: Span) -> Iterator[Span]:
    """Each match in folded text, phrase by phrase."""
    piece = text[within.start : within.end]
    for phrase in map(_compiled, phrases):
        if all(any(stem in piece for stem in word) for word in phrase.stems):
            for match in phrase.pattern.finditer(piece):
                yield Span(within.start + match.start(), within.start + match.end())


def occurs(phrases: Iterable[str], text: str, within: Span | None = None) -> bool:
    return next(find(phrases, text, within or Span(0, len(text))), None) is not None


def _tokens(phrase: str) -> list[str]:
    return _TOKEN.findall(folded(phrase).replace("…", GAP))


@lru_cache(maxsize=4096)
def _compiled(phrase: str) -> _Phrase:
    runs: list[list[str]] = [[]]
    for token in _tokens(phrase):
        if token == GAP:
            runs.append([])
        else:
            runs[-1].append(token)
    first, *rest = (r"\W++".join(map(_word, run)) for run in runs if run)
    pattern = rf"\b{first}" + "".join(f"(?>{_SKIPPED}{run})" for run in rest)
    stems = tuple(tuple(word.replace("*", "").split("|")) for run in runs for word in run)
    return _Phrase(re.compile(pattern), stems)


def _word(choices: str) -> str:
    return r"(?>(?:{})\b)".format(choices.replace("*", r"\w*+"))
