"""Sums, shares and lists, as a report words them."""

from collections.abc import Sequence

_SIGNS = {"USD": "$", "$": "$", "GBP": "£", "EUR": "€"}


def money(amount: float, currency: str | None) -> str:
    return _in_currency(f"{amount:,.2f}".removesuffix(".00"), currency)


def round_money(amount: float, currency: str | None) -> str:
    """Such as "$4.1M"."""
    if abs(amount) < 1e6:
        return money(round(amount), currency)
    size, letter = (1e9, "B") if abs(amount) >= 1e9 else (1e6, "M")
    return _in_currency(f"{amount / size:.1f}".removesuffix(".0") + letter, currency)


def percentage(share: float) -> str:
    return "under 1%" if share < 0.01 else f"{share:.0%}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _in_currency(figure: str, currency: str | None) -> str:
    if currency in _SIGNS:
        return _SIGNS[currency] + figure
    return f"{currency} {figure}" if currency else figure
