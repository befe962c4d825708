"""The numbers and letters that drafters put before clauses."""

import re
from dataclasses import dataclass
from enum import Enum, auto

Path = tuple[int, ...]


class Scheme(Enum):
    ARTICLE = auto()
    """ARTICLE IV, Part 2: a division that holds sections."""
    SECTION = auto()
    """Section 2.01, Clause 4, § 7."""
    DECIMAL = auto()
    """2. and 2.1.3"""
    LETTERED = auto()
    """A.3"""
    ITEM = auto()
    """(a), iv), B. and (3), whose rank only their neighbours can tell."""


@dataclass(frozen=True, slots=True)
class Label:
    scheme: Scheme
    text: str
    """As cited, without its word or brackets: "IV", "2.01", "a"."""
    end: int
    path: Path = ()
    """The position that it states: (2, 1) for "2.01". Empty for an item."""
    closer: str = ""
    """The mark after it: ".", ")" or none."""


_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty"
)
_ORDINAL_WORDS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
    " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_TENS = ("", "x", "xx", "xxx", "xl", "l")
ROMAN = {_TENS[n // 10] + _UNITS[n % 10]: n for n in range(1, 60)}
_SPELLED = {
    word: value
    for words in (_NUMBER_WORDS, _ORDINAL_WORDS)
    for value, word in enumerate(words.split(), 1)
}

# OCR reads 1 as l or I, 0 as O, and a full stop as a comma.
_OCR_DIGITS = str.maketrans("lI|O,", "1110.", " ")
_OCR_NUMERAL = str.maketrans("l1|", "III")
_DIGITS = r"(?:[\dlI|][\dlO]|[\dlI|])"
_DOTTED = rf"{_DIGITS}(?:(?:[.,]|\.\ (?=\d\d?\.?\ +[A-Z])){_DIGITS}\d?){{1,5}}(?:[A-Z](?=[.\s]))?"
_WHOLE = r"\d{1,3}(?:[A-Z](?=\.))?"
_NAMED = rf"[IVXL][IVXLl1|]{{0,6}}|(?i:{'|'.join(_NUMBER_WORDS.split())})"
_END = r"(?=\s|$|[A-Z“\"(\[][A-Za-z*&]|[-–—])"
_ORDINAL = _ORDINAL_WORDS.upper().replace(" ", "|")
_LABEL = re.compile(
    rf"""
    (?: (?:(?P<article>ARTICLE|Article|PART|Part|CHAPTER|Chapter|Art\.)
          |SECTION|Section|CLAUSE|Clause|Sec\.|SEC\.|Paragraph|PARAGRAPH|§)
        \s*(?P<named>{_DOTTED}|{_WHOLE}|(?:{_NAMED}|[A-H])\b)
      | (?P<dotted>(?=\S{{0,3}}\ ?\d){_DOTTED}
          | \d\d?\.(?:[A-Z](?=\.?\s+[A-Z]{{2}}|\.)|\ ?[a-z](?=\.)))
      | (?P<lettered>[A-Z][.-]?\d\d?(?:\.\d\d?){{0,3}})
      | (?P<whole>{_WHOLE}|l(?=\.\ [A-Z]{{3}})|(?:{_ORDINAL})(?=[.:]))(?!\ ?\))
    ) (?P<closer>\ ?\.(?!\d)|:|) {_END} [\s\-–—:.]*
    | (?: [({{]\ ?(?P<bracketed>[a-z]{{1,6}}|[A-Z]{{1,5}}|\d\d?)\ ?[)}}]\.?
        | (?P<item>[a-zA-Z]|[ivx]{{2,6}}|[IVX]{{2,6}}|\d\d?(?=\)))
          (?P<item_closer>[.)]|(?<=[IVX])\ [-–—](?=\ [A-Z]{{3}}))(?=\s|$|[A-Z][a-z]|[“"])
      ) \s*
    """,
    re.VERBOSE,
)


def read_label(text: str, start: int, end: int) -> Label | None:
    """The label that stands at `start`, if what stands there has the shape of one."""
    match = _LABEL.match(text, start, end)
    if match is None:
        return None
    if item := match["bracketed"] or match["item"]:
        closer = {None: "()", ")": ")"}.get(match["item_closer"], ".")
        label = Label(Scheme.ITEM, item, match.end(), closer=closer)
        return label if readings(label) else None
    closer = match["closer"].strip()
    if lettered := match["lettered"]:
        path = (ord(lettered[0]) - ord("A") + 1, *map(int, re.findall(r"\d+", lettered)))
        return Label(Scheme.LETTERED, lettered, match.end(), path, closer)
    cited, path = read_number(match["named"] or match["dotted"] or match["whole"])
    if match["named"]:
        scheme = Scheme.ARTICLE if match["article"] and len(path) == 1 else Scheme.SECTION
    else:
        scheme = Scheme.DECIMAL
    return Label(scheme, cited, match.end(), path, closer) if path else None


def read_number(number: str) -> tuple[str, Path]:
    """A number freed of OCR slips, and its position: "4.0" and "IV" both stand at (4,)."""
    if value := _SPELLED.get(number.lower()):
        return number.title(), (value,)
    numeral = number.translate(_OCR_NUMERAL)
    if number[0] in "IVXL" and (value := ROMAN.get(numeral.lower())):
        return numeral, (value,)
    if len(number) == 1 and "A" <= number <= "H":
        return number, (ord(number) - ord("A") + 1,)
    if lettered := re.fullmatch(r"(\d+)\. ?([A-Za-z])", number.replace(".l", ".1")):
        letter = ord(lettered[2].upper()) - ord("A") + 1
        return f"{lettered[1]}.{lettered[2]}", (int(lettered[1]), letter)
    cited = number.translate(_OCR_DIGITS)
    path = tuple(map(int, re.findall(r"\d+", cited)))
    return cited, path[:1] if path[1:] == (0,) else path


def readings(label: Label) -> dict[str, int]:
    """An item's place in each kind of list that it could belong to: (i) is ninth or first."""
    text = label.text
    if text.isdigit():
        return {"1" + label.closer: int(text)}
    found = {}
    letter, numeral = ("a", "i") if text.islower() else ("A", "I")
    if len(set(text)) == 1 and len(text) <= 3:
        found[letter + label.closer] = 26 * (len(text) - 1) + ord(text[0]) - ord(letter) + 1
    if value := ROMAN.get(text.lower()):
        found[numeral + label.closer] = value
    return found


def follows(before: Path, after: Path) -> bool:
    """Whether `after` can come straight after `before`: 2.3 then 2.3.1, 2.4, 3 or 3.1."""
    while after:
        *parent, last = after
        if before[: len(after)] == (*parent, last - 1) or (last == 1 and before == tuple(parent)):
            return True
        if last != 1:
            break
        after = after[:-1]
    return False
