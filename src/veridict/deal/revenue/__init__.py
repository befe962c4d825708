"""Ranks contracts by the revenue table, and finds the share that the deal puts at risk."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from veridict.deal.engagement import Engagement
from veridict.deal.names import Likeness, best_likeness, compare_names, first_word
from veridict.deal.playbook import Playbook
from veridict.deal.profile import DealProfile
from veridict.deal.revenue.table import RevenueTable, looks_like_revenue, read_revenue
from veridict.deal.room import Room
from veridict.errors import InputError
from veridict.results.deal import Customer, Revenue, unseen_share
from veridict.results.families import Family
from veridict.results.positions import Action, Outcome, Position, Stance, Structure, Value

_EARNING = (Stance.SUPPLIER, Stance.LICENSOR, Stance.UNKNOWN)
_MAY_BE_LOST = (Action.CONSENT, Action.TERMINATION_RIGHT)


def with_revenue(
    families: Sequence[Family], table: RevenueTable | None, profile: DealProfile, playbook: Playbook
) -> tuple[list[Family], Revenue | None]:
    customers = _customers(table, families, profile, playbook) if table else []
    of_family = {id: customer for customer in customers for id in customer.families}
    valued = [_valued(family, of_family.get(family.id), table, profile) for family in families]
    return valued, _revenue(table, customers, valued) if table else None


def choose_table(room: Room, engagement: Engagement) -> tuple[RevenueTable | None, list[str]]:
    """The one that the profile names, or else the room's longest; and why no other is used."""
    column = engagement.profile.revenue_column
    if engagement.revenue:
        return read_revenue(engagement.revenue, column), []
    tables, reasons = [], []
    for file in filter(looks_like_revenue, room.spreadsheets()):
        try:
            tables.append(read_revenue(file, column))
        except InputError as error:
            reasons.append(str(error))
    tables.sort(key=lambda table: -len(table.customers))
    reasons += [f"{table.source} is shorter than {tables[0].source}." for table in tables[1:]]
    return next(iter(tables), None), [f"Not used for revenue: {reason}" for reason in reasons]


def materiality_in_words(profile: DealProfile, playbook: Playbook) -> str:
    rule = playbook.materiality
    tests = [
        f"is among the top {rule.top_rank} customers",
        f"brings {100 * rule.revenue_share:g}% of revenue",
        *([f"brings {profile.materiality:,.0f} a year"] if profile.materiality is not None else []),
    ]
    return (
        f"A contract is material if its counterparty {', '.join(tests)}, or is named in the deal "
        "profile. One of unknown value is treated as material."
    )


def _customers(
    table: RevenueTable, families: Sequence[Family], profile: DealProfile, playbook: Playbook
) -> list[Customer]:
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for name in table.customers:
        alike[first_word(name)].append(name)
    contracts: defaultdict[str | None, list[str]] = defaultdict(list)
    for family in families:
        if family.deal and family.deal.sides.target and family.deal.sides.stance in _EARNING:
            contracts[_customer_of(family.deal.sides.counterparties, alike)].append(family.id)
    is_met = playbook.materiality.is_met
    large = math.inf if profile.materiality is None else profile.materiality
    ranked = sorted(table.customers.items(), key=lambda customer: -customer[1])
    return [
        Customer(
            name=name,
            amount=round(amount, 2),
            share=round(amount / table.total, 6),
            rank=rank,
            material=amount > 0 and (amount >= large or is_met(rank, amount / table.total)),
            families=tuple(contracts[name]),
        )
        for rank, (name, amount) in enumerate(ranked, start=1)
    ]


def _customer_of(parties: Iterable[str], alike: dict[str, list[str]]) -> str | None:
    """None also where two lines of the table are equally like the party."""
    pairs = [(name, party) for party in parties for name in alike.get(first_word(party), ())]
    for likeness in (Likeness.SAME, Likeness.PROBABLE):
        if names := {name for name, party in pairs if compare_names(name, party) is likeness}:
            return names.pop() if len(names) == 1 else None
    names = {name for name, party in pairs if _abbreviates(name, party)}
    return names.pop() if len(names) == 1 else None


def _abbreviates(short: str, full: str) -> bool:
    """As a ledger writes "PELLWICK FDS INTL": each word keeps some of its letters, in order."""
    words = [list(filter(None, map(first_word, name.split()))) for name in (short, full)]
    if not 1 < len(words[0]) <= len(words[1]):
        return False
    return all(re.match(".*?".join(a[:12]), b[:24]) for a, b in zip(*words, strict=False))


def _valued(
    family: Family, customer: Customer | None, table: RevenueTable | None, profile: DealProfile
) -> Family:
    if family.deal is None:
        return family
    value, material = None, None
    if customer and table:
        line = customer.model_dump(include={"name", "amount", "share", "rank"})
        value = Value(currency=table.currency, source=table.source, **line)
        material = customer.material
    named = (*profile.top_customers, *profile.top_suppliers)
    if any(best_likeness(party, named) for party in family.deal.sides.counterparties):
        material = True
    position = family.deal.model_copy(update={"value": value, "material": material})
    return family.model_copy(update={"deal": position})


def _revenue(table: RevenueTable, customers: list[Customer], families: list[Family]) -> Revenue:
    positions = {family.id: family.deal for family in families if family.deal}

    def share(counts: Callable[[Position], bool]) -> float:
        chosen = (c for c in customers if any(counts(positions[id]) for id in c.families))
        return round(sum(max(0, customer.share) for customer in chosen), 6)

    def at_risk_under(structure: Structure) -> float:
        return share(lambda position: _is_at_risk(position.by_structure.get(structure)))

    at_risk = share(_is_at_risk)
    unsafe = share(lambda p: _is_at_risk(p) or p.action is Action.REVIEW or not p.settled)
    notes = table.notes
    if (unseen := unseen_share(customers)) >= 0.005:
        notes += (f"No contract was found for {unseen:.0%} of revenue, so its risk is unknown.",)
    if (unnamed := 1 - sum(customer.share for customer in customers)) >= 0.005:
        notes += (f"The risk is not known for {unnamed:.0%} that has no named customer.",)
    return Revenue(
        source=table.source,
        column=table.column,
        currency=table.currency,
        total=round(table.total, 2),
        customers=tuple(customers),
        at_risk=at_risk,
        in_doubt=round(unsafe - at_risk, 6),
        by_structure={structure: at_risk_under(structure) for structure in Structure},
        notes=notes,
    )


def _is_at_risk(outcome: Outcome | None) -> bool:
    return outcome is not None and outcome.action in _MAY_BE_LOST and outcome.settled
