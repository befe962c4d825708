"""The price that a contract sets, and how it is to be paid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from veridict.drafting.facts.commerce.entries import MOST_PARTS, Entry, Kind, Weight
from veridict.drafting.facts.commerce.falling_due import Term, term_in
from veridict.drafting.facts.commerce.figures import (
    COUNT,
    cents,
    count_of,
    is_sum_of_some,
    money,
    total_of,
)
from veridict.drafting.facts.commerce.passages import Passage, Sum
from veridict.drafting.facts.commerce.schedule import RECURS, SHARE, due_days, shares
from veridict.drafting.facts.commerce.words import says
from veridict.drafting.records.common import Working
from veridict.results.cells import Evidence

RATE = re.compile(
    r"(?i)\)? ?(?:(?:for )?each|apiece|per\b|/ ?[a-z]|monthly|weekly|hourly"
    r"|an? (?!few|\w+ (?:later|ago|after|before|earlier))[a-z]+)"
)
_QUANTITY = re.compile(
    rf"{COUNT}(?<!\b20\d\d)(?<!\b19\d\d) (?!days|percent|months?\b)[a-zA-Z][^$;\t]{{0,140}}$"
)
_PLACE = re.compile(
    r"(?i:\b(?:section|clause|article|paragraph|exhibit|schedule|appendix|annex|amendment)s? "
    r"|\bno\. ?|[§#] ?)\d[\d.]*|^\d+(?:\.\d+)+\.?(?= [A-Z])"
)
"""A number that says where, and not how many."""
_MONTHLY = re.compile(
    r"(?i)\)? ?(?:per |a |(?:for )?each |/ ?)(?:calendar )?mo(?:nth)?\b|\)? monthly"
    r"|\)?,? (?:\w+ ){0,3}(?:on|by|before) the (?:\w+ ){1,2}of (?:each|every) (?:calendar )?month"
)
_SO_MANY = re.compile(rf"{COUNT} (?:[a-z]+ ){{0,3}}(?:install?ments|payments) of $")
_SO_LONG = re.compile(
    rf"\)? (?:for each of the|(?:per|a|each) month for) {COUNT} (?:calendar )?[a-z]+s\b"
)
_OPENING = 80
_UNITS = "Quantity times unit price"
_PER = re.compile(r"\)? ?(?:per |an? |for each |/)(?!month|year)([a-z]{3,})")
_OF_EACH = re.compile(
    r"(?:price|fee|charge) (?:of each|for each|per) ([a-z]{3,}) (?:is|shall be|will be) $"
)
_THE_REST = re.compile(
    r"(?i)\bthe (?:rest|balance|remainder)\b(?!(?: of|,| is)? \(?\$)|counts? toward"
)


@dataclass(frozen=True, slots=True)
class Pricing:
    price: Entry | None = None
    instalments: tuple[Entry, ...] = ()
    monthly: Entry | None = None
    """Rent, a fee or a repayment."""
    unit_price: Decimal | None = None
    rate: tuple[str, Entry] | None = None
    """The only one, with its unit, such as "ton"."""
    term: tuple[Term, Passage] | None = None
    last_due: tuple[date, Passage] | None = None


def read_pricing(passages: Sequence[Passage]) -> Pricing:
    priced = [p for p in passages if not says("clause_liability_limit", p.text)]
    figures = [
        (p, f)
        for p in priced
        for f in (p.figures if "\t" in p.text else p.sums)
        if not is_apart(p, f)
    ]
    rates = [(p, f) for p, f in figures if _is_rate(p, f)]
    products = [found for p, f in rates if (found := product(p, f) or _by_quantity(p, f, passages))]
    extras = [(p, f) for p, f in figures if (p, f) not in rates and _is_added(p, f)]
    price, rest = _price([pair for pair in figures if pair not in (*rates, *extras)], products)
    if price and extras:
        price = _added([price, *(_entry(p, f) for p, f in extras)])
    monthly = (
        _entry(p, f)
        for p, f in rates
        if _MONTHLY.match(p.text, f.end) or re.search(r"(?i)monthly|(?:each|per) month is", p.text)
    )
    for passage, rate in rates:
        if several := _SO_MANY.search(passage.text[: rate.start]):
            rest += [_entry(passage, rate)] * min(int(count_of(several)), MOST_PARTS)
    paying = [p for p in priced if p.sums or says("paying", p.text) or says("deposit", p.text)]
    per = [
        (unit[1], _entry(p, f))
        for p, f in rates
        if (unit := _PER.match(p.text, f.end) or _OF_EACH.search(p.text[: f.start]))
    ]
    terms = [(term, p) for p in paying if (term := term_in(p.text))]
    return Pricing(
        price=price,
        instalments=tuple(rest or (shares(paying, price) if price else ())),
        monthly=next(monthly, None),
        unit_price=rates[0][1].amount if len(rates) == len(products) == 1 else None,
        rate=per[0] if len(per) == 1 else None,
        term=terms[-1] if terms else None,
        last_due=max(due_days(paying), key=lambda pair: pair[0], default=None),
    )


def _price(
    whole: Sequence[tuple[Passage, Sum]], products: Sequence[Entry]
) -> tuple[Entry | None, list[Entry]]:
    """The price, stated or added up, and its parts."""
    named = [_entry(p, f) for p, f in whole if _is_named_price(p, f)]
    found = [
        (p, f)
        for p, f in whole
        if says("paying", p.text)
        or says("deposit", p.text)
        or not p.is_prose
        or _is_named_price(p, f)
        or p.text[0] in "(-•"
    ]
    parts = [_entry(p, f) for p, f in found]
    largest = max(named or parts, key=lambda entry: entry.amount, default=None)
    if (pair := _priced_together(found)) and not products:
        return _added(pair), [part for part in parts if part not in pair]
    worked = total_of(each.amount for each in products)
    is_beside = any(each.working and each.working.label != _UNITS for each in products)
    is_outweighed = (
        largest and largest.amount < worked and not (named and (is_beside or len(products) > 1))
    )
    if (
        largest is None
        or is_outweighed
        or (
            is_beside
            and not named
            and largest.amount != worked
            and all(p.is_deposit for p in parts)
        )
    ):
        addends = [*parts, *products] if is_beside else products
        return (_added(addends) if products else None), parts
    rest = [part for part in parts if part.amount != largest.amount]
    amounts = [each.amount for each in (*rest, *products)]
    is_whole = largest.amount in amounts or is_sum_of_some(largest.amount, amounts)
    if not (named or parts[0] == largest or says("total", largest.evidence[0].quote)):
        is_whole = False  # A last installment may happen to equal the earlier ones.
    if not is_whole and len(parts) > 1 and _are_addends(found, largest, is_named=bool(named)):
        return _added(parts), parts
    return largest, rest


def _priced_together(found: Sequence[tuple[Passage, Sum]]) -> list[Entry]:
    """As in "$9,000 for the oven and $800 for its installation", with terms of payment after."""
    if len(found) < 3 or found[0][0] is not found[1][0] or len(found[0][0].sums) != 2:
        return []
    (passage, one), (_, other) = found[:2]
    is_pair = re.match(r" for [^$]{3,60} (?:and|plus) \$[\d,.]+ for ", passage.text[one.end :])
    is_whole = all(figure.amount < one.amount for _, figure in found[2:])
    return [_entry(passage, one), _entry(passage, other)] if is_pair and is_whole else []


def _are_addends(found: Sequence[tuple[Passage, Sum]], largest: Entry, *, is_named: bool) -> bool:
    """Whether the largest sum is only one part, beside the others."""
    passage, figure = next((p, f) for p, f in found if f.amount == largest.amount)
    before, after = passage.text[: figure.start], passage.text[figure.end :]
    if is_named:
        is_coordinated = re.match(r"(?: for [^$]{3,60}(?:,| and)|,? plus) \$", after)
        return bool(is_coordinated) and all(p is passage for p, _ in found)
    if any(SHARE.search(p.text) for p, _ in found) or re.search(
        r"(?i)follows|of which|includ", after
    ):
        return False
    if any(_THE_REST.search(p.text) for p, _ in found):
        return False
    is_listed = (
        not passage.text.endswith(".")
        or passage.text[0] in "(-•"
        or all(p is passage for p, _ in found)
    )
    is_part = re.search(
        r"(?i)\b(?:balance|remain\w+|final|further|second|third|last)\b[^$]*$", before
    )
    return bool(is_part) or (is_listed and not re.match(r"\)?:", after))


def is_apart(passage: Passage, figure: Sum) -> bool:
    """A fee, a limit or a cover that is no part of the price."""
    before = re.split(r"\$|;|, and ", passage.text[: figure.start])[-1]
    after = re.split(r"\$|[;,]| and ", passage.text[figure.end :])[0]
    return says("not_price", before) or says("not_price", after[:28])


def _is_added(passage: Passage, figure: Sum) -> bool:
    """A sum that is owed beside the price, whatever happens."""
    is_sure = len(passage.sums) == 1 and not re.search(r"(?i)\b(?:if|any)\b", passage.text)
    is_part = says("deposit", passage.text) or says("instalment", passage.text)
    return is_sure and not is_part and says("added_to_price", passage.text[: figure.start])


def _by_quantity(passage: Passage, rate: Sum, passages: Sequence[Passage]) -> Entry | None:
    """So many instalments, or a unit price whose quantity another sentence gives."""
    if several := _SO_MANY.search(passage.text[: rate.start]):
        return times(count_of(several), rate.amount, (passage.evidence,), "Installments")
    if several := _SO_LONG.match(passage.text, rate.end):
        return times(count_of(several), rate.amount, (passage.evidence,), "Installments")
    unit = re.match(
        r"\)? ?(?:per |an? |for each |/)(?!hour|day|week|month|year)([a-z]{3,})",
        passage.text[rate.end :],
    )
    unit = unit or _OF_EACH.search(passage.text[: rate.start])
    if not (unit or re.search(r"(?i)unit price|\beach\b", passage.text)):
        return None
    for other in passages[:_OPENING]:
        text = _without_places(other.text)
        found = re.search(rf"{COUNT} (?:[\w-]+ ){{0,3}}{unit[1]}e?s\b", text) if unit else None
        if found := found or re.search(rf"(?i:quantity|qty)(?: is|:|\t) ?{COUNT}", text):
            return times(count_of(found), rate.amount, (passage.evidence, other.evidence))
    return None


def times(count: Decimal, rate: Decimal, cited: tuple[Evidence, ...], label: str = _UNITS) -> Entry:
    amount = cents(count * rate)
    shown = f"{count.normalize():,f} × {money(rate)} = {money(amount)}"
    working = Working(label=label, shown=shown, amount=amount, evidence=cited)
    return Entry(Kind.PRICE, amount, cited, working=working)


def product(passage: Passage, rate: Sum) -> Entry | None:
    """As in "400 chairs at $85 each"."""
    before = passage.text[: rate.start]
    for day in passage.days:
        before = before[: day.start] + "_" * len(before[day.start : day.end]) + before[day.end :]
    found = _QUANTITY.search(_without_places(before))
    if not found or RECURS.search(before) or _MONTHLY.match(passage.text, rate.end):
        return None
    return times(count_of(found), rate.amount, (passage.evidence,))


def _without_places(text: str) -> str:
    return _PLACE.sub(lambda place: "_" * len(place[0]), text)


def _is_rate(passage: Passage, figure: Sum) -> bool:
    if "\t" in passage.text:
        return figure != passage.figures[-1]
    is_followed = any(words.match(passage.text, figure.end) for words in (RATE, _SO_LONG, _MONTHLY))
    before = passage.text[: figure.start]
    return is_followed or bool(RECURS.search(before) or _OF_EACH.search(before))


def _is_named_price(passage: Passage, figure: Sum) -> bool:
    label = passage.text[: figure.start].rpartition("$")[2][-200:]
    if re.search(
        r"\b(?:at|of) \$[\d,.]+ (?:an?|per|each)\b[^$]{0,30} (?:for|or) $",
        passage.text[: figure.start],
    ):
        return True
    is_part = says("deposit", label[-30:]) or re.search(r"(?i)follows|install?ments?:", label)
    is_total = re.match(r"(?i)\)? (?:in total|total|in all)", passage.text[figure.end :])
    is_sale = (
        re.search(r"(?i)\b(?:sell|buy|purchase|agree|shall|will)s?\b.* for $", label)
        and not is_part
    )
    return bool(is_total or is_sale) or (says("contract_price", label) and not is_part)


def _entry(passage: Passage, figure: Sum) -> Entry:
    after = re.split(r"\$|;| and ", passage.text[figure.end :])[0]
    near = passage.text[max(0, figure.start - 30) : figure.start].rpartition("$")[2] + " " + after
    due = passage.day_in(figure.end, figure.end + len(after))
    cited = (passage.evidence,)
    return Entry(
        Kind.PRICE, figure.amount, cited, Weight.FORM, due=due, is_deposit=says("deposit", near)
    )


def _added(parts: Sequence[Entry]) -> Entry:
    if len(parts) == 1:
        return parts[0]
    amount = total_of(part.amount for part in parts)
    cited = tuple(dict.fromkeys(e for part in parts for e in part.evidence))
    terms = (p.working.shown.partition(" =")[0] if p.working else money(p.amount) for p in parts)
    shown = f"{' + '.join(terms)} = {money(amount)}"
    working = Working(label="Contract price", shown=shown, amount=amount, evidence=cited)
    return Entry(Kind.PRICE, amount, cited, Weight.FORM, working=working)
