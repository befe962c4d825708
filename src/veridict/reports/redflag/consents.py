"""What the deal sets off under each structure, and the revenue that hangs on it."""

from collections import Counter
from collections.abc import Iterator

from veridict.deal.flags.figures import listed, percentage, round_money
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
    note,
    paragraph,
    table,
)
from veridict.reports.redflag import tags
from veridict.reports.redflag.brief import Brief, Part
from veridict.reports.redflag.texts import ACTIONS, STRUCTURES, agreeing, result_of, sentences
from veridict.reports.wording import counted
from veridict.results.deal import Customer, Revenue
from veridict.results.families import Family
from veridict.results.positions import Action, Outcome, Structure

_RED, _BLUE, _AMBER, _GREY = "#8f2418", "#4a6583", "#e3b23c", "#c5cbd4"
_COLOURS = {
    **dict.fromkeys((Action.CONSENT, Action.TERMINATION_RIGHT), _RED),
    **dict.fromkeys((Action.PAYMENT, Action.NOTICE), _BLUE),
    Action.REVIEW: _AMBER,
    Action.NONE: _GREY,
}
_KEY = (
    "In the bars, red is consent or a right to terminate, blue is payment or notice, amber is not "
    "cleared and grey is not triggered."
)
_SAID = {
    Action.CONSENT: ("needs consent", "need consent"),
    Action.TERMINATION_RIGHT: ("may be terminated", "may be terminated"),
    Action.PAYMENT: ("calls for a payment", "call for a payment"),
    Action.NOTICE: ("needs notice", "need notice"),
}
_CUSTOMERS = 10


def consents(brief: Brief) -> Iterator[Block]:
    yield Part.CONSENTS.heading()
    if not brief.families:
        yield paragraph("No contract was reviewed.")
        return
    yield paragraph(actions_in_words(brief), " ", Part.STEPS.link(), " gives the particulars.")
    yield Heading("Contracts affected under each structure", 2)
    revenue = brief.deal.revenue
    columns = [
        Column("Structure", 2.5),
        *(Column(name, 1.3, figures=True) for name in ACTIONS.values()),
        Column("", 1.9),
        *([Column("Revenue at risk", 1.4, figures=True)] if revenue else []),
    ]
    yield table(columns, (_structure_row(brief, structure) for structure in Structure))
    yield note(
        "Each contract counts once, under its strongest result on the best reading. A figure in "
        f"brackets says how many of those are unsettled. {_KEY}",
        " Revenue at risk runs from what is settled to all that is not cleared."
        if revenue
        else None,
    )
    yield Heading("Revenue at risk", 2)
    yield paragraph(revenue_in_words(brief), keep=revenue is not None)
    if revenue:
        yield from _revenue(brief, revenue)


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


def revenue_in_words(brief: Brief) -> str:
    if (revenue := brief.deal.revenue) is None:
        return "No revenue table was available, so the revenue at risk is not known."
    said = "No revenue is known to be at risk."
    if revenue.at_risk:
        # The share is rounded, so the sum worked back from it is not exact.
        amount = round_money(float(f"{revenue.at_risk * revenue.total:.3g}"), revenue.currency)
        share = percentage(revenue.at_risk)
        said = f"Customers with {share} of revenue (about {amount}) must consent or may leave."
    doubtful = f"{'a further ' * bool(revenue.at_risk)}{percentage(revenue.in_doubt)}"
    unseen = sum(max(0, c.share) for c in revenue.customers if not c.families)
    return sentences(
        said,
        f"For {doubtful} the position is unsettled." if revenue.in_doubt else None,
        f"For {percentage(unseen)} no contract was found." if unseen else None,
    )


def _structure_row(brief: Brief, structure: Structure) -> list[Content]:
    chosen = structure is brief.deal.profile.structure
    outcomes = [_under(family, None if chosen else structure) for family in brief.review.families]
    counts = Counter(map(result_of, outcomes))
    unsure = Counter(o.action for o in outcomes if o and o.action in _SAID and not o.settled)
    figures = [f"{counts[a]:,}" + f" ({unsure[a]:,})" * bool(unsure[a]) for a in ACTIONS]
    bar = Bar(
        tuple(Segment(counts[action] / len(outcomes), _COLOURS[action]) for action in ACTIONS),
        ", ".join(f"{name}: {counts[action]:,}" for action, name in ACTIONS.items()),
    )
    look = Look.STRONG if chosen else Look.PLAIN
    name = [paragraph(Run(STRUCTURES[structure], look)), *[note("This deal")] * chosen]
    row: list[Content] = [name, *(Run(figure, look) for figure in figures), bar]
    if revenue := brief.deal.revenue:
        row.append(Run(_range_at_risk(brief, revenue, None if chosen else structure), look))
    return row


def _range_at_risk(brief: Brief, revenue: Revenue, other: Structure | None) -> str:
    """The settled share alone would pass what is still open for safe."""
    least = most = revenue.by_structure[other] if other else revenue.at_risk
    for customer in revenue.customers:
        outcomes = (_under(brief.families[id], other) for id in customer.families)
        strongest = min(outcomes, key=_strength, default=None)
        if result_of(strongest) is Action.REVIEW or (strongest and not strongest.settled):
            most += max(0, customer.share)
    return "–".join(dict.fromkeys(f"{100 * share:.0f}" for share in (least, most))) + "%"


def _under(family: Family, other: Structure | None) -> Outcome | None:
    return family.deal.by_structure.get(other) if family.deal and other else family.deal


def _revenue(brief: Brief, revenue: Revenue) -> Iterator[Block]:
    largest = [customer for customer in revenue.customers[:_CUSTOMERS] if customer.share > 0]
    columns = [
        Column("Largest customers", 4.7),
        Column("Revenue", 1.3, figures=True),
        Column("Share", 1.1, figures=True),
        Column("", 3.3),
        Column("Consent or notice", 2.6),
    ]
    total = round_money(revenue.total, revenue.currency)
    source = f"Source: {revenue.source}, column “{revenue.column}”, totalling {total}."
    yield paragraph(sentences(source, revenue.notes), role=Role.NOTE, keep=True)
    yield table(columns, (_customer_row(brief, revenue, c, largest[0].share) for c in largest))


def _customer_row(brief: Brief, revenue: Revenue, customer: Customer, top: float) -> list[Content]:
    positions = [brief.families[id].deal for id in customer.families]
    strongest = min(positions, key=_strength, default=None)
    colour = _COLOURS[result_of(strongest)] if strongest and strongest.settled else _AMBER
    return [
        f"{customer.rank}. {customer.name}",
        round_money(customer.amount, revenue.currency),
        f"{customer.share:.1%}",
        Bar((Segment(customer.share / top, colour),), f"{percentage(customer.share)} of revenue"),
        tags.result(strongest) if positions else tags.NO_CONTRACT,
    ]


def _strength(outcome: Outcome | None) -> tuple[bool, bool, int]:
    """A settled risk of losing the contract comes first, then anything that is open."""
    action, settled = result_of(outcome), outcome is not None and outcome.settled
    lost = settled and action in (Action.CONSENT, Action.TERMINATION_RIGHT)
    return not lost, settled and action is not Action.REVIEW, list(ACTIONS).index(action)
