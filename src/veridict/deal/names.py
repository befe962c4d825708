"""Whether two names are those of one company."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache

# Each legal form, under one spelling of its kind. A form may be several words: "Co., Ltd.".
_FORMS = {
    **dict.fromkeys(("inc", "incorporated", "corp", "corporation", "pbc"), "inc"),
    **dict.fromkeys(("ltd", "limited", "ltda", "ltee"), "ltd"),
    **dict.fromkeys(("co", "company", "pty", "pte", "pvt", "private", "sdn"), ""),
    **{
        form: form
        for form in """llc llp lllp lp plc pllc pc na fsb ulc dac gmbh mbh kg kgaa ag se sa sas sarl
        srl spa sro sl bv nv bvba ab as asa aps oy oyj kk bhd""".split()  # noqa: SIM905
    },
}
_SPELT_OUT = {
    "limited liability company": "llc",
    "limited liability partnership": "llp",
    "limited partnership": "lp",
    "public limited company": "plc",
    "national association": "na",
}
_SHORTENED = {
    "intl": "international",
    "mfg": "manufacturing",
    "bros": "brothers",
    "svcs": "services",
    "assoc": "associates",
    "natl": "national",
    "tech": "technologies",
    "technology": "technologies",
    "sys": "systems",
    "labs": "laboratories",
    "univ": "university",
    "st": "saint",
}
# These tell one company of a group from another, so a name that adds one is not a short name.
_OF_A_GROUP = re.compile(r"holdings?|holdco|parent|topco|bidco|midco|sub|\d+|[ivx]+|uk|usa?|europe")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"})
_DESCRIPTION = re.compile(r", an? [^,]{0,60}$|\([^()]{0,80}\)\W{0,3}$")
_INITIALS = re.compile(r"\b(?:[a-z][./] ?)+[a-z]\b")
_LONGEST = 300
_NEARLY = 0.9


class Likeness(IntEnum):
    DIFFERENT = 0
    PROBABLE = 1
    """A short name, a slip of the pen or of OCR, or the same words with another legal form."""
    SAME = 2


@dataclass(frozen=True, slots=True)
class _Name:
    words: tuple[str, ...]
    form: str

    @property
    def key(self) -> str:
        return "".join(self.words)


def company_key(name: str) -> str:
    """What spellings of one name share, whatever their case, accents, punctuation or legal form."""
    return _parsed(name).key


def legal_form(name: str) -> str:
    return _parsed(name).form


def first_word(name: str) -> str:
    """To index names by: two that are alike share it, but for a slip within it."""
    return next(iter(_parsed(name).words), "")


def compare_names(first: str, second: str) -> Likeness:
    a, b = _parsed(first), _parsed(second)
    if not a.key or not b.key:
        return Likeness.DIFFERENT
    if a.key == b.key:
        two_forms = a.form and b.form and a.form != b.form
        return Likeness.PROBABLE if two_forms else Likeness.SAME
    alike = _shortens(a, b) or _shortens(b, a) or _is_slip(a, b)
    return Likeness.PROBABLE if alike else Likeness.DIFFERENT


def best_likeness(name: str, others: Iterable[str]) -> Likeness:
    return max((compare_names(name, other) for other in others), default=Likeness.DIFFERENT)


def _shortens(short: _Name, full: _Name) -> bool:
    """ "Heron" shortens "Heron Analytics, Inc."; "Heron LLC", being complete, does not."""
    count = len(short.words)
    begins = full.words[:count] == short.words and len(short.key) > 2
    return begins and not short.form and not any(map(_OF_A_GROUP.fullmatch, full.words[count:]))


def _is_slip(a: _Name, b: _Name) -> bool:
    if any(map(_OF_A_GROUP.fullmatch, {*a.words} ^ {*b.words})):
        return False
    match = SequenceMatcher(None, a.key, b.key)
    return min(match.real_quick_ratio(), match.quick_ratio()) >= _NEARLY <= match.ratio()


@lru_cache(4096)
def _parsed(name: str) -> _Name:
    letters = unicodedata.normalize("NFKD", name[:_LONGEST].casefold()).translate(_PLAIN_LETTERS)
    text = " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
    text = _DESCRIPTION.sub("", text) or text
    text = _INITIALS.sub(lambda initials: re.sub(r"\W", "", initials[0]), text)
    for spelt_out, form in _SPELT_OUT.items():
        text = text.replace(spelt_out, form)
    found = re.findall(r"[^\W_]+", re.sub("['’`]", "", text))
    words = [_SHORTENED.get(word, word) for word in found if word not in ("the", "and")]
    form = ""
    while len(words) > 1 and words[-1] in _FORMS:
        form = _FORMS[words.pop()] or form
    return _Name(tuple(words), form)
