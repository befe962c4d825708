"""What the deal sets off, under each structure."""

from collections.abc import Iterator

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
from veridict.reports.outcomes import (
    ACTIONS,
    HOW_COUNTED,
    STRUCTURES,
    Tally,
    tally,
)
from veridict.reports.redflag import tags
from veridict.reports.redflag.brief import Brief, Part
from veridict.reports.redflag.revenue import customers, range_at_risk, revenue_in_words
from veridict.reports.redflag.texts import agreeing, sentences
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


def consents(brief: Brief) -> Iterator[Block]:
    yield Part.CONSENTS.heading()
    if not brief.families:
        yield paragraph("No contract was reviewed.")
        return
    yield paragraph(actions_in_words(brief), " ", Part.STEPS.link(), " gives the particulars.")
    yield Heading("Contracts affected under each structure", 2)
    revenue, tallies = brief.deal.revenue, [tally(brief.review, each) for each in Structure]
    yield paragraph(HOW_COUNTED, keep=True)
    yield table(
        [
            Column("", 1),
            *(Column(own.name.replace(" (", "\n("), 1, figures=True) for own in tallies),
        ],
        ([name, *(_figure(own, action) for own in tallies)] for action, name in ACTIONS.items()),
    )
    yield paragraph(_KEY, _RANGE if revenue else None, role=Role.NOTE, keep=True)
    columns = [Column("Structure", 3.4), Column("Contracts", 5.5)]
    columns += [Column("Revenue at risk", 2, figures=True)] if revenue else []
    yield table(columns, (_chart_row(brief, own) for own in tallies))
    yield Heading("Revenue at risk", 2)
    yield paragraph(revenue_in_words(brief), keep=revenue is not None)
    if revenue:
        yield from customers(brief, revenue)


def actions_in_words(brief: Brief) -> str:
    return tally_in_words(tally(brief.review, brief.deal.profile.structure))


def tally_in_words(own: Tally) -> str:
    structure = STRUCTURES[own.structure].lower()
    deal = f"{'an' if structure[0] == 'a' else 'a'} {structure}"
    said = [agreeing(own.counts[action], *_SAID[action]) for action in _SAID if own.counts[action]]
    affected = counted(sum(own.counts[action] for action in _SAID), "contract")
    unsure, uncleared = own.unsettled.total(), own.counts[Action.REVIEW]
    rest = "other contract" if said else "contract"
    return sentences(
        f"{deal.capitalize()} affects {affected}: {listed(said)}."
        if said
        else f"No contract was found to need consent, notice or payment in {deal}.",
        f"Of these, {agreeing(unsure, 'is', 'are')} unsettled." if unsure else None,
        f"{agreeing(uncleared, f'{rest} is', f'{rest}s are')} not cleared." if uncleared else None,
    )


def _figure(own: Tally, action: Action) -> Content:
    count = Run(f"{own.counts[action]:,}", Look.STRONG if own.chosen else Look.PLAIN)
    unsure = own.unsettled[action]
    return paragraph(Run(f"({unsure:,} unsettled) ", Look.QUIET) if unsure else None, count)


def _chart_row(brief: Brief, own: Tally) -> list[Content]:
    counts, look = own.counts, Look.STRONG if own.chosen else Look.PLAIN
    bar = Bar(
        tuple(Segment(counts[action] / counts.total(), tags.COLOURS[action]) for action in ACTIONS),
        ", ".join(f"{name}: {counts[action]:,}" for action, name in ACTIONS.items()),
    )
    row: list[Content] = [Run(own.name, look), bar]
    if revenue := brief.deal.revenue:
        row.append(Run(range_at_risk(brief, revenue, own.structure), look))
    return row
