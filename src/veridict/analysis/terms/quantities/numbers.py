"""Numbers as contracts write them: in words, in digits, in both, or blacked out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.terms.patterns import joined

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNITS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), start=2)
}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}

_WORD = "(?:{})\\b".format("|".join(sorted([*_UNITS, "hundred", *SCALES], key=len, reverse=True)))
_AFTER_SCALE = r"(?:(?<=hundred)|(?<=thousand)|(?<=llion))"
WORDS = joined(rf"""
    (?:half a (?=million)|an? (?=hundred|thousand|million))?{_WORD}
    (?:(?:[ -]{{1,2}}|{_AFTER_SCALE}(?:,| and) ){_WORD}){{0,16}}
    (?: and (?:a|one)[ -]half(?: million)?)?
""")
DIGITS = joined(r"""
    (?:\d{1,3}(?:[ ']\d{3}(?!\d)){1,4}(?:[.,]\d{1,2})?
    |\d{1,15}(?:[.,]\d{1,6}){0,5})(?!\d)
""")
REDACTION = joined(r"""
    (?:\[[ *•●·._x#†…-]{0,40}\]
    |\[[^\]\[]{0,30}(?:redact|omitted|confidential|\*\*)[^\]\[]{0,120}\]
    |\*(?: ?\*){0,40}|_{2,60}|█{1,60}|\bx{3,20}\b|\{\*{1,9}\})
""")
NUMBER = rf"(?:{WORDS}|{DIGITS}|{REDACTION})"

_IS_REDACTED = re.compile(REDACTION)
_SIGN = r"(?: ?%| per ?cent\b)"
_PERCENT = re.compile(
    rf"(?<![\w.,])(?P<first>{NUMBER})"
    rf"(?:{_SIGN}?(?: ?\((?P<second>{NUMBER}){_SIGN}?\)){_SIGN}?|{_SIGN})"
)


@dataclass(frozen=True, slots=True)
class Figure:
    value: float | None
    """None when the figure is redacted or left blank."""
    doubtful: bool = False
    """True when it is redacted, or can be read in two ways."""

    @property
    def number(self) -> int | float | None:
        return None if self.value is None else tidy(self.value)


@dataclass(frozen=True, slots=True)
class Percentage:
    figure: Figure
    start: int
    end: int


def is_redacted(text: str) -> bool:
    return _IS_REDACTED.search(text) is not None


def read_number(written: str) -> Figure:
    """The value of text that matches NUMBER."""
    if written[0].isdigit():
        return _from_digits(written)
    if _IS_REDACTED.fullmatch(written):
        return Figure(None, doubtful=True)
    return Figure(_from_words(written))


def reconcile(words: Figure, digits: Figure) -> Figure:
    """One figure written twice. Words usually prevail in law, but a conflict is for a lawyer."""
    if words.value is None or digits.value is None:
        return Figure(digits.value if words.value is None else words.value, doubtful=True)
    return Figure(words.value, doubtful=abs(words.value - digits.value) >= 0.005)


def read_pair(first: str, second: str | None) -> Figure:
    """A number and its repetition in brackets: "sixty (60)" or "60 (sixty)"."""
    if second is None:
        return read_number(first)
    words, digits = (second, first) if first[0].isdigit() else (first, second)
    return reconcile(read_number(words), read_number(digits))


def percentages(text: str) -> Iterator[Percentage]:
    for match in _PERCENT.finditer(text):
        if "%" in match[0] or "cent" in match[0]:
            yield Percentage(read_pair(match["first"], match["second"]), *match.span())


def tidy(value: float) -> int | float:
    """A whole number as an int, so that it is not printed as 60.0."""
    value = round(value, 4)
    return int(value) if value == int(value) else value


def _from_words(written: str) -> float:
    total = group = 0.0
    for word in re.findall("[a-z]+", re.sub("one[ -]half", "half", written)):
        if word in _UNITS:
            group += _UNITS[word]
        elif word == "half":
            group += 0.5
        elif word == "hundred":
            group = (group or 1) * 100
        elif word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
    return total + group


def _from_digits(written: str) -> Figure:
    compact = re.sub("[ ']", "", written)
    marks = re.findall("[.,]", compact)
    if not marks:
        return Figure(float(compact))
    *whole, last = re.split("[.,]", compact)
    groups_thousands = len(last) == 3 and len(set(marks)) == 1 and whole[0] != "0"
    if groups_thousands:
        # "1.250" is 1,250 in Berlin and one and a quarter in Boston.
        return Figure(float("".join(whole) + last), doubtful=marks == ["."])
    return Figure(float(f"{''.join(whole)}.{last}"), doubtful=marks.count(marks[-1]) > 1)
