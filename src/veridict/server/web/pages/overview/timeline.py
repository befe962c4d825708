"""Where each date goes on the timeline. Across is in percent, so the chart fits any width."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from veridict.reports.glance.records import Calendar, Lane, Tick
from veridict.reports.wording import counted, day
from veridict.results.deal import Profile

_MARGIN = 2.5
_DOT_WIDTH, _FLAG_WIDTH = 4.5, 17.0
_TIER_HEIGHT, _LANE_HEIGHT = 13, 24
"""In pixels."""
_MOST_MONTHS = 7
_LARGEST_COUNT = 99


@dataclass(frozen=True, slots=True)
class Flag:
    """A day of the deal, drawn as a line across every lane."""

    x: float
    name: str
    day: date
    tier: int
    """Its label steps down, where it would run into the one before."""
    is_now: bool

    @property
    def y(self) -> int:
        return _TIER_HEIGHT * self.tier


@dataclass(frozen=True, slots=True)
class Dot:
    x: float
    count: str
    """Empty for a single date."""
    unsettled: bool
    title: str


@dataclass(frozen=True, slots=True)
class Month:
    x: float
    name: str


@dataclass(frozen=True, slots=True)
class Timeline:
    flags: tuple[Flag, ...]
    months: tuple[Month, ...]
    lanes: dict[Lane, tuple[Dot, ...]]
    past_width: float

    @property
    def top(self) -> int:
        """Of the lanes, which lie under the flags' labels."""
        return max(flag.y for flag in self.flags) + _TIER_HEIGHT + 2

    @property
    def bottom(self) -> int:
        return self.top + _LANE_HEIGHT * len(self.lanes)

    def middle_of(self, lane: Lane) -> float:
        return self.top + _LANE_HEIGHT * (list(self.lanes).index(lane) + 0.5)


def timeline_of(calendar: Calendar, profile: Profile | None) -> Timeline:
    flags = tuple(_flags(calendar, profile))
    lanes = {
        lane: tuple(_dot(calendar, near) for near in _clusters(calendar, ticks, flags))
        for lane in Lane
        if (ticks := [tick for tick in calendar.ticks if tick.lane is lane])
    }
    return Timeline(flags, _months(calendar), lanes, _across(calendar, calendar.as_of))


def _across(calendar: Calendar, when: date) -> float:
    share = (when - calendar.first).days / (calendar.last - calendar.first).days
    return round(_MARGIN + share * (100 - 2 * _MARGIN), 2)


def _flags(calendar: Calendar, profile: Profile | None) -> Iterator[Flag]:
    today = date.today()
    days = {"Today": today, "As of": calendar.as_of if calendar.as_of != today else None}
    if profile:
        days |= {"Signing": profile.signing, "Closing": profile.closing}
    shown = [(d, name) for name, d in days.items() if d and calendar.first <= d <= calendar.last]
    before = None
    for when, name in sorted(shown, key=lambda each: each[0]):
        x = _across(calendar, when)
        tier = before.tier + 1 if before and x - before.x < _FLAG_WIDTH else 0
        yield (before := Flag(x, name, when, tier, name in ("Today", "As of")))


def _months(calendar: Calendar) -> tuple[Month, ...]:
    first, last = (12 * each.year + each.month - 1 for each in (calendar.first, calendar.last))
    step = next((n for n in (2, 3) if last - first <= n * _MOST_MONTHS), 6)
    starts = [date(n // 12, n % 12 + 1, 1) for n in range(first + 1, last + 1) if n % step == 0]
    return tuple(
        Month(_across(calendar, start), f"{start:%b} {start.year}" if named else f"{start:%b}")
        for n, start in enumerate(starts)
        for named in [n == 0 or start.month == 1]
    )


def _clusters(calendar: Calendar, ticks: Sequence[Tick], flags: Sequence[Flag]) -> list[list[Tick]]:
    """Dates too near to draw apart share a dot, but never across a day of the deal."""
    clusters: list[list[Tick]] = []
    for tick in sorted(ticks, key=lambda tick: tick.day):
        if clusters and _joins(calendar, clusters[-1][0].day, tick.day, flags):
            clusters[-1].append(tick)
        else:
            clusters.append([tick])
    return clusters


def _joins(calendar: Calendar, first: date, later: date, flags: Sequence[Flag]) -> bool:
    is_near = _across(calendar, later) - _across(calendar, first) < _DOT_WIDTH
    return is_near and not any(first <= flag.day <= later for flag in flags)


def _dot(calendar: Calendar, ticks: Sequence[Tick]) -> Dot:
    count, unsettled = sum(tick.count for tick in ticks), sum(tick.unsettled for tick in ticks)
    span = " to ".join(dict.fromkeys(day(tick.day) for tick in (ticks[0], ticks[-1])))
    doubt = f", {unsettled:,} unsettled" if unsettled else ""
    figure = f"{_LARGEST_COUNT}+" if count > _LARGEST_COUNT else str(count)
    return Dot(
        x=_across(calendar, ticks[0].day),
        count=figure if count > 1 else "",
        unsettled=bool(unsettled),
        title=f"{span}: {counted(count, 'date')}{doubt}",
    )
