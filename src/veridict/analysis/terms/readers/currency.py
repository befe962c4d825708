"""Which dollar a bare "$" means."""

import re

from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.quantities.money import DOLLAR, Money

_DOLLARS = {
    "USD": (r"u\.?s\.? ?\$|usd|(?:u\.?s\.?|united states) (?:dollar|currency|funds)", None),
    "CAD": (
        r"c\$|cad\b|cdn|canadian (?:dollar|currency|funds)",
        "Canada|Ontario|Columbia|Alberta|Qu.bec",
    ),
    "AUD": (
        r"au?\$|aud\b|australian (?:dollar|currency)",
        "Australia|New South Wales|Victoria|Queensland",
    ),
    "NZD": (r"nz\$|nzd|new zealand dollar", "New Zealand"),
    "SGD": (r"s\$|sgd|singapore dollar", "Singapore"),
    "HKD": (r"hk\$|hkd|hong kong dollar", "Hong Kong"),
}
_NAMED = re.compile("|".join(rf"\b(?P<{code}>{names})" for code, (names, _) in _DOLLARS.items()))


def currency_of(money: Money, passage: Passage) -> tuple[str, bool]:
    """The ISO code, and whether it is in doubt."""
    if money.currency != DOLLAR:
        return money.currency, False
    named = {
        match.lastgroup or "" for match in _NAMED.finditer(passage.contract.document.text.lower())
    }
    if len(named) == 1:
        return named.pop(), False
    law = passage.contract.facts.governing_law or ""
    for code, (_, places) in _DOLLARS.items():
        if places and re.search(places, law) and "District" not in law:
            return code, True
    return "USD", bool(named) or not law
