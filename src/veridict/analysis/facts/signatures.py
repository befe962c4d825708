"""Who signs a contract, and when."""

import re
from collections.abc import Iterator

from veridict.analysis.facts.names import COMPANY_FORM, name_ending_at
from veridict.analysis.facts.party_lists import may_be_party
from veridict.analysis.facts.passages import occurrences
from veridict.analysis.findings import Party
from veridict.documents.model import Span

_SIGNING = re.compile(
    r"by\s?:|/s/|signature\s?:|in\switness|signed\s(?:by|for)|executed\sas\sa\sdeed|signed\s?:"
    r"|(?:very\s)?truly\syours|sincerely|yours\s(?:faithfully|truly)",
    re.IGNORECASE,
)
_CUES = ("by:", "by :", "/s/", "signature:", "in witness", "signed", "truly", "sincerely", "yours ")
_ABOVE, _BELOW, _LONGEST = 150, 500, 4000
_ON_BEHALF = re.compile(
    r"(?:(?:signed|executed|accepted|agreed|for|and|on|behalf|of|by|to)\b[\s:]*)+", re.IGNORECASE
)


def signature_block(text: str) -> Span | None:
    """The first run of signature lines. Later ones belong to forms attached as exhibits."""
    marks = [offset for offset in occurrences(text, *_CUES) if _is_signing(text, offset)]
    if not marks:
        return None
    last = marks[0]
    for mark in marks:
        if mark - last > _BELOW + _ABOVE or mark - marks[0] > _LONGEST:
            break
        last = mark
    return Span(max(0, marks[0] - _ABOVE), min(len(text), last + _BELOW))


def signatories(text: str) -> Iterator[Party]:
    """The companies named in the signature block."""
    block = signature_block(text)
    if block is None:
        return
    reached = block.start
    for form in COMPANY_FORM.finditer(text, block.start, block.end - _BELOW + _ABOVE):
        name = name_ending_at(text, form) if form.start() >= reached else None
        if name is None:
            continue
        reached = name.end
        if lead := _ON_BEHALF.match(text, name.start, name.end):
            name = Span(lead.end(), name.end)
        written = text[name.start : name.end]
        if " " in written and may_be_party(written):
            yield Party(written, span=name)


def _is_signing(text: str, offset: int) -> bool:
    return not text[offset].islower() and _SIGNING.match(text, offset) is not None
