"""Sums of money and their currencies."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.patterns import pattern
from veridict.analysis.terms.quantities.numbers import (
    NUMBER,
    SCALES,
    Figure,
    read_number,
    reconcile,
)

DOLLAR = "$"
"""Stands for the currency of a bare dollar sign, which a dozen countries use."""

_CURRENCIES = {
    "USD": r"u\.? ?s\.? ?\$|usd ?\$?|\$ ?us\b|(?:u\.? ?s\.?|united states|american) dollars?",
    "CAD": r"(?:c|ca|cad|can|cdn) ?\$|cad|cdn|canadian dollars?",
    "AUD": r"(?:a|au|aud)\$|aud|australian dollars?",
    "NZD": r"nz ?\$|nzd|new zealand dollars?",
    "SGD": r"(?:s|sg)\$|sgd|singapore dollars?",
    "HKD": r"hk ?\$|hkd|hong kong dollars?",
    "BRL": r"r\$|brl|reais",
    "MXN": r"mx\$|mxn|mexican pesos",
    "EUR": r"€|\(euro\)|euros?|eur",
    "GBP": r"£|\(pounds?\)|gbp|(?:british )?pounds?(?: sterling)?|sterling",
    "CHF": r"chf|swiss francs?",
    "JPY": r"¥|jpy|(?:japanese )?yen",
    "CNY": r"cny|rmb|renminbi|yuan",
    "INR": r"₹|inr|rs\.?|(?:indian )?rupees",
    "SEK": r"sek|swedish krona|(?:swedish )?kronor",
    "NOK": r"nok|norwegian kroner?",
    "DKK": r"dkk|danish kroner?",
    "PLN": r"pln|zloty",
    "ILS": r"₪|ils|nis|shekels",
    "KRW": r"₩|krw|korean won",
    "RUB": r"rub|ro?ubles",
    "ZAR": r"zar|rand",
    "AED": r"aed|dirhams",
    DOLLAR: r"\$|dollars?",
}
_SCALES = SCALES | {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "mio": 10**6, "bn": 10**9}
_CURRENCY = "|".join(_CURRENCIES.values())
_SUM = pattern(rf"""
    (?<![\w.,@])(?:(?P<before>{_CURRENCY}) ?)?(?P<number>{NUMBER})
    (?: ?(?P<scale>{"|".join(_SCALES)})\b(?:(?<=mio)\.)?)?(?: and (?:no|00|xx)/100)?
    (?: ?(?P<after>{_CURRENCY})(?![a-z]| ?\d))?
""")
_ANY_CURRENCY = re.compile(rf"[$€£¥₹₪₩]|(?<![a-z])(?:{_CURRENCY})(?![a-z])")
_BRACKET = re.compile(r"(?: only)? ?[(\[] ?")


@dataclass(frozen=True, slots=True)
class Money:
    figure: Figure
    currency: str
    """An ISO 4217 code, or DOLLAR."""
    start: int
    end: int


def sums(text: str) -> list[Money]:
    """Every sum in the text; one written in both words and digits is listed once."""
    if not _ANY_CURRENCY.search(text):
        return []
    found = []
    position = 0
    while match := _SUM.search(text, position):
        bracket = _BRACKET.match(text, match.end())
        repeat = bracket and _SUM.match(text, bracket.end())
        written = [match, repeat] if repeat and _repeats(match, repeat) else [match]
        position = written[-1].end()
        names = [name for m in written for name in m.group("before", "after") if name]
        if len(written) == 2 and (trailing := _ANY_CURRENCY.match(text, position + 2)):
            names.append(trailing[0])
        if names:
            found.append(Money(_agreed(written), _currency(names), match.start(), position))
    return found


def _repeats(first: re.Match[str], second: re.Match[str]) -> bool:
    """Two sums in digits are two sums, as in "$500 (£400)"."""
    return not (first["number"][0].isdigit() and second["number"][0].isdigit())


def _agreed(written: list[re.Match[str]]) -> Figure:
    figures = [_figure(m) for m in sorted(written, key=lambda m: m["number"][0].isdigit())]
    return reconcile(*figures) if len(figures) == 2 else figures[0]


def _figure(match: re.Match[str]) -> Figure:
    figure = read_number(match["number"])
    if figure.value is None or not match["scale"]:
        return figure
    if re.fullmatch(r"\d+\.\d+", match["number"]):
        figure = Figure(float(match["number"]))
    return Figure(round((figure.value or 0) * _SCALES[match["scale"]], 2), figure.doubtful)


def _currency(names: list[str]) -> str:
    return next(
        code
        for code, spellings in _CURRENCIES.items()
        if any(re.fullmatch(spellings, name) for name in names)
    )


def currency_in(text: str) -> str | None:
    """The first currency that lower-case text names."""
    named = _ANY_CURRENCY.search(text)
    return _currency([named[0]]) if named else None
