"""What the deal sets off, under each structure."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.deal.flags.figures import listed
from veridict.reports.blocks import (
    Bar,
    Block,
    Column,
    Content,
    Heading,
    Look,
    Role,
    Run,
    Segment,
    paragraph,
    table,
)
from veridict.reports.redflag import tags
from veridict.reports.redflag.brief import Brief, Part, under
from veridict.reports.redflag.revenue import customers, range_at_risk, revenue_in_words
from veridict.reports.redflag.texts import ACTIONS, STRUCTURES, agreeing, result_of, sentences
from veridict.reports.wording import counted
from veridict.results.positions import Action, Structure

_KEY = (
    "Below, red is consent or a right to terminate, blue is payment or notice, amber is not "
    "cleared and grey is not triggered."
)
_RANGE = " Revenue at risk runs from what is settled to all that is not cleared."
_SAID = {
    Action.CONSENT: ("needs consent", "need consent"),
    Action.TERMINATION_RIGHT: ("may be terminated", "may be terminated"),
    Action.PAYMENT: ("calls for a payment", "call for a payment"),
    Action.NOTICE: ("needs notice", "need notice"),
}


@dataclass(frozen=True, slots=True)
class _Tally:
    name: str
    other: Structure | None
    """None for the structure of this deal, where a lawyer's decision may apply."""
    counts: Counter[Action]
    unsettled: Counter[Action]


def consents(brief: Brief) -> Iterator[Block]:
    yield Part.CONSENTS.heading()
    if not brief.families:
        yield paragraph("No contract was reviewed.")
        return
    yield paragraph(actions_in_words(brief), " ", Part.STEPS.link(), " gives the particulars.")
    yield Heading("Contracts affected under each structure", 2)
    revenue, tallies = brief.deal.revenue, [_tally(brief, structure) for structure in Structure]
    yield paragraph(
        "Each contract counts once, under its strongest result on the best reading.", keep=True
    )
    yield table(
        [Column("", 1), *(Column(tally.name, 1, figures=True) for tally in tallies)],
        (
            [name, *(_figure(tally, action) for tally in tallies)]
            for action, name in ACTIONS.items()
        ),
    )
    yield paragraph(_KEY, _RANGE if revenue else None, role=Role.NOTE, keep=True)
    columns = [Column("Structure", 3.4), Column("Contracts", 5.5)]
    columns += [Column("Revenue at risk", 2, figures=True)] if revenue else []
    yield table(columns, (_chart_row(brief, tally) for tally in tallies))
    yield Heading("Revenue at risk", 2)
    yield paragraph(revenue_in_words(brief), keep=revenue is not None)
    if revenue:
        yield from customers(brief, revenue)


def actions_in_words(brief: Brief) -> str:
    structure = STRUCTURES[brief.deal.profile.structure].lower()
    deal = f"{'an' if structure[0] == 'a' else 'a'} {structure}"
    positions = [family.deal for family in brief.review.families]
    counts = Counter(map(result_of, positions))
    said = [agreeing(counts[action], *_SAID[action]) for action in _SAID if counts[action]]
    affected = counted(sum(counts[action] for action in _SAID), "contract")
    unsure = sum(1 for p in positions if p and p.action in _SAID and not p.settled)
    uncleared = agreeing(counts[Action.REVIEW], "other contract is", "other contracts are")
    return sentences(
        f"{deal.capitalize()} affects {affected}: {listed(said)}."
        if said
        else f"No contract was found to need consent, notice or payment in {deal}.",
        f"Of these, {agreeing(unsure, 'is', 'are')} unsettled." if unsure else None,
        f"{uncleared if said else uncleared.replace('other ', '')} not yet cleared."
        if counts[Action.REVIEW]
        else None,
    )


def _tally(brief: Brief, structure: Structure) -> _Tally:
    other = None if structure is brief.deal.profile.structure else structure
    outcomes = [under(family, other) for family in brief.review.families]
    return _Tally(
        STRUCTURES[structure] + ("" if other else " (this deal)"),
        other,
        Counter(map(result_of, outcomes)),
        Counter(o.action for o in outcomes if o and o.action in _SAID and not o.settled),
    )


def _figure(tally: _Tally, action: Action) -> Content:
    count = Run(f"{tally.counts[action]:,}", Look.PLAIN if tally.other else Look.STRONG)
    unsure = tally.unsettled[action]
    return paragraph(Run(f"({unsure:,} unsettled) ", Look.QUIET) if unsure else None, count)


def _chart_row(brief: Brief, tally: _Tally) -> list[Content]:
    counts, look = tally.counts, Look.PLAIN if tally.other else Look.STRONG
    bar = Bar(
        tuple(Segment(counts[action] / counts.total(), tags.COLOURS[action]) for action in ACTIONS),
        ", ".join(f"{name}: {counts[action]:,}" for action, name in ACTIONS.items()),
    )
    row: list[Content] = [Run(tally.name, look), bar]
    if revenue := brief.deal.revenue:
        row.append(Run(range_at_risk(brief, revenue, tally.other), look))
    return row
