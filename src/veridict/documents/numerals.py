"""A list item's number, written out as Word or a browser would show it."""

from collections.abc import Callable

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"),
    (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_UNITS = (
    "", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_IRREGULAR_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip
_LARGEST_SPELLED = 3999


def numeral(number: int, format: str) -> str:
    """`format` is one of Word's names for them. An unknown one gives digits."""
    if format == "none":
        return ""
    if format == "decimalZero":
        return f"{number:02}"
    return _FORMATS.get(format, str)(number) if 0 < number <= _LARGEST_SPELLED else str(number)


def _roman(number: int) -> str:
    letters = ""
    for value, letter in _ROMAN:
        times, number = divmod(number, value)
        letters += letter * times
    return letters


def _doubled_letter(number: int) -> str:
    """Word goes on from z to aa, bb, cc."""
    times, place = divmod(number - 1, 26)
    return chr(ord("a") + place) * (times + 1)


def _counted_letter(number: int) -> str:
    """Browsers go on from z to aa, ab, ac."""
    higher, place = divmod(number - 1, 26)
    return (_counted_letter(higher) if higher else "") + chr(ord("a") + place)


def _ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"


def _words(number: int) -> str:
    if number >= 100:
        return str(number)
    tens, units = divmod(number, 10)
    return _UNITS[number] if number < 20 else f"{_TENS[tens]}-{_UNITS[units]}".rstrip("-")


def _ordinal_words(number: int) -> str:
    tens, hyphen, last = _words(number).rpartition("-")
    regular = last[:-1] + "ieth" if last.endswith("y") else last + "th"
    return tens + hyphen + _IRREGULAR_ORDINALS.get(last, regular)


_FORMATS: dict[str, Callable[[int], str]] = {
    "lowerLetter": _doubled_letter,
    "upperLetter": lambda number: _doubled_letter(number).upper(),
    "lowerAlpha": _counted_letter,
    "upperAlpha": lambda number: _counted_letter(number).upper(),
    "lowerRoman": _roman,
    "upperRoman": lambda number: _roman(number).upper(),
    "ordinal": _ordinal,
    "cardinalText": lambda number: _words(number).capitalize(),
    "ordinalText": lambda number: _ordinal_words(number).capitalize(),
}
