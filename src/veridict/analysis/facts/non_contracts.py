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
_EMAIL_FORMATS = frozenset(("eml", "msg", "email"))
_EMAIL_HEADER = re.compile(r"^(from|to|subject|sent|date):", re.MULTILINE)
_SPEAKS_AS_CONTRACT = re.compile(
    r"""\bthis\s(?:[\w-]+\s){0,5}(?:agreement|contract|amendment|addendum|lease|deed|order\sform
        |statement\sof\swork|waiver|guarant(?:y|ee)|licen[cs]e|stipulation)\b
    | \bparties\s(?:hereto\s|hereby\s)*(?:agree|stipulate) | agrees?\sas\sfollows | \bit\sis\s(?:hereby\s)?agreed
    | (?:accepted|acknowledged)\sand\sagreed | agreed\s(?:to\s)?and\s(?:accepted|acknowledged)
    """,
    re.VERBOSE,
)
_LEGAL_ACT = re.compile(
    r"""\bhereby\b | \bwaive | \bnotice\s(?:of|that|to|under) | \b(?:formal|written|give|giving|gives)\s(?:you\s)?notice
    | \b(?:terminat|cancel|renew|amend|assign|extend|consent|breach|default|exclusiv|indemn)\w*\b[^\n]{0,80}
        \b(?:agreement|contract|lease|order|msa|sow|licen[cs]e|subscription|section|clause|term)\b
    | \b(?:agreement|contract|lease|msa|sow|licen[cs]e|subscription)\b[^\n]{0,80}
        \b(?:terminat|cancel|renew|amend|assign|extend|will\send)
    | \b(?:we|i|you|[a-z]+\shereby)\s(?:\w+\s)?(?:agree|accept|consent|undertake|guarantee|grant|offer|terminate|cancel)\b
    | \bagree[sd]\s(?:to|that) | \bgoverned\sby | \bbinding\b | terms\sand\sconditions | \bshall\snot\sbe\sliable
    | \b(?:we|i)\s(?:will\snot|won.t|are\snot\sgoing\sto)\s(?:be\s)?(?:enforc|renew|exercis|charg|object)
    | \bconfirm\w*\b[^\n]{0,80}\b(?:price|fee|discount|rate|term|cap)s?\b
    """,
    re.VERBOSE,
)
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
    if _SPEAKS_AS_CONTRACT.search(sample) and (facts.title or facts.parties):
        return None
    headed, titled = _first_heading(sample)
    if titled:
        return None
    whole = document.text.lower()
    acts = _LEGAL_ACT.search(whole) is not None
    if headed and _wording(headed, sample) and not (headed.may_bind and acts):
        return headed.name
    if acts or _SPEAKS_AS_CONTRACT.search(whole):
        return None
    if document.format in _EMAIL_FORMATS or len(set(_EMAIL_HEADER.findall(sample[:600]))) >= 3:
        return "correspondence that makes or changes no agreement"
    if facts.parties and _PROMISE.search(sample):
        return None
    likeliest = max(_kinds(), key=lambda kind: _wording(kind, sample))
    if _wording(likeliest, sample) >= _WORDING_ALONE:
        return likeliest.name
    return "a table of figures" if _is_figures(sample) and not facts.parties else None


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
    between = line[heading.end() : instrument.start()]
    return (
        instrument.start() < heading.end() <= instrument.end()
        or bool(re.search(r"\b(?:approving|regarding|re|for|of)\b|[:(–—]", between))
        or heading.start() <= instrument.start() < heading.end()
    )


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
