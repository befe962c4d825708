"""The companies of the target's group, under every name that the profile or the room gives."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from enum import Enum, auto
from functools import cache

from veridict.deal.names import Likeness, best_likeness, company_key, compare_names, legal_form
from veridict.deal.profile import DealProfile
from veridict.deal.room import Room
from veridict.results.families import Family

_LONGEST_CHAIN = 3


class Tier(Enum):
    SOLD = auto()
    """The company whose shares or assets are bought, under its present or a former name."""
    SUBSIDIARY = auto()
    LIKELY_SUBSIDIARY = auto()
    """It went on making contracts after the target's present name came into use."""
    UNKNOWN = auto()

    @property
    def is_subsidiary(self) -> bool:
        return self in (Tier.SUBSIDIARY, Tier.LIKELY_SUBSIDIARY)

    @property
    def is_sure(self) -> bool:
        return self in (Tier.SOLD, Tier.SUBSIDIARY)


class Group:
    def __init__(
        self, profile: DealProfile, room: Room, tiers: Mapping[str, Tier] | None = None
    ) -> None:
        """For a part of a room, `tiers` are those that the whole of it gave."""
        self._tiers = dict.fromkeys(profile.target, Tier.UNKNOWN) | {profile.target[0]: Tier.SOLD}
        self._tiers |= dict.fromkeys(profile.subsidiaries, Tier.SUBSIDIARY)
        self._buyer = profile.buyer or ""
        if tiers is None:
            for _ in range(_LONGEST_CHAIN):
                self._add_kin(room)
            self._find_former_names(profile.target[0], room)
        else:
            self._tiers = dict(tiers)
        self.likeness = cache(self._likeness)

    @property
    def tiers(self) -> dict[str, Tier]:
        return dict(self._tiers)

    def tier(self, name: str) -> Tier:
        return self._tiers[max(self._tiers, key=lambda known: compare_names(name, known))]

    def _likeness(self, name: str) -> Likeness:
        likeness = best_likeness(name, self._tiers)
        is_buyer = compare_names(name, self._buyer) > likeness
        return Likeness.DIFFERENT if is_buyer else likeness

    def _add_kin(self, room: Room) -> None:
        for kin in (k for paper in room.papers.values() for k in paper.particulars.ownership.kin):
            name, other = self._known(kin.name), self._known(kin.other)
            if kin.owned and other:
                self._tiers[name or kin.name] = Tier.SUBSIDIARY
            elif not kin.owned and (name or other):
                tiers = (self._tiers[known] for known in (name, other) if known)
                tier = min(tiers, key=lambda t: t.value)
                self._tiers |= dict.fromkeys((name or kin.name, other or kin.other), tier)

    def _known(self, name: str) -> str | None:
        return next((n for n in self._tiers if compare_names(name, n) is Likeness.SAME), None)

    def _find_former_names(self, present: str, room: Room) -> None:
        """A name of the same legal form that fell out of use before the present one came in."""
        used: dict[str | None, list[date]] = {}
        for file in (paper.file for paper in room.papers.values()):
            for party in file.parties:
                used.setdefault(self._known(party.name), []).append(file.agreement_date or date.max)
        since = min(used.get(present, [date.min]))
        for name, tier in self._tiers.items():
            disused = max(used.get(name, [date.max])) < since
            if tier is Tier.UNKNOWN and disused and legal_form(name) == legal_form(present):
                self._tiers[name] = Tier.SOLD
            elif tier is Tier.UNKNOWN and present in used:
                alongside = any(since < day < date.max for day in used.get(name, ()))
                self._tiers[name] = Tier.LIKELY_SUBSIDIARY if alongside else tier


def likely_target(families: Sequence[Family]) -> tuple[str, ...]:
    """The party that most families share, if one leads."""
    counts: Counter[str] = Counter()
    spellings: dict[str, Counter[str]] = {}
    for family in families:
        names = {company_key(party.name): party.name for party in family.parties}
        counts.update(names.keys())
        for key, name in names.items():
            spellings.setdefault(key, Counter())[name] += 1
    (leader, most), (_, next_most) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
    if most < 2 or most == next_most:
        return ()
    return (spellings[leader].most_common(1)[0][0],)
