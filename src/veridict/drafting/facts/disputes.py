"""Finds where the sources disagree, for the lawyer to settle."""

import re
from collections.abc import Iterator, Sequence

from veridict.drafting.facts.cast import Names
from veridict.drafting.facts.classifying import SWORN, Classified
from veridict.drafting.facts.likeness import differ, gist, is_negative, likeness, marks
from veridict.drafting.facts.scene import accident_days
from veridict.drafting.records.common import Unresolved
from veridict.drafting.records.facts import CaseFile, Fact, Incident, Standing, Topic
from veridict.drafting.writing.phrases import written_date
from veridict.results.cells import Evidence

_ALIKE = 0.6
_NEIGHBOURS = 200
"""How many earlier facts each is compared with."""
_SLIP_IN_DAYS = 21
"""Further apart than this, two deliveries or payments are taken to be two events."""
_HAPPENS_ONCE = {
    *(Topic.FORMATION, Topic.PERFORMANCE, Topic.PAYMENT, Topic.INCIDENT, Topic.TREATMENT),
    *(Topic.SERVICE, Topic.DISCOVERY),
}


def with_disputes(
    facts: Sequence[Fact],
    incident: Incident | None,
    items: Sequence[Classified],
    names: Names,
    case: CaseFile,
) -> tuple[list[Fact], list[Unresolved]]:
    """Where a record contradicts what the client told us, the client's version does not go out."""
    marked, questions = list(facts), []
    for first, second, point in _rivals(facts, names):
        one, other = facts[first], facts[second]
        questions.append(_question(point, one.evidence[0], other.evidence[0]))
        for at, rival in ((first, other), (second, one)):
            yields = not case.is_open(facts[at].evidence[0]) and rival.speaker is None
            marked[at] = _disputed(marked[at], point, yields=yields)
    if incident and incident.day:
        for day, said in accident_days(items):
            if day != incident.day:
                days = f"{written_date(incident.day)}, or {written_date(day)}"
                point = f"the day of the {incident.kind} ({days})"
                questions.append(_question(point, *incident.evidence[:1], said))
                marked = [
                    _disputed(f, "a date", yields=True) if _holds(f, said) else f for f in marked
                ]
    return marked, questions


def _rivals(facts: Sequence[Fact], names: Names) -> Iterator[tuple[int, int, str]]:
    """The places of two facts that cannot both be so, and the point on which they differ."""
    gists = [gist(fact.statement, names) for fact in facts]
    paths = [{evidence.path for evidence in fact.evidence} for fact in facts]
    for second, other in enumerate(facts):
        for first in range(max(0, second - _NEIGHBOURS), second):
            is_rival = paths[first].isdisjoint(paths[second])
            is_alike = is_rival and likeness(gists[first], gists[second]) >= _ALIKE
            if is_alike and (point := _difference(facts[first], other)):
                yield first, second, point


def _difference(one: Fact, other: Fact) -> str | None:
    if differ(marks(one.statement), marks(other.statement)) or Topic.BACKGROUND in one.topics:
        return None
    shared = set(one.topics) & set(other.topics)
    if Topic.FORMATION in shared and one.id and other.id:
        return None  # Each was read from a paper of its own, as an agreement and its amendment are.
    if is_negative(one.statement) != is_negative(other.statement):
        opposed = {Topic.PERFORMANCE, Topic.BREACH} <= {*one.topics, *other.topics}
        # Part payment and non-payment, or a missed day and a late delivery, can both be so.
        partly = r"\b(?:pay|paid|by|until|before|since|after)\b"
        is_partial = differ(one.day, other.day) or re.search(
            partly, one.statement + other.statement
        )
        is_same_event = opposed or (shared and one.denied != other.denied)
        return "what happened" if is_same_event and not is_partial else None
    if not shared & _HAPPENS_ONCE or differ(one.actor, other.actor) or not (one.day and other.day):
        return None
    if differ(one.amount, other.amount):
        return "an amount" if one.day == other.day else None
    is_same_form = one.statement.count(" ") == other.statement.count(" ")
    is_series = is_same_form and one.standing is other.standing is Standing.DOCUMENTED
    is_day_said = any(fact.speaker and fact.manner != SWORN for fact in (one, other))
    is_near = abs((one.day - other.day).days) <= _SLIP_IN_DAYS or Topic.FORMATION in shared
    return "a date" if one.day != other.day and is_near and not (is_series or is_day_said) else None


def _question(point: str, *evidence: Evidence) -> Unresolved:
    paths = " and ".join(one.path for one in evidence)
    text = f"The sources disagree on {point}: see {paths}. Find out which is right."
    return Unresolved(text=text, blocking=True, evidence=evidence)


def _disputed(fact: Fact, point: str, *, yields: bool) -> Fact:
    outward = fact.outward and not yields
    changes = {"standing": Standing.DISPUTED, "disputed_on": point, "outward": outward}
    return fact.model_copy(update=changes)


def _holds(fact: Fact, words: Evidence) -> bool:
    first = fact.evidence[0]
    return first.path == words.path and first.start <= words.start < first.end
