"""Tests on what kind of contract it is, what the deal sets off in it, and its dates and gaps."""

from collections.abc import Iterator
from datetime import timedelta

from veridict.deal.flags.readings import Reading, Subject, plainly
from veridict.deal.playbook.conditions import Condition, StepCondition
from veridict.results.dates import Event
from veridict.results.families import LackKind
from veridict.results.positions import Action, Stance

_TERM_OPEN = "The contract's dates are not settled."


def kind_readings(condition: Condition, subject: Subject) -> Iterator[Reading | None]:
    family, sides = subject.family, subject.sides
    if condition.types:
        yield plainly(family.contract_type in condition.types)
    if condition.not_types:
        yield plainly(family.contract_type not in condition.not_types)
    if condition.titled:
        yield plainly(any(word.casefold() in family.title.casefold() for word in condition.titled))
    if condition.structure:
        yield plainly(subject.profile.structure in condition.structure)
    if condition.rank_at_most is not None:
        yield plainly((rank := subject.rank) and rank <= condition.rank_at_most)
    if condition.target_is_party is not None:
        doubt = None if sides.target else "The target may go by a name that the profile lacks."
        yield Reading(doubt) if bool(sides.target) == condition.target_is_party else None
    if condition.stance and sides.stance is Stance.UNKNOWN:
        yield Reading("Which way the contract runs for the target is unknown.", side_unknown=True)
    elif condition.stance:
        yield plainly(sides.stance in condition.stance)


def step_readings(condition: Condition, subject: Subject) -> Iterator[Reading | None]:
    if condition.step:
        yield _step(condition.step, subject)


def date_readings(condition: Condition, subject: Subject) -> Iterator[Reading | None]:
    term = subject.family.term
    if condition.life:
        reading = Reading(_doubt(term.settled), evidence=term.evidence, day=term.expiry)
        yield reading if term.status in condition.life else None
    if condition.event:
        yield _event(condition, subject)


def lack_readings(condition: Condition, subject: Subject) -> Iterator[Reading | None]:
    if condition.lacks:
        lacks = [lack for lack in subject.family.lacks if lack.kind in condition.lacks]
        evidence = tuple(place for lack in lacks for place in lack.evidence[:1])
        lacking = tuple(dict.fromkeys(lack.what for lack in lacks))
        unseen = all(lack.kind is LackKind.SIGNATURE for lack in lacks)
        doubt = "A signature may be a picture, which is not read." if unseen else None
        yield Reading(doubt, evidence=evidence, lacking=lacking) if lacks else None


def _step(wanted: StepCondition, subject: Subject) -> Reading | None:
    steps = [
        step
        for step in (subject.position.steps if subject.position else ())
        if step.action in wanted.action and wanted.prior in (None, step.prior)
        if wanted.automatic in (None, step.automatic) and wanted.condition in (None, step.condition)
        if not wanted.provision or step.provision in wanted.provision
        if not wanted.rule or step.rule in wanted.rule
    ]
    if not steps:
        return None
    step = min(steps, key=lambda step: not step.settled)
    doubt = None
    if step.action is Action.REVIEW:
        doubt = step.reason
    elif not step.settled:
        doubt = (subject.position and subject.position.doubt) or "The clause may have been misread."
    return Reading(doubt, evidence=step.evidence, provision=step.provision, step=step)


def _event(condition: Condition, subject: Subject) -> Reading | None:
    closing = max(subject.profile.closing or subject.as_of, subject.as_of)
    reach = timedelta(condition.days_after_closing)
    for key in subject.family.dates:
        if key.event is Event.EXPIRY and subject.family.term.renews:
            continue
        due = key.date and subject.as_of <= key.date and key.date - closing <= reach
        if due and key.event in condition.event:
            return Reading(_doubt(key.settled), evidence=key.evidence, day=key.date)
    return None


def _doubt(settled: bool) -> str | None:
    return None if settled else _TERM_OPEN
