"""Where the name of a company or a person begins and ends."""

import re

from veridict.documents.model import Span

# These close a name. "Company" and "Corporation" may not: "Radio Corporation of America".
_CLOSING_FORM = r"""
    (?i:inc|incorporated|ltd|ltda|l\.?l\.?c|l\.?l\.?l?\.?p|l\.?\s?p|p\.?l\.?c|pllc|gmbh|mbh|kgaa
       |s\.?[aà]\.?\s?r\.?l|s\.?r\.?l|s\.p\.a|s\.r\.o|b\.v|n\.v|s\.a(?:\.[su])?|a\.s|k\.k|a/s|n\.a|p\.c
       |s\.l|bhd|berhad|oyj?|aps|ulc|bvba|pbc|sp\.\sz\so\.o|de\sc\.v)
    | AG|KG|SAS?|SE|BV|NV|AB|ASA?|SpA|KK|PC|DAC
"""
_OPEN_FORM = r"(?i:corp|corporation|co|company|limited|pty|pte|pvt|sdn|national\sassociation)"
_FORM = rf"(?:{_CLOSING_FORM}|{_OPEN_FORM})(?![\w-])\.?"
COMPANY_FORM = re.compile(rf"(?<![\w.-]){_FORM}", re.VERBOSE)
_CLOSING = re.compile(rf"(?:{_CLOSING_FORM})\.?", re.VERBOSE)
_ENDING = re.compile(
    rf"""\s?,?\s?(?:&\s?)?{_FORM}(?!\s*(?:Number|No\b|Reg|Name|:|(?i:liability)))
    | ,?\s(?:Jr|Sr|JR|SR|II|III|IV|M\.?D|Ph\.?\s?D|Esq)\b\.?""",
    re.VERBOSE,
)
_TOKEN = re.compile(
    r"""[ ]{0,3}(
        \((?!(?i:the|here|an?|each|formerly)\b)[^\W\d_][\w. &-]{0,30}\)(?=[ ,]{0,2}[A-Z])
        | [^\s,;:("“”（\[](?:[^\s,;:("“”（]|\(\w{0,3}\))*
    )""",
    re.VERBOSE,
)
_LINKS = frozenset(
    ("of", "the", "for", "de", "del", "della", "der", "van", "von", "la", "du", "et", "y", "&", "+")
)
_DESCRIBING = re.compile(
    r"""(?ix:an|and|having|with|whose|which|who|located|herein\w*|hereafter|d/?b/?a|f/?k/?a|as|dated
        |effective|residing|whereas|recitals?|witnesseth|table|organi[sz]ed|is|by|address|tel|attn
        |[-–—_*]+|\d+\.|/s/.*)"""
)
_SHORTENED = re.compile(
    rf"(?:{_FORM}|(?:\w\.)+|(?i:mrs?|ms|dr|st|jr|sr|bros|prof|no|mfg|intl)\.)", re.VERBOSE
)
_MOST_WORDS = 14


def name_at(text: str, start: int) -> Span | None:
    """The name that begins at an offset, exactly as it is written."""
    end = position = start
    for count in range(_MOST_WORDS):
        if count and (ending := _ENDING.match(text, position)):
            end = position = ending.end()
            if _is_closed(text, ending):
                break
            continue
        token = _TOKEN.match(text, position)
        if token is None or not _belongs(text, token, first=not count):
            break
        position = token.end()
        word = token[1]
        if word.endswith(".") and not _SHORTENED.fullmatch(word):
            end = position - 1
            break
        if word.lower() not in _LINKS:
            end = position
    name = text[start:end]
    if name.endswith(".") and not _needs_stop(name):
        end -= 1
    return Span(start, end) if sum(map(str.isalpha, name)) > 1 else None


def name_ending_at(text: str, form: re.Match[str]) -> Span | None:
    """The name that a company form such as "Inc." closes."""
    floor = max(0, form.start() - 90, text.rfind("\n", max(0, form.start() - 90), form.start()) + 1)
    for word in re.compile(r"(?<![^\s(:])[^\s(\"“]").finditer(text, floor, form.start()):
        span = name_at(text, word.start())
        if span and span.end >= form.end() - 1 and not text.startswith("the ", span.start):
            return span
    return None


def is_company(name: str) -> bool:
    return COMPANY_FORM.search(name, 1) is not None


def name_key(name: str) -> str:
    """What two spellings of one name share."""
    return "".join(re.findall(r"[^\W_]+", COMPANY_FORM.sub("", name).casefold())).removeprefix(
        "the"
    )


def _is_closed(text: str, ending: re.Match[str]) -> bool:
    word = ending[0].strip(", &")
    closes = _CLOSING.fullmatch(word) or word.endswith(".")
    return bool(closes) and not _ENDING.match(text, ending.end())


def _needs_stop(name: str) -> bool:
    """Whether a last full stop is part of an abbreviation rather than the end of the sentence."""
    last = re.split(r"[\s,]", name)[-1][:-1].lower()
    return "." in last or len(last) == 1 or last in {"inc", "ltd", "co", "corp", "jr", "sr", "bhd"}


def _belongs(text: str, token: re.Match[str], *, first: bool) -> bool:
    word = token[1]
    if _DESCRIBING.fullmatch(word) or (word in ("a", "A") and not (first and word == "A")):
        return False
    if word.lower() in _LINKS:
        following = _TOKEN.match(text, token.end())
        if following is None or (first and word.lower() != "the"):
            return False
        return (not following[1].islower() and not following[1].isdigit()) or following[1] in _LINKS
    if word[0].isdigit() and not first:
        return _ENDING.match(text, token.end()) is not None or not word.isdigit()
    if re.fullmatch(r"[a-z]+(?:-[a-z]+)*\.?", word):
        form = _ENDING.match(text, token.end())
        return form is not None and _CLOSING.fullmatch(form[0].strip(", ")) is not None
    return True
