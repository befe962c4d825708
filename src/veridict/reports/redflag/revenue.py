"""The revenue that hangs on consents and rights to terminate."""

from collections.abc import Iterator

from veridict.deal.flags.figures import percentage, round_money
from veridict.reports.blocks import (
    Bar,
    Block,
    Column,
    Content,
    Role,
    Segment,
    paragraph,
    table,
)
from veridict.reports.outcomes import (
    ACTIONS,
    outcome_under,
    result_of,
)
from veridict.reports.redflag import tags
from veridict.reports.redflag.brief import Brief
from veridict.reports.redflag.texts import sentences
from veridict.results.deal import Customer, Revenue, unseen_share
from veridict.results.families import Family
from veridict.results.positions import Action, Outcome, Structure

_CUSTOMERS = 10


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
    unseen = unseen_share(revenue.customers)
    return sentences(
        said,
        f"For {doubtful} the position is unsettled." if revenue.in_doubt else None,
        f"For {percentage(unseen)} no contract was found." if unseen else None,
    )


def source_in_words(revenue: Revenue) -> str:
    total = round_money(revenue.total, revenue.currency)
    source = f"Source: {revenue.source}, column “{revenue.column}”, totalling {total}."
    return sentences(source, revenue.notes)


def deciding_family(brief: Brief, customer: Customer) -> Family | None:
    """Of the customer's contracts, the one that puts its revenue most at risk."""
    families = (brief.families[id] for id in customer.families)
    return min(families, key=lambda family: _strength(family.deal), default=None)


def range_at_risk(brief: Brief, revenue: Revenue, structure: Structure) -> str:
    """The settled share alone would pass what is still open for safe."""
    chosen = structure is brief.deal.profile.structure
    least = most = revenue.at_risk if chosen else revenue.by_structure[structure]
    for customer in revenue.customers:
        families = (brief.families[id] for id in customer.families)
        outcomes = (outcome_under(family, structure, brief.review) for family in families)
        strongest = min(outcomes, key=_strength, default=None)
        if result_of(strongest) is Action.REVIEW or (strongest and not strongest.settled):
            most += max(0, customer.share)
    return "–".join(dict.fromkeys(f"{100 * share:.0f}" for share in (least, most))) + "%"


def customers(brief: Brief, revenue: Revenue) -> Iterator[Block]:
    largest = [customer for customer in revenue.customers[:_CUSTOMERS] if customer.share > 0]
    columns = [
        Column("Largest customers", 4.7),
        Column("Revenue", 1.8, figures=True),
        Column("Share", 1.3, figures=True),
        Column("", 2.8),
        Column("Consent or notice", 2.6),
    ]
    yield paragraph(source_in_words(revenue), role=Role.NOTE, keep=True)
    yield table(columns, (_customer_row(brief, revenue, c, largest[0].share) for c in largest))


def _customer_row(brief: Brief, revenue: Revenue, customer: Customer, top: float) -> list[Content]:
    family = deciding_family(brief, customer)
    strongest = family.deal if family else None
    colour = (
        tags.COLOURS[result_of(strongest)]
        if strongest and strongest.settled
        else tags.COLOURS[Action.REVIEW]
    )
    return [
        f"{customer.rank}. {customer.name}",
        round_money(customer.amount, revenue.currency),
        f"{customer.share:.1%}",
        Bar((Segment(customer.share / top, colour),), f"{percentage(customer.share)} of revenue"),
        tags.result(strongest) if family else tags.NO_CONTRACT,
    ]


def _strength(outcome: Outcome | None) -> tuple[bool, bool, int]:
    """A settled risk of losing the contract comes first, then anything that is open."""
    action, settled = result_of(outcome), outcome is not None and outcome.settled
    lost = settled and action in (Action.CONSENT, Action.TERMINATION_RIGHT)
    return not lost, settled and action is not Action.REVIEW, list(ACTIONS).index(action)
