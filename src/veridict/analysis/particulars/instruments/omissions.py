"""What a document leaves out: redacted words, exhibits not attached, and terms on the web."""

import re
from collections.abc import Iterator
from itertools import islice

from veridict.analysis.facts.passages import occurrences, sentence_at
from veridict.analysis.findings import Contract
from veridict.analysis.particulars.instruments.records import Omission
from veridict.analysis.particulars.passages import Passage, passage
from veridict.documents.model import FlagKind, Span

_MOST_QUOTED, _MOST_READ = 3, 200
_REDACTED = re.compile(
    r"\[\s?(?:\*[ *]{0,12}|(?i:redacted|confidential treatment)[^\]\n]{0,60})\]|█+|\bREDACTED\b"
)
_EXHIBIT = (
    r"(?P<word>(?i:exhibit|schedule|annex(?:ure)?|appendix|attachment))\s+"
    r"[\"“]?(?P<id>[A-Z]{1,4}|\d{1,2})(?![\w(]|[.-]\w)"
)
_ATTACHED = re.compile(
    rf"""(?:attached|annexed|appended)(?:\s(?:hereto|to\sthis\s\w+))?(?:\s(?:as|at))?\s{_EXHIBIT}
    (?!\s(?:to|of)\s(?!this)|\sthereto)""",
    re.VERBOSE,
)
_IS_ATTACHED = re.compile(
    rf"{_EXHIBIT}[\"”,]?\s\(?(?:which\sis\s|is\s)?(?:attached|annexed)\b"
    r"(?!\s(?:thereto|to\s(?!this)|as\b))"
)
_HEADING = re.compile(rf"(?:^[^\w\n]*|(?=EXH|SCH|ANN|APP|ATT)){_EXHIBIT}", re.MULTILINE)
_URL = re.compile(r"(?:https?://|www\.)[^\s<>\"“”)\]]{3,200}(?<![.,;:])", re.IGNORECASE)
_TERMS = re.compile(r"(?i)\b(?:terms|conditions|polic(?:y|ies)|agreement|addendum|sla|dpa|rules)\b")
_INCORPORATES = re.compile(
    r"(?i)incorporat|subject to|governed by|bound by|forms? part|\bappl(?:y|ies)\b"
    r"|comply with|abide|agrees? to"
)
_POINTS = re.compile(r"(?i)\b(?:at|on|from|see|via)\b[ :(<]*(?:\S+ ){0,4}$|\($")


def redactions(contract: Contract) -> tuple[Passage, ...]:
    text = contract.document.text
    marks = islice(_REDACTED.finditer(text), _MOST_QUOTED)
    spans = dict.fromkeys(sentence_at(text, mark.start()) for mark in marks)
    return tuple(passage(contract, span) for span in spans)


def absent_exhibits(contract: Contract) -> Iterator[Omission]:
    text = contract.document.text
    said: dict[str, int] = {}
    for offset in occurrences(text, "attached", "annexed", "appended")[:_MOST_READ]:
        before = _IS_ATTACHED.search(text, max(0, offset - 40), offset + 40)
        if found := _ATTACHED.match(text, offset) or before:
            said.setdefault(_exhibit(found), found.start())
    if not said or contract.document.has_flag(FlagKind.UNREAD_PAGES):
        return
    # A contents page lists an exhibit too, so only a heading after the mention counts.
    headings = {_exhibit(heading): heading.start() for heading in _HEADING.finditer(text)}
    for exhibit, offset in said.items():
        if headings.get(exhibit, -1) <= offset:
            yield Omission(exhibit, passage(contract, sentence_at(text, offset)))


def online_terms(contract: Contract) -> Iterator[Omission]:
    text, seen = contract.document.text, set()
    for offset in occurrences(text, "http", "www.")[:_MOST_READ]:
        url = _URL.match(text, offset)
        if url is None or url[0] in seen or text[offset - 1 : offset] == "/":
            continue
        sentence = sentence_at(text, offset)
        near = text[max(sentence.start, offset - 250) : min(sentence.end, url.end() + 150)]
        lead = text[max(sentence.start, offset - 120) : offset]
        if _TERMS.search(lead) and _POINTS.search(lead) and _INCORPORATES.search(near):
            seen.add(url[0])
            yield Omission(
                url[0], passage(contract, Span(sentence.start, max(sentence.end, url.end())))
            )


def _exhibit(found: re.Match[str]) -> str:
    return f"{found['word'].capitalize()} {found['id']}"
