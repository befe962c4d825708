"""Where the name of a company or a person begins and ends."""

import re
from collections.abc import Iterator

from veridict.analysis.facts.places import is_place
from veridict.documents.model import Span

# These close a name. "Company" and "Corporation" may not: "Radio Corporation of America".
_CLOSING_FORM = r"""
    (?i:inc|ltda?|l\.?l\.?c|l\.?l\.?l?\.?p|l\.?\s?p|p\.?l\.?c|pllc|gmbh|mbh|kgaa|s\.?[aà]\.?\s?r\.?l
       |s\.?r\.?l|s\.p\.a|s\.r\.o|b\.v|n\.v|s\.a(?:\.[su])?|a\.s|k\.k|a/s|s/a|n\.a|p\.c|s\.l|bhd
       |berhad|oyj|aps|ulc|bvba|pbc|sp\.?\sz\s?o\.o|de\sc\.v)
    | Incorporated|INCORPORATED|AG|KG|SAS?|SE|BV|NV|AB|ASA|SpA|KK|DAC|Oy|FSB
"""
_OPEN_FORM = (
    r"(?=[A-Z])(?i:corp|corporation|co|company|limited|pty|pte|pvt|sdn|national\sassociation)"
)
_FORM = rf"(?:{_CLOSING_FORM}|{_OPEN_FORM})(?![\w'’-])\.?"
_COMPANY_FORM = re.compile(rf"(?<![\w.-]){_FORM}", re.VERBOSE)
_CLOSING = re.compile(rf"(?:{_CLOSING_FORM})\.?", re.VERBOSE)
_ENDING = re.compile(
    rf"""[ ]?,?[ ]?(?:&[ ]?)?{_FORM}(?![ ]*(?i:number|no\b|reg|name|liability|\(?a\sparty))
    | ,?[ ](?:Jr|Sr|JR|SR|M\.?D|Ph\.?[ ]?D|Esq)\b\.?(?![ ][A-Z][a-z])""",
    re.VERBOSE,
)
_TOKEN = re.compile(
    r"""[ ]{0,3}(?!(?i:favou?r[ ]of[ ]))(
        \((?!(?i:the|here|an?|each|formerly)\b)[^\W\d_][\w. &-]{0,30}\)(?=[ ,]{0,2}[A-Z])
        | [^\s,;:("“”（\[‘](?:[^\s,;:("“”（]|\(\w{0,3}\)){0,60}
    )""",
    re.VERBOSE,
)
_LINK = re.compile(r"of|the|for|de|del|della|der|van|von|la|du|et|y|&|\+", re.IGNORECASE)
_DESCRIBING = re.compile(
    r"""an?|and|having|with|whose|which|who|located|here(?:in|after)\w*|[dft]/?[bk]?/a|dba|fka|as|is
    |dated|effective|residing|whereas|recitals?|witnesseth|organi[sz]ed|by|attn|on|to|at|or|its
    |that|are|has|hereby|[-–—_*]+|\d+\.|/s/.*""",
    re.IGNORECASE | re.VERBOSE,
)
_ALSO_IN_NAMES = frozenset(("On", "ON", "At", "AT", "A", "Del", "DEL"))
_SHORTENED = re.compile(
    rf"{_FORM}|(?:[^\W\d]\.)+|(?i:mrs?|ms|dr|st|jr|sr|bros|prof|no|mfg|intl|etc|assoc)\.",
    re.VERBOSE,
)
_PLAIN_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*\.?|\d+")
_VERB = re.compile(r"\w+(?:ed|ing|s)|in|from|between|among|under|through|retain|engage|appoint")
_STREET = re.compile(r"\b(?:street|st|avenue|ave|road|rd|drive|blvd|suite|way|lane|box)\b", re.I)
_ADDRESS = re.compile(
    r"""(?:[ ][A-Z][\w'’.-]*){1,3}[ ](?:Street|Road|Lane|Avenue|Drive|Way|House|Cottage|Farm|Close
        |Square|Place|Gardens|Crescent|Terrace),""",
    re.VERBOSE,
)
_MIXED_CASE = re.compile(r"[ ][A-Z][a-z]")
_FORM_AHEAD = re.compile(
    rf"(?:[ ][A-Z][\w&'’-]*){{0,3}},?[ ](?:{_CLOSING_FORM}|Limited|LIMITED)\b", re.VERBOSE
)
# The commas in "Tarn, Obel & Marsh LLP" do not separate parties.
_NEXT_PARTNER = re.compile(r"(?:,[ ][A-Z][\w'’-]+){1,4},?(?=[ ]&[ ][A-Z])")
_AND = re.compile(r"[ ](?:and|AND)[ ](?=[A-Z])")
_NO_PARTY = re.compile(
    r"""(?:each|both|either|this|these|such|collectively|together|individually|you|we|dated|in|if
        |any|capitali[sz]ed|exhibit|schedule|section|article|attention|dear|chief)\b(?![-.])
    | (?:january|february|march|july|september|october|november|december|suite|page|name|title|date
        |source|president|(?:the\s+)?(?:part(?:y|ies)|affiliates?|subsidiaries|corporation|limited)
        |inc|ltd|llc)\.?(?:$|\s\d|\sof\b)
    | [\d.]+\s
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NAMES_A_THING = re.compile(
    r"""\b(?:agreement|amendment|date|street|avenue|road|floor|boulevard|copy|version|act
    |exchange\scommission|deposit\sinsurance\scorporation|depository\strust\scompany)$""",
    re.IGNORECASE | re.VERBOSE,
)
_PLACEHOLDER = re.compile(
    r"^\{|^<<|\]|__|\w@[\w-]+\.\w|^(?:none|n/a|tbd|illegible)$", re.IGNORECASE
)
_CLOSED_NAME = re.compile(rf"[\w.)],?\s(?:{_CLOSING_FORM}|Limited|LIMITED)\.?$", re.VERBOSE)
_LEGAL_NATURE = re.compile(r"\s(?:corporation|company|limited\b.*|llc)$", re.IGNORECASE)
_AS_GOVERNMENT = re.compile(
    r""",?\s(?:(?:acting|(?:as\s)?represented)\s(?:by|through)|\((?:the\s)?["“]Government)"""
)
_WORD_START = re.compile(r"(?<![^\s(:])[^\s(\"“]")
_MOST_WORDS = 14


def name_at(text: str, start: int) -> Span | None:
    """The name that begins at an offset, exactly as it is written."""
    end = _end_of_name(text, start)
    name = text[start:end]
    return Span(start, end) if _may_be_party(name) or _is_sovereign(text, start, end) else None


def lone_name_at(text: str, start: int) -> Span | None:
    """As `name_at`, where no second name can follow, so that an "and" is part of the name."""
    name = name_at(text, start)
    if name and not is_company(text[start : name.end]) and (link := _AND.match(text, name.end)):
        rest = name_at(text, link.end())
        if rest and is_company(text[rest.start : rest.end]):
            return Span(start, rest.end)
    return name


def names_in(text: str, span: Span) -> Iterator[Span]:
    """Each run of words in a span that could be a name."""
    reached = span.start
    for word in _WORD_START.finditer(text, span.start, span.end):
        if word.start() < reached:
            continue
        name = lone_name_at(text, word.start())
        reached = name.end if name else _end_of_name(text, word.start())
        if name:
            yield name


def is_company(name: str) -> bool:
    return _COMPANY_FORM.search(name, 1) is not None and not name.lower().endswith("the company")


def name_key(name: str) -> str:
    """What two spellings of one name share."""
    words = re.findall(r"[^\W_]+", _COMPANY_FORM.sub("", name).casefold())
    return "".join(words).removeprefix("the")


def _end_of_name(text: str, start: int) -> int:
    end = position = start
    for count in range(_MOST_WORDS):
        if count and (ending := _ENDING.match(text, position)):
            end = position = ending.end()
            if _is_closed(text, ending):
                break
            continue
        if 0 < count <= 2 and (partner := _NEXT_PARTNER.match(text, position)):
            end = position = partner.end()
            continue
        token = _TOKEN.match(text, position)
        if token is None or not (_continues if count else _begins)(text, token):
            break
        if token[1] == "of" and _gives_address(text, start, token):
            break
        position = token.end()
        if token[1].endswith(".") and not _SHORTENED.fullmatch(token[1]):
            end = position
            break
        if not _LINK.fullmatch(token[1]):
            end = position
    name = text[start:end]
    return end - 1 if name.endswith(".") and not _needs_stop(name) else end


def _gives_address(text: str, start: int, of: re.Match[str]) -> bool:
    """English drafters write "JANE ASH of Rose Cottage" and "Jane Ash of Mill Lane"."""
    name = text[start : of.start()]
    return " " in name and bool(
        _ADDRESS.match(text, of.end()) or (name.isupper() and _MIXED_CASE.match(text, of.end()))
    )


def _is_sovereign(text: str, start: int, end: int) -> bool:
    """A country is a party in "the United States of America, acting through ..."."""
    lead = text[max(0, start - 12) : start].lower()
    listed = lead.removesuffix("the ").endswith(("between ", "and ", ") "))
    return listed and _AS_GOVERNMENT.match(text, end) is not None and is_place(text[start:end])


def _may_be_party(name: str) -> bool:
    if sum(map(str.isalpha, name)) < 2 or is_place(_LEGAL_NATURE.sub("", name)):
        return False
    if _NAMES_A_THING.search(name) or _PLACEHOLDER.search(name):
        return False
    return not _NO_PARTY.match(name) or bool(_CLOSED_NAME.search(name))


def _is_closed(text: str, ending: re.Match[str]) -> bool:
    word = ending[0].strip(", &")
    closes = _CLOSING.fullmatch(word) or word.endswith(".")
    return bool(closes) and not _ENDING.match(text, ending.end())


def _needs_stop(name: str) -> bool:
    """Whether a last full stop is part of an abbreviation rather than the end of the sentence."""
    last = re.split(r"[\s,]", name)[-1][:-1].lower()
    return "." in last or len(last) == 1 or last in {"inc", "ltd", "co", "corp", "jr", "sr", "bhd"}


def _begins(text: str, token: re.Match[str]) -> bool:
    word = token[1]
    if word in ("The", "THE", "La", "De", "Van", "Du"):
        return _continues(text, token)
    if _DESCRIBING.fullmatch(word) or _LINK.fullmatch(word):
        return word in _ALSO_IN_NAMES and _FORM_AHEAD.match(text, token.end()) is not None
    if word.islower() and _PLAIN_WORD.fullmatch(word):
        ending = _ENDING.match(text, token.end())
        return (
            len(word) > 2
            and ending is not None
            and _CLOSING.fullmatch(ending[0].strip(", ")) is not None
        )
    return any(map(str.isalnum, word))


def _continues(text: str, token: re.Match[str]) -> bool:
    word = token[1]
    if _DESCRIBING.fullmatch(word):
        return word in _ALSO_IN_NAMES - {"A"} and _FORM_AHEAD.match(text, token.end()) is not None
    if _LINK.fullmatch(word):
        following = _TOKEN.match(text, token.end())
        return following is not None and (
            not _PLAIN_WORD.fullmatch(following[1]) or following[1] in ("the", "la")
        )
    if _PLAIN_WORD.fullmatch(word):
        # A number or a small word is in the name if the company's form follows soon after.
        ahead = _FORM_AHEAD.match(text, token.end())
        return ahead is not None and not _STREET.search(ahead[0]) and not _VERB.fullmatch(word)
    return True
