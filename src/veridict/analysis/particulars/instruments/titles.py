"""What a title says: the kind of paper, its number, and the words that set it apart."""

import re

from veridict.analysis.particulars.instruments.records import PRINCIPAL, Kind, Name
from veridict.analysis.particulars.instruments.wording import COMMON_WORDS, NOUN, SERIES
from veridict.documents.model import Span

_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii"
_VALUES = {
    word: value
    for words in (_ORDINALS, _CARDINALS, _ROMAN)
    for value, word in enumerate(words.split(), start=1)
}
ORDINAL = re.compile(
    rf"\b(?:(twenty)[- ])?({'|'.join(_ORDINALS.split())}|\d\d?(?=st\b|nd\b|rd\b|th\b))", re.I
)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
NUMBER = re.compile(
    rf"""(?:[ ](?:agreement|letter|form|contract))?
    (?: [ ,(]{{0,2}}(?:nos?\b\.?|n[°º]|nr\b\.?|number|\#|no(?=\d))[ :.]{{0,2}}\#?
      | [ -](?!(?:19|20)\d\d\b(?!-)) )
    (?P<number> (?:[a-z]{{1,5}}-?){{0,2}}\d+(?:[-/.]?\w+){{0,3}}+(?![ ](?:{_MONTH}[ ,]|days|months))
        | (?:{"|".join(_CARDINALS.split())}|(?-i:[IVX]{{1,4}}|[A-H](?![ ][a-z]{{5}})))\b )""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER_LIST = re.compile(
    rf"""(?:[a-z]s|[a-z](?=[ ]nos))[ ](?:nos?\.?[ ]?|numbers?[ ]|\#)?
    (\d\d?(?:(?:,?[ ](?:and|&|to|through)[ ]|,[ ]|[-–])
        (?:no\.[ ]?|\#)?\d\d?\b(?![ ]{_MONTH})){{1,12}})""",
    re.IGNORECASE | re.VERBOSE,
)
_ANY_ORDINAL = f"(?:{'|'.join(_ORDINALS.split())})"
_ORDINAL_LIST = re.compile(
    rf"((?:{_ANY_ORDINAL},? ){{1,12}}and {_ANY_ORDINAL}) [a-z]+s\b", re.IGNORECASE
)
_OF_ANOTHER = re.compile(r" (?:to|under|for|re|relating|regarding|pursuant|in respect)\b", re.I)
_SMALL_WORDS = re.compile(r"(?<= )(?:Of|To|And|The|For|Under|In)\b")
_CAPITALS = re.compile(r"[^\W\d_][^\W\d_'’]*(?:['’]\w)?")
_ABBREVIATIONS = frozenset(("MSA", "NDA", "SOW", "OEM", "LLC", "IT", "IP", "DPA", "II", "III"))
_STEM = 5


def read_name(title: str) -> Name:
    title = " ".join(title.split())
    nouns = list(NOUN.finditer(title))
    end = _OF_ANOTHER.search(title, nouns[0].end()) if nouns else None
    head = [noun for noun in nouns if end is None or noun.start() < end.start()]
    telling = [noun for noun in head if _series(noun)[0] is not Kind.AGREEMENT]
    # An "Amended and Restated Order Form" is still an order.
    noun = next((n for n in telling if _series(n)[0] not in PRINCIPAL), next(iter(telling), None))
    if noun and _series(noun)[1] == "Waiver":
        noun = next((n for n in telling if _series(n)[0] is Kind.AMENDMENT), noun)
    if noun is None or _only_describes(title, noun, head):
        restated = any(_series(each)[0] is Kind.RESTATEMENT for each in head)
        return Name(Kind.RESTATEMENT if restated else Kind.AGREEMENT, _in_title_case(title))
    kind, series = _series(noun)
    number = None if kind in PRINCIPAL else _number(title, noun)
    return Name(kind, _in_title_case(title), series, number)


def listed_numbers(text: str, name: Span) -> list[str]:
    """Those of "Amendments 1, 2 and 3", "Amendments 1 to 3" or "First and Second Amendments"."""
    near = text[max(0, name.start - 40) : name.end + 40]
    if found := _NUMBER_LIST.search(near):
        numbers = [int(number) for number in re.findall(r"\d+", found[1])]
        if re.search(r"to|through|[-–]", found[1]):
            numbers = list(range(numbers[0], numbers[-1] + 1))
    elif found := _ORDINAL_LIST.search(near):
        numbers = [int(plain_number(each[2])) for each in ORDINAL.finditer(found[1])]
    else:
        return []
    shift = max(0, name.start - 40)
    is_this = name.overlaps(Span(found.start() + shift, found.end() + shift))
    return list(map(str, numbers)) if is_this else []


def plain_number(written: str) -> str:
    """ "Two", "II", "02" and "SOW-002" are all "2"."""
    counted = re.fullmatch(r"(?i)(?:sow|ccn|wo|co)?-?0*(\d+)", written)
    return counted[1] if counted else str(_VALUES.get(written.lower(), written.upper()))


def title_words(title: str) -> frozenset[str]:
    """Cut short, so that "Licensing", "Licence" and "License" are one word."""
    words = re.findall(r"[^\W\d_]{2,}", title.lower())
    return frozenset(word.removesuffix("s")[:_STEM] for word in words if word not in COMMON_WORDS)


def _series(noun: re.Match[str]) -> tuple[Kind, str]:
    return SERIES[(noun.lastindex or 1) - 1]


def _only_describes(title: str, noun: re.Match[str], head: list[re.Match[str]]) -> bool:
    """True of "Order Fulfilment Agreement", and of "Licence Agreement and Order Form"."""
    agreements = [each for each in head if _series(each)[0] is Kind.AGREEMENT]
    if not agreements or _series(noun)[0] in PRINCIPAL:
        return False
    if agreements[0].start() < noun.start():
        joined = title[agreements[0].end() : noun.start()].lower().split()
        return _series(noun)[0] is not Kind.AMENDMENT and joined[-1:] in (["and"], ["with"])
    between = title[noun.end() : agreements[0].start()]
    loose = noun[0].lower() in ("order", "notice", "supplemental", "supplement", "notification")
    return loose and re.fullmatch(r"(?i) (?!of |and )[a-z ]+ ", between) is not None


def _number(title: str, noun: re.Match[str]) -> str | None:
    if after := NUMBER.match(title, noun.end()):
        return plain_number(after["number"])
    if before := ORDINAL.search(title, 0, noun.start()):
        return str(int(plain_number(before[2])) + 20 * bool(before[1]))
    last = re.search(r"(?i)\((?:no\.?|number) ?(\d\d?)\)$", title)
    return plain_number(last[1]) if last else None


def _in_title_case(title: str) -> str:
    if not title.isupper() and not title.islower():
        return title[:1].upper() + title[1:]
    words = _CAPITALS.sub(lambda w: w[0] if w[0] in _ABBREVIATIONS else w[0].capitalize(), title)
    return _SMALL_WORDS.sub(lambda word: word[0].lower(), words)
