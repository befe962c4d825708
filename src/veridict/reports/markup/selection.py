"""Which departures from the library to redline."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import Library, with_deviations
from veridict.analysis.agents.comparison.values import as_tuple, settled_terms
from veridict.analysis.agents.records import ClauseAnalysis, Deviation
from veridict.analysis.provisions import provisions
from veridict.reports.families import CHANGES, label_of
from veridict.reports.markup.notes import is_dismissed
from veridict.reports.markup.standing import ENDING, Standing


@dataclass(frozen=True, slots=True)
class Selection:
    deviations: defaultdict[str, list[Deviation]] = field(default_factory=lambda: defaultdict(list))
    """By provision."""
    left: dict[str, str] = field(default_factory=dict)
    """Why a provision that may need a change has none, by its name."""


def select(
    case: Case, analyses: Iterable[ClauseAnalysis], standing: Standing, library: Library
) -> Selection:
    selection = Selection()
    every = [d for each in with_deviations(case, analyses, library) for d in each.deviations or ()]
    for key, entry in () if standing.is_set_aside else library.entries.items():
        if is_dismissed(standing, key):
            continue
        found, doubt = _in_force([d for d in every if d.provision == key], standing)
        sides = [_is_against(deviation, case, standing, library) for deviation in found]
        if True not in sides:
            doubt = "it is not clear that it is against the target" if None in sides else doubt
        elif entry.fallback is None:
            doubt = "the library has no fallback wording"
        else:
            pairs = zip(found, sides, strict=True)
            selection.deviations[key] += [each for each, side in pairs if side is not False]
        if doubt:
            selection.left[name_of(key)] = doubt
    return selection


def name_of(provision: str) -> str:
    known = provisions().get(provision)
    return known.name if known else provision.replace("_", " ").capitalize()


def _in_force(found: list[Deviation], standing: Standing) -> tuple[list[Deviation], str | None]:
    """Words that were amended no longer read as printed, so a redline of them would mislead."""
    kept, doubt = [], None
    for deviation in found:
        version = standing.later(deviation.provision, deviation.span)
        if version is None:
            kept.append(deviation)
        elif standing.family and version.change not in ENDING:
            by = label_of(standing.family, version.path)
            doubt = f"it was {CHANGES[version.change].lower()} by {by}"
    return kept, doubt


def _is_against(
    deviation: Deviation, case: Case, standing: Standing, library: Library
) -> bool | None:
    """None if that cannot be told. With no deal, every departure counts."""
    position = standing.family.deal if standing.family else None
    if position is None:
        return True
    target = set(position.sides.target_roles)
    if not target:
        return None
    if deviation.favours:
        return target.isdisjoint(deviation.favours)
    rule = library.entries[deviation.provision].positions[deviation.feature.partition(".")[2]]
    terms = settled_terms(case.findings.get(deviation.provision))
    named = set(as_tuple(terms.get(rule.burdens or rule.favours or "")))
    if not named:
        return None
    return bool(named & target if rule.burdens else named - target)
