"""A few numbers that show whether two texts are versions of one.

The sketches that find a common form leave out figures and short texts. These cannot.
"""

import re
from heapq import nsmallest
from itertools import pairwise
from zlib import crc32

_SIZE, _READ = 64, 20_000
_WORD = re.compile(rb"[a-z0-9]+")


def sketch_of(text: str) -> tuple[int, ...]:
    words = _WORD.findall(text[:_READ].lower().encode(errors="ignore"))
    return tuple(nsmallest(_SIZE, set(map(crc32, map(b" ".join, pairwise(words))))))


def digest_of(text: str) -> int:
    return crc32("".join(text.split()).encode(errors="ignore"))


def overlap(first: tuple[int, ...], second: tuple[int, ...]) -> float:
    """An estimate of the share of pairs of words that the texts have in common."""
    sample = nsmallest(_SIZE, {*first, *second})
    return len({*first} & {*second} & {*sample}) / len(sample) if sample else 0.0
