"""Sentences that hold a list."""

import re

from veridict.analysis.terms.patterns import pattern

_MARK = r"(?:\((?:[a-z]|[ivx]{1,4}|\d\d?)\)|(?:[a-z]|[ivx]{2,4})\)|\d+(?:\.\d+)+\.?)"
_ITEM = pattern(rf"""
    (?:(?<=[:;,.] )|(?<= or )|(?<= and )|(?<=/or )){_MARK} (?!of |above|below|hereof|and |or )
    |(?<= )[a-z]\)[ ]
""")
_FIRST_ITEM = re.compile(r"(?<= )\((?:a|i|1|x)\) (?!of |above|below|years?|months?|days?)")
_UNMARKED_ITEM = re.compile(r"(?<=[:;] )")


def limbs(text: str) -> list[str]:
    """A sentence with a list, as one sentence for each item: the lead-in, then the item."""
    starts = {match.start() for match in _ITEM.finditer(text)}
    if starts and (first := _FIRST_ITEM.search(text, 0, min(starts))):
        starts.add(first.start())
    colon = text.find(": ")
    if not starts and colon > 0:
        starts = {match.start() for match in _UNMARKED_ITEM.finditer(text, colon)}
    if len(starts) < 2:
        return [text]
    cuts = sorted(starts)
    lead_in = text[: cuts[0]]
    return [lead_in + text[a:b] for a, b in zip(cuts, [*cuts[1:], len(text)], strict=True)]
