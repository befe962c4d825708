"""The figures in a few words, written one way, so that "thirty (30) days" equals "30 days"."""

import re
from collections.abc import Iterator
from decimal import Decimal

from veridict.analysis.facts.dates import Calendar
from veridict.analysis.terms.patterns import pattern, plain
from veridict.analysis.terms.quantities.money import DOLLAR, sums
from veridict.analysis.terms.quantities.numbers import NUMBER, Figure, percentages, read_pair
from veridict.analysis.terms.quantities.periods import periods
from veridict.documents.model import Span

_COUNT = pattern(rf"""
    (?<![\w.,])(?:(?P<twice>twice|double)\b
    |(?P<first>{NUMBER})(?: ?\((?P<second>{NUMBER})\))?[ -]?(?P<unit>times|x|hours?|minutes?)\b)
""")
_ARTICLE = re.compile(r"an?(?:other)? (?!hundred|thousand)")


def figures_in(words: str, *, articles: bool = True) -> list[str]:
    """Dates, sums, percentages, periods and multiples, in order and never rounded.

    With `articles`, "a year" is a period of one year.
    """
    text = plain(words).lower()
    found: list[str] = []
    end = 0
    for span, written in sorted(_figures(text), key=lambda f: (f[0].start, -f[0].end)):
        if span.start >= end and (articles or not _ARTICLE.match(text, span.start)):
            found.append(written)
            end = span.end
    return list(dict.fromkeys(found))


def _figures(text: str) -> Iterator[tuple[Span, str]]:
    for mention in Calendar(text).dates(0, len(text)):
        if mention.value:
            yield mention.span, mention.value.isoformat()
    for money in sums(text):
        sign = DOLLAR if money.currency in (DOLLAR, "USD") else f"{money.currency} "
        yield Span(money.start, money.end), sign + _exact(money.figure)
    for share in percentages(text):
        yield Span(share.start, share.end), f"{_exact(share.figure)}%"
    for period in periods(text):
        yield Span(period.start, period.end), period.written or _exact(period.figure)
    for count in _COUNT.finditer(text):
        figure = Figure(2) if count["twice"] else read_pair(count["first"], count["second"])
        unit = "time" if count["unit"] in (None, "x") else count["unit"].removesuffix("s")
        yield Span(*count.span()), f"{_exact(figure)} {unit}{'s' * (figure.value != 1)}"


def _exact(figure: Figure) -> str:
    return "[redacted]" if figure.value is None else f"{Decimal(str(figure.value)).normalize():,f}"
