"""Cuts wording to a readable length without hiding that it is qualified."""

import re

from veridict.analysis.terms.patterns import pattern

_LOOSE_END = pattern(r"""
    (?:[\s,;:.•—–-]|\b(?:and/or|and|or|but|then|(?:in|at) (?:which|that|such) (?:case|event|time))\b
    |\(\w{1,4}\)(?<= ...))+$
""")
_LIST_MARK = re.compile(r"(?<=[,;]) (?:and |or )?\((?:[a-zA-Z]|[ivx]{1,5}|\d\d?)\)$")
_QUALIFIER = pattern(r"""
    (?i)\b(?:except|unless|provided(?=,| that| however| further| always)|save (?:as|for|that|where)
    |other than|excluding|but only|but not(?! limited)|only (?:if|to the extent)|so long as
    |(?<=, )if(?! any| applic)
    |without (?:the |first |such )?(?:\S+ ){0,4}(?:consent|approval))\b
""")
_PADDING = pattern(r"""
    (?i)\b(?:in addition|additionally|furthermore|further|moreover|accordingly|however|therefore
    |for (?:the )?(?:avoidance of doubt|clarity)
    |without limiting (?:the generality of )?the foregoing),|\bin which (?:case|event),?$|^but\b
    |(?<![\w-])(?<!this )
        (?:(?:the |each (?:of the )?)?(?:part(?:y|ies)(?: hereto)?|you|we|(?-i:[A-Z][\w-]*))
        (?:,(?= the)| and)? ){1,6}(?:(?:hereby|further|also|\w+ly|\w+s,?|and) ){0,5}?
        (?:agree|covenant|warrant|undertake|acknowledge)s?\b
        [^:;]{0,80}?(?:as follows|that|the following)\b[:,]?
""")
_LIMITS = pattern(r"""
    (?i)(?:^|(?<=[:,)] ))(?:either )?(?:if(?! any,| any$)|in|on|upon|at|for|from|during|until
    |unless|except
    |subject|with|within|without|so|to|as|by|no later|not later|promptly|immediately|between
    |commencing|beginning|once
    |after|following|prior|before|when|where|while|should|notwithstanding|throughout|other than|save
    |\S+ (?:\S+ )?(?:days|months)|solely|only|absent|provided|effective|under|thereafter)\b
""")
_REPORTED_LIMITS = re.compile(r"\bthat,? (?=(?:during|for|until|unless|except|from|prior to) )")
_QUALIFIER_LENGTH = 260
_MOST_QUALIFIERS = 2
_END = 40


def tidy(words: str) -> str:
    """Without the punctuation and conjunction that joined the words to what follows."""
    if words.endswith(('."', ".”")) and not re.search(r'“|(?<!\S)"', words):
        words = words[:-1]
    ending = _LOOSE_END.sub("", _LIST_MARK.sub("", words[-_END:]))
    return (words[:-_END] + ending).lstrip(" ,;:")


def without_padding(opening: str) -> str:
    """A sentence's opening words, less "In addition," or "Seller agrees as follows:"."""
    return _PADDING.sub("", opening).strip()


def limits_in(opening: str) -> str:
    """The same, from the first phrase that can limit what follows. A statement limits nothing."""
    words = without_padding(opening)
    if first := _LIMITS.search(words):
        return words[first.start() :]
    reported = _REPORTED_LIMITS.search(opening)
    return opening[reported.end() :] if reported else ""


def capitalised(words: str) -> str:
    """A name such as "eBay" stays as it is."""
    return words if words[1:2].isupper() or words[1:2] == "-" else words[:1].upper() + words[1:]


def excerpt(words: str, length: int) -> str:
    return capitalised(shorten(words, length))


def shorten(words: str, length: int) -> str:
    """The words or, if they run far past the length, their start and that of each exception."""
    words = tidy(words)
    pieces = [_start_of(words, 0, length)]
    for qualifier in _QUALIFIER.finditer(words, pieces[0][1]):
        start = qualifier.start()
        aside = words.rfind("(", 0, start) > words.rfind(")", 0, start)
        # After a proviso, "without consent" would seem to qualify the wrong thing.
        stray = len(pieces) > 1 and qualifier[0].lower().startswith("without")
        if start >= pieces[-1][1] and len(pieces) <= _MOST_QUALIFIERS and not (stray or aside):
            pieces.append(_start_of(words, start, _QUALIFIER_LENGTH))
    kept = " … ".join(tidy(words[start:end]) for start, end in pieces)
    return kept + " …" * (pieces[-1][1] < len(words))


def _start_of(words: str, start: int, length: int) -> tuple[int, int]:
    end = start + length
    if len(words) <= start + length * 1.3:
        return start, len(words)
    pause = max(words.rfind(mark, end - length // 3, end) for mark in (", ", "; ", " ("))
    return start, pause if pause > 0 else max(words.rfind(" ", start, end), end - length // 3)
