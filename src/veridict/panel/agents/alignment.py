"""Which items of different jurors are the same item. The words they rest on decide."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from veridict.analysis.agents.records import Item

ItemT = TypeVar("ItemT", bound=Item)

_LEAST_SHARED = 0.5
"""Of the shorter quote. One juror quotes a phrase where another quotes its whole sentence."""


@dataclass(frozen=True)
class Claim(Generic[ItemT]):
    """An item as one juror gives it."""

    item: ItemT
    values: tuple[str, ...]
    """Its closed fields, normalised."""
    description: str
    name: str | None = None
    """Set where a name identifies the item wherever it is quoted, as with an undefined term."""


@dataclass(eq=False)
class Motion(Generic[ItemT]):
    """One item before the jury, with the claim of each juror that gave it, in the order heard."""

    claims: dict[int, Claim[ItemT]] = field(default_factory=dict)

    @property
    def first(self) -> Claim[ItemT]:
        return next(iter(self.claims.values()))


def align(motions: list[Motion[ItemT]], juror: int, claims: Sequence[Claim[ItemT]]) -> None:
    """Adds each of a juror's claims to the motion that it best fits, or opens a new one.

    A juror has one claim at most in any motion, so repeating an item gains it no vote. A claim is
    compared with a motion's first, so that a chain of overlaps cannot carry it to other words.
    """
    ordered = sorted(dict.fromkeys(claims), key=_place)
    pairs = sorted(
        (-_likeness(claim, motion.first), m, c)
        for m, motion in enumerate(motions)
        for c, claim in enumerate(ordered)
        if _may_be_one(claim, motion.first)
    )
    unplaced = dict(enumerate(ordered))
    for _, m, c in pairs:
        if c in unplaced and juror not in motions[m].claims:
            motions[m].claims[juror] = unplaced.pop(c)
    named = {motion.first.name for motion in motions}
    for claim in unplaced.values():
        if claim.name is None or claim.name not in named:
            motions.append(Motion({juror: claim}))
            named.add(claim.name)


def _place(claim: Claim[ItemT]) -> tuple[int, int, tuple[str, ...], str]:
    return claim.item.span.start, claim.item.span.end, claim.values, claim.description


def _may_be_one(a: Claim[ItemT], b: Claim[ItemT]) -> bool:
    if a.name is not None:
        return a.name == b.name
    shared = _shared(a, b)
    return shared > 0 and shared >= _LEAST_SHARED * min(_length(a), _length(b))


def _likeness(a: Claim[ItemT], b: Claim[ItemT]) -> float:
    """Two duties in one sentence may share a quote; their values and words then tell them apart."""
    shared = _shared(a, b)
    words_a, words_b = (set(re.findall(r"\w+", claim.description.lower())) for claim in (a, b))
    return (
        shared / max(1, _length(a) + _length(b) - shared)
        + sum(x == y for x, y in zip(a.values, b.values, strict=True)) / max(1, len(a.values))
        + len(words_a & words_b) / max(1, len(words_a | words_b))
    )


def _shared(a: Claim[ItemT], b: Claim[ItemT]) -> int:
    x, y = a.item.span, b.item.span
    return max(0, min(x.end, y.end) - max(x.start, y.start))


def _length(claim: Claim[ItemT]) -> int:
    return claim.item.span.end - claim.item.span.start
