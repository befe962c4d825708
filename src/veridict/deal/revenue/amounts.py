"""A column of sums, however its author's locale writes them."""

import re
from collections.abc import Sequence

from veridict.deal.sheets import Value

_NOTHING = re.compile(r"[-–—$€£\s]*|n/?a|nil|none|null", re.IGNORECASE)
_SUM = re.compile(
    r"""(?P<before>[-−(]?\ ?(?:[A-Z]{3}\ ?[$€£¥₹]?|[A-Z]{0,2}[$€£¥₹])?\ ?[-−(]?)\ ?
    (?P<digits>\d[\d.,'’\ ]*?)(?P<power>[eE][+-]?\d{1,2})?\ ?(?P<scale>[kKmM](?![A-Z]))?
    \ ?(?P<after>\)?\ ?(?:[A-Z]{3}|[$€£¥₹])?[-)]?)""",
    re.VERBOSE,
)
_DECIMAL_COMMA = re.compile(r"\d,(?:\d{1,2}|\d{4,})$|\.\d{3}[.,]|\d \d{3},")
_DECIMAL_POINT = re.compile(r"\d\.(?:\d{1,2}|\d{4,})$|,\d{3}[.,]")
_SCALES = {"k": 1e3, "m": 1e6}


def is_amount(value: Value) -> bool:
    return isinstance(value, float) or bool(isinstance(value, str) and _SUM.fullmatch(value))


def read_amounts(values: Sequence[Value]) -> list[float | None]:
    """None for a cell that is no sum. The column as a whole shows which mark is the decimal."""
    sums = [_SUM.fullmatch(value) if isinstance(value, str) else None for value in values]
    digits = [found["digits"].strip() for found in sums if found]
    comma = any(map(_DECIMAL_COMMA.search, digits)) and not any(map(_DECIMAL_POINT.search, digits))
    return [
        _amount(found, "," if comma else ".") if found else _plain(value)
        for value, found in zip(values, sums, strict=True)
    ]


def may_be_thousands(values: Sequence[Value]) -> bool:
    """Whether "1.250" was read as one and a quarter with nothing in the column to show it."""
    pointed = [value for value in values if isinstance(value, str) and "." in value]
    return bool(pointed) and all(re.fullmatch(r"\D*\d{1,3}\.\d{3}\D*", v) for v in pointed)


def _plain(value: Value) -> float | None:
    if value is None or (isinstance(value, str) and _NOTHING.fullmatch(value)):
        return 0.0
    return value if isinstance(value, float) else None


def _amount(found: re.Match[str], decimal: str) -> float | None:
    digits = re.sub(rf"[^\d{decimal}]", "", found["digits"]).replace(decimal, ".")
    if digits.count(".") > 1:
        return None
    sign = -1 if re.search("[-−(]", found["before"] + found["after"]) else 1
    scale = _SCALES.get((found["scale"] or "").lower(), 1)
    return sign * float(digits + (found["power"] or "")) * scale
