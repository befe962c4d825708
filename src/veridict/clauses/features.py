"""Turns clauses into the word features that the type classifier weighs."""

import re
from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

_OPENING_WORDS = 24
# The first seven letters serve as a stem: "indemnify" and "indemnification" become one word.
# Three words need more, or they would pass for "warrant", "representation" and "definition".
_STEM = r"warrant[iy]|representativ|definitiv|[a-z]{1,7}"
_TOKEN = re.compile(rf'({_STEM}|[$%"]|\d)(?:(?<=[a-z])[a-z]*|(?<=\d)[\d.,]*|)')


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower().replace("“", '"').replace("”", '"'))


def feature_keys(texts: Sequence[str], vocabulary: dict[str, int]) -> tuple[Integers, Integers]:
    """Each feature that occurs, as the index of its text and its key.

    The features are words, pairs of words, and the opening words, which tend to name the subject.
    Words are numbered from 1, and 0 stands for any unknown word.
    """
    split = [tokens(text) for text in texts]
    lengths = np.array([len(words) for words in split], dtype=np.int64)
    words = np.fromiter(map(vocabulary.get, chain.from_iterable(split), repeat(0)), np.int64)
    rows = np.repeat(np.arange(len(texts)), lengths)
    is_opening = np.arange(len(words)) - (np.cumsum(lengths) - lengths)[rows] < _OPENING_WORDS
    is_pair = rows[1:] == rows[:-1]
    size = len(vocabulary) + 1
    pairs = (words[:-1] + 2) * size + words[1:]
    return (
        np.concatenate([rows, rows[is_opening], rows[1:][is_pair]]),
        np.concatenate([words, words[is_opening] + size, pairs[is_pair]]),
    )


def count_features(
    rows: Integers, keys: Integers, known: Integers
) -> tuple[Integers, Integers, NDArray[np.float64]]:
    """Row, column and dampened count of the features among the sorted `known` keys."""
    order = np.argsort(keys)
    rows, keys = rows[order], keys[order]
    columns = np.searchsorted(known, keys).clip(max=len(known) - 1)
    is_known = known[columns] == keys
    cells, counts = np.unique(rows[is_known] * len(known) + columns[is_known], return_counts=True)
    return cells // len(known), cells % len(known), 1 + np.log(counts)
