"""Flags as a report presents them: repeats said once, and the few that move the deal first."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from veridict.analysis.agents.records import Severity
from veridict.analysis.particulars.instruments.records import Kind
from veridict.deal.flags.figures import listed, percentage
from veridict.results.cells import Ruling
from veridict.results.deal import RedFlag
from veridict.results.families import Family
from veridict.results.review import Review

_REPEATED = 3
_NAMED = 3
_FEWEST, _MOST = 5, 10
_PRESSING = frozenset(
    {"change_of_control", "anti_assignment", "non_compete", "exclusivity", "most_favored_nation"}
)


@dataclass(frozen=True, slots=True)
class Matter:
    """One flag, or several that say the same of different contracts."""

    issue: str
    title: str
    area: str
    severity: Severity
    settled: bool
    reaches_buyer: bool
    finding: str
    why: str
    action: str
    protection: str | None
    share: float | None
    """Of revenue, counting each customer once."""
    flags: tuple[RedFlag, ...]


def group_flags(review: Review) -> list[Matter]:
    """The gravest first, without the flags that a lawyer has dismissed."""
    alike: defaultdict[object, list[RedFlag]] = defaultdict(list)
    for flag in review.deal.flags if review.deal else ():
        if not (flag.mark and flag.mark.ruling is Ruling.DISMISSED and not flag.mark.stale):
            said = (flag.issue, flag.title, flag.summary, flag.area)
            alike[said, flag.severity, flag.reaches_buyer, flag.likely].append(flag)
    families = {family.id: family for family in review.families}
    matters = [
        _matter(flags, families)
        for group in alike.values()
        for flags in ([group] if len(group) >= _REPEATED else [[flag] for flag in group])
    ]
    return sorted(matters, key=lambda matter: matter.severity.rank)


def leading(matters: Sequence[Matter]) -> list[Matter]:
    """Up to ten critical and high matters, made up to five with medium ones."""
    ranked = sorted((m for m in matters if m.severity is not Severity.LOW), key=_weight)
    grave = sum(m.flags[0].likely and m.severity.rank <= Severity.HIGH.rank for m in ranked)
    chosen = ranked[: min(_MOST, max(_FEWEST, grave))]
    return sorted(chosen, key=lambda matter: matter.severity.rank)


def _weight(matter: Matter) -> tuple[bool, int, bool, bool, float]:
    """Within a severity: what reaches the buyer, consents and restrictions, then revenue."""
    first = matter.flags[0]
    can_wait = _PRESSING.isdisjoint(first.provisions) and first.protection != "closing condition"
    grade = (not first.likely, matter.severity.rank)
    return *grade, not matter.reaches_buyer, can_wait, -(matter.share or 0)


def _matter(flags: list[RedFlag], families: Mapping[str, Family]) -> Matter:
    first, members = flags[0], [families[flag.family] for flag in flags]
    values = [family.deal.value for family in members if family.deal and family.deal.value]
    share = sum({value.rank: value.share for value in values}.values()) if values else None
    return Matter(
        issue=first.issue,
        title=first.title,
        area=first.area,
        severity=first.severity,
        settled=all(flag.settled for flag in flags),
        reaches_buyer=first.reaches_buyer,
        finding=first.finding if len(flags) == 1 else _together(flags, members, share),
        why=first.why,
        action=first.action,
        protection=first.protection,
        share=share,
        flags=tuple(flags),
    )


def _together(flags: list[RedFlag], families: list[Family], share: float | None) -> str:
    orders = all(family.members[0].kind is Kind.ORDER for family in families)
    said = f"{len(flags):,} {'order forms' if orders else 'contracts'} {flags[0].summary}"
    if not flags[0].likely:
        said = f"Check whether {said}"
    if share is not None:
        said += f", covering {percentage(share)} of revenue"
    names = list(dict.fromkeys(flag.counterparty for flag in flags))
    if len(names) > _NAMED + 1:
        names[_NAMED:] = [f"{len(names) - _NAMED:,} others"]
    said = f"{said}: {listed(names)}".rstrip(".") + "."
    if flags[0].reaches_buyer:
        said += " Each would reach the buyer's group."
    doubtful = sum(not flag.settled for flag in flags)
    return (
        f"{said} This is unsettled for {doubtful:,} of them." if 0 < doubtful < len(flags) else said
    )
