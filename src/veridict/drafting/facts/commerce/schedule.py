"""How a contract divides its price into parts, and the days on which they fall due."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from veridict.drafting.facts.commerce.entries import MOST_PARTS, Entry, Kind
from veridict.drafting.facts.commerce.figures import COUNT, cents, count_of, money
from veridict.drafting.facts.commerce.passages import Passage
from veridict.drafting.facts.commerce.words import says
from veridict.drafting.records.common import Working

RECURS = re.compile(
    r"(?i)\b(?:monthly|quarterly|weekly|install?ments of|payments of|rate of"
    r"|unit price)\b[^$;]{0,40}$"
)
SHARE = re.compile(r"(\d\d?(?:\.\d+)?) ?(?:%|percent)|\b([Hh]alf)\b")
_EQUAL = re.compile(rf"\bin {COUNT} equal (?:[a-z]+ )?(?:parts|install?ments|payments)\b")
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)\)? (?:of (?:the |all )?(?:time|hours|shares|voting|stock|equity)|uptime|availab|accura"
    r"|(?:per|a|each) (?:month|year|annum)|discount)"
)
_DUE_ON = re.compile(r"(?i)\b(?:on|by|before|due|than|date:|\d and)\s(?:the )?$")


def shares(paying: Sequence[Passage], price: Entry) -> Iterator[Entry]:
    for passage in paying:
        if says("aside", passage.text):
            continue
        if equal := _EQUAL.search(passage.text):
            count = max(1, min(int(count_of(equal)), MOST_PARTS))
            amount, cited = cents(price.amount / count), (passage.evidence,)
            shown = f"{money(price.amount)} ÷ {count} = {money(amount)}"
            working = Working(label="Installment", shown=shown, amount=amount, evidence=cited)
            yield from [Entry(Kind.PRICE, amount, cited, working=working)] * count
        stated = SHARE.finditer(passage.text)
        of_price = (s for s in stated if not _OF_SOMETHING_ELSE.match(passage.text, s.end()))
        for at, found in enumerate(of_price):
            share, cited = Decimal(found[1] or 50), (passage.evidence,)
            amount = cents(price.amount * share / 100)
            shown = f"{share}% × {money(price.amount)} = {money(amount)}"
            working = Working(label="Installment", shown=shown, amount=amount, evidence=cited)
            is_deposit = not at and says("deposit", passage.text)
            yield Entry(Kind.PRICE, amount, cited, is_deposit=is_deposit, working=working)


def due_days(paying: Sequence[Passage]) -> Iterator[tuple[date, Passage]]:
    for passage in paying:
        for day in passage.days:
            before = passage.text[: day.start]
            limb = re.split(r";|\b(?:deliver|complet|ship|begin|start|commenc|made on)", before)
            is_paying = re.search(r"(?i)pay\b|\bdue\b|payable|paid|balance|\$|maturity", limb[-1])
            if _DUE_ON.search(before) and is_paying and not RECURS.search(before.replace("$", "")):
                yield day.value, passage
