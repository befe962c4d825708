"""Groups contracts whose text is nearly the same, by MinHash and locality-sensitive hashing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from operator import eq
from zlib import crc32

Sketch = tuple[int, ...]

_LETTERS = re.compile(rb"[a-z]+")
_SHINGLE = 4
_FEWEST_WORDS = 100
"""Shorter texts, such as cover notes, are alike without being on a form."""
_SIZE, _BAND = 96, 3
_ALIKE = 0.55
"""The share of runs of words that two contracts on one form have in common."""
_MOST_IN_BUCKET = 20


def sketch_of(text: str) -> Sketch:
    """Empty for a short text. Figures are left out, as they are mostly filled in."""
    import numpy as np

    words = np.fromiter(map(crc32, _LETTERS.findall(text.lower().encode())), np.uint64)
    if len(words) < _FEWEST_WORDS:
        return ()
    # Sketches are stored, so the multipliers must not depend on a random generator's version.
    odd = np.array([pow(0x9E3779B97F4A7C15, n + 1, 2**64) for n in range(_SIZE)], np.uint64)
    runs = np.zeros(len(words) - _SHINGLE + 1, np.uint64)
    for place in range(_SHINGLE):
        runs = (runs ^ words[place : place + len(runs)]) * odd[0]
        runs ^= runs >> np.uint64(29)
    return tuple(int((runs * each).min()) >> 24 & 0xFFFFFFFF for each in odd)


def alike_groups(sketches: Mapping[str, Sketch]) -> list[list[str]]:
    """Groups of two or more. Each member is like the first, so no group drifts by a chain."""
    founders: defaultdict[tuple[int, Sketch], list[str]] = defaultdict(list)
    groups: dict[str, list[str]] = {}
    for name in _most_typical_first(sketches):
        bands = list(_bands(sketches[name]))
        near = sorted({founder for band in bands for founder in founders.get(band, ())})
        likeness = {founder: _likeness(sketches[name], sketches[founder]) for founder in near}
        best = max(near, key=likeness.__getitem__, default=None)
        if best is not None and likeness[best] >= _ALIKE:
            groups[best].append(name)
            continue
        groups[name] = [name]
        for band in bands:
            if len(founders[band]) < _MOST_IN_BUCKET:
                founders[band].append(name)
    return [group for group in groups.values() if len(group) > 1]


def _most_typical_first(sketches: Mapping[str, Sketch]) -> list[str]:
    sharing: defaultdict[tuple[int, Sketch], int] = defaultdict(int)
    for sketch in sketches.values():
        for band in _bands(sketch):
            sharing[band] += 1
    return sorted(sketches, key=lambda n: (-sum(sharing[b] for b in _bands(sketches[n])), n))


def _bands(sketch: Sketch) -> Iterator[tuple[int, Sketch]]:
    return ((start, sketch[start : start + _BAND]) for start in range(0, len(sketch), _BAND))


def _likeness(first: Sketch, second: Sketch) -> float:
    return float(sum(map(eq, first, second))) / _SIZE
