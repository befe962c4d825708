"""Recognises the papers of a data room that are not contracts. Doubt favours the contract."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from veridict.analysis.facts.titles import INSTRUMENT
from veridict.analysis.findings import Facts
from veridict.documents.model import Document

_SAMPLE = 12_000
_HEADING_LINES = 8
_LONGEST_HEADING = 140
_WORDING_ALONE = 4
_EMAIL_HEAD = 600
_EMAIL_FORMATS = frozenset(("eml", "msg", "email"))
_EMAIL_HEADER = re.compile(r"^(from|to|subject|sent|date):", re.MULTILINE)
_INSTRUMENT = r"""(?:agreement|contract|amendment|addendum|lease|deed|order\sform
    |statement\sof\swork|waiver|guarant(?:y|ee)|licen[cs]e|stipulation)"""
_MAKES_AGREEMENT = re.compile(
    rf"""\bthis\s(?:[\w-]+\s){{0,6}}{_INSTRUMENT}\b[^\n]{{0,120}}
        \b(?:is\s(?:made|entered|dated|effective|by|between)|by\sand\s(?:between|among))
    | \bparties\s(?:hereto\s|hereby\s){{0,2}}(?:agree|stipulate)\b | \bagrees?\sas\sfollows
    | (?:accepted|acknowledged)\sand\sagreed | agreed\s(?:to\s)?and\s(?:accepted|acknowledged)
    """,
    re.VERBOSE,
)
_BINDS = re.compile(
    r"""\bhereby\b | \b(?:formal|(?<!must\s)give|giving|constitutes|serves\sas)\s
        (?:\w+\s){0,2}notice
    | \b(?:we|i|you)\s(?:\w+\s)?
        (?:agree|accept|consent|undertake|guarantee|grant|waiv|terminat|cancel)
    | \b(?:we|i)\s(?:will\snot|won.t)\s(?:be\s)?(?:enforc|renew|exercis|charg|object)
    | \b(?:not\s(?:to\s|be\s|intend\sto\s|wish\sto\s)?renew|non-?renewal
        |notice\sof\s(?:term|default|breach))
    | \b(?:decided|elect(?:s|ed)|intends?)\sto\s(?:terminate|cancel|end|exit)\b
    | \b(?:is|are)\s(?:terminat|cancell?|waiv)(?:ed|ing)\b | \b(?:terminates|waives|cancels)\b
    | \bagrees\s(?:to|that) | \bshall\s(?:not\sbe\sliable|indemnify)
    """,
    re.VERBOSE,
)
_TALKS_TERMS = re.compile(
    rf"""\bthis\s(?:[\w-]+\s){{0,3}}{_INSTRUMENT} | governed\sby | terms\sand\sconditions
    | \b(?:terminat|cancel|renew|amend|assign|consent|waive|exclusiv|indemn|breach|binding|notice\b)
    | \bagreed\s(?:to|that) | \bin\sdefault
    | \b(?:confirm|agree|extend)\w*\b[^\n]{{0,80}}
        \b(?:price|fee|discount|rate|term|cap|{_INSTRUMENT})s?\b
    | \b{_INSTRUMENT}\b[^\n]{{0,80}}\b(?:ends?|extend\w*|expires?)\b
    | \b(?:end(?:s|ed|ing)?|exit\w*|leav(?:e|ing)|suspend\w*|rescind\w*|withdraw\w*|revok\w*
        |novat\w*|transfer\w*|vary(?:ing)?|chang(?:e|ing)|extending|pull(?:ing)?\sout\sof)
        \s(?:\w+\s){{0,3}}(?:{_INSTRUMENT}|arrangement|relationship|subscription|order|msa)s?\b
    | \b(?:stop|ceas|discontinu|no\slonger)\w*\s(?:\w+\s)?(?:buy|order|suppl|purchas|pay|provid)
    | \b(?:price|fee|rate|rent)s?\s(?:\w+\s){{0,2}}(?:increas|ris(?:e|ing)|go(?:es|ing)?\sup)
    """,
    re.VERBOSE,
)
_ABOUT = re.compile(r"\b(?:approving|regarding|re|for|of|announces)\b|[:(–—]")
_PROMISE = re.compile(r"\b(?:shall|must|will|may\snot)\b")
_FIGURE = re.compile(r"[($€£-]*\d[\d,.%)]*")


@dataclass(frozen=True, slots=True)
class _Kind:
    name: str
    headings: re.Pattern[str]
    wording: tuple[re.Pattern[str], ...]
    may_bind: bool


def non_contract_kind(document: Document, facts: Facts) -> str | None:
    """What the document is, in words such as "an invoice", or None if it may be a contract."""
    sample = document.text[:_SAMPLE].lower()
    headed, titled = _first_heading(sample)
    if titled:
        return None
    whole = document.text.lower()
    if _MAKES_AGREEMENT.search(whole):
        return None
    binds = _BINDS.search(whole) is not None
    if headed and _wording(headed, sample):
        return None if headed.may_bind and binds else headed.name
    if binds or _TALKS_TERMS.search(whole):
        return None
    if is_email(document):
        return "correspondence that makes or changes no agreement"
    if facts.title or (len(facts.parties) > 1 and _PROMISE.search(sample)):
        return None
    likeliest = max(_kinds(), key=lambda kind: _wording(kind, sample))
    if _wording(likeliest, sample) >= _WORDING_ALONE:
        return likeliest.name
    return "a table of figures" if _is_figures(sample) and not facts.parties else None


def is_email(document: Document) -> bool:
    headers = set(_EMAIL_HEADER.findall(document.text[:_EMAIL_HEAD].lower()))
    return document.format in _EMAIL_FORMATS or len(headers) >= 3


def _first_heading(sample: str) -> tuple[_Kind | None, bool]:
    """The kind that the first telling line names, or whether it names a legal instrument."""
    for line in sample.split("\n", _HEADING_LINES)[:_HEADING_LINES]:
        if len(line) > _LONGEST_HEADING:
            continue
        instrument = INSTRUMENT.search(line)
        for kind in _kinds():
            heading = kind.headings.search(line.strip(" .:"))
            if heading and (not instrument or _names_its_subject(line, heading, instrument)):
                return kind, False
        if instrument and not line.endswith(".") and not line.startswith(("subject:", "attach")):
            return None, True
    return None, False


def _names_its_subject(line: str, heading: re.Match[str], instrument: re.Match[str]) -> bool:
    """True of "Board consent approving the Lease", but not of "Invoice Discounting Agreement"."""
    overlap = heading.start() < instrument.end() and instrument.start() < heading.end()
    return overlap or _ABOUT.search(line, heading.end(), instrument.start()) is not None


def _wording(kind: _Kind, sample: str) -> int:
    return sum(pattern.search(sample) is not None for pattern in kind.wording)


def _is_figures(sample: str) -> bool:
    cells = sample.split()
    figures = sum(_FIGURE.fullmatch(cell) is not None for cell in cells)
    return figures >= 20 and 3 * figures > len(cells) and not _PROMISE.search(sample)


@cache
def _kinds() -> tuple[_Kind, ...]:
    data = tomllib.loads(files(__package__).joinpath("non_contracts.toml").read_text("utf-8"))
    return tuple(
        _Kind(
            entry["name"],
            re.compile(rf"\b(?:{'|'.join(entry['headings'])})"),
            tuple(re.compile(pattern, re.MULTILINE) for pattern in entry["wording"]),
            entry.get("may_bind", False),
        )
        for entry in data["kind"]
    )
