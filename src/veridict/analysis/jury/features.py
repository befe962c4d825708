"""Passages as sets of hashed words and word pairs, for the linear juror."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from veridict.analysis.jury.passages import Passage

# "Non-exclusive" is one word, or it would count as "exclusive".
_TOKEN = re.compile(r"(?:non-? ?)?[^\W\d_]+|\d[\d,.]*|[%$€£]|\*+")
_SUFFIX = re.compile(
    r"(?<=...)(?:ations?|ments?|abilit(?:y|ies)|ings?|ies|ied|ed|es|ly|(?<!s)s|e|y)$"
)
_SPELLINGS = (
    ("-", ""),
    (" ", ""),
    ("licenc", "licens"),
    ("favour", "favor"),
    ("wilful", "willful"),
)
_SAME = {"will": "shall", "must": "shall", "£": "$", "€": "$"}
_MIX = np.uint64(0x9E3779B97F4A7C15)
_HEADING, _LEAD_IN = np.uint64(1 << 32), np.uint64(2 << 32)


@dataclass(frozen=True, slots=True)
class Features:
    """Parallel arrays: passage `rows[i]` holds the feature `keys[i]`, perhaps more than once."""

    rows: NDArray[np.int64]
    keys: NDArray[np.uint64]


def extract(passages: Sequence[Passage]) -> Features:
    parts = [
        *_grams([p.text for p in passages], np.uint64(0)),
        *_grams([p.heading for p in passages], _HEADING),
        _grams([p.lead_in for p in passages], _LEAD_IN)[0],
    ]
    return Features(
        np.concatenate([p.rows for p in parts]), np.concatenate([p.keys for p in parts])
    )


def is_single_word(keys: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Of the text or a heading. The keys of pairs spread over all 64 bits."""
    return keys < _LEAD_IN


def _grams(texts: Sequence[str], field: np.uint64) -> tuple[Features, Features]:
    """The words and the pairs of neighbouring words, marked with the field they stand in."""
    tokens = [_TOKEN.findall(text.lower()) for text in texts]
    rows = np.repeat(np.arange(len(texts)), [len(words) for words in tokens])
    keys = np.array([_key(word) for words in tokens for word in words], np.uint64) + field
    paired = rows[1:] == rows[:-1]
    return Features(rows, keys), Features(rows[1:][paired], (keys[:-1] * _MIX + keys[1:])[paired])


@lru_cache(maxsize=100_000)
def _key(word: str) -> int:
    if word[0].isdigit() or word[0] == "*":
        word = "0"  # a redaction nearly always hides a number
    for variant, usual in _SPELLINGS:
        word = word.replace(variant, usual)
    return crc32(_SUFFIX.sub("", _SAME.get(word, word)).encode())
