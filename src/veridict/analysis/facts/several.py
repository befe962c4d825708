"""Notices when one file holds more than one agreement."""

import re

from veridict.analysis.facts.dates import Calendar
from veridict.analysis.facts.names import is_company
from veridict.analysis.facts.preamble import find_preamble
from veridict.analysis.facts.roles import is_named
from veridict.analysis.facts.signatures import ATTACHMENT_HEADING, signature_block
from veridict.analysis.facts.titles import INSTRUMENT
from veridict.analysis.findings import Party
from veridict.clauses.model import Outline, Part
from veridict.documents.model import Document, Span

_OPENS = re.compile(
    r"""^(?:(?:This|THIS)\s[^\n]{0,140}?|[A-Z][A-Z ,&-]{0,100})
    (?i:agreement|amendment|contract|lease|deed|addendum)
    \b[^\n]{0,200}?\b(?i:made|entered|dated|between|effective\sas)\b""",
    re.MULTILINE | re.VERBOSE,
)
_ATTACHED = re.compile(rf"{ATTACHMENT_HEADING.pattern}|^\W*form\sof\b", ATTACHMENT_HEADING.flags)
_HAS_BODY = re.compile(r"\b(?:shall|will|must|may|hereby)\b|/s/|By:")
_HEADING_REACH = 500
_PREAMBLE_REACH = 2000
_SHORTEST_AGREEMENT = 200


def agreement_openings(document: Document, outline: Outline) -> list[int]:
    """Where each agreement after the first begins. A form attached as an exhibit is not one."""
    text = document.text
    first = find_preamble(text)
    signatures = signature_block(text)
    reached = first.span.end if first else signatures.start if signatures else len(text)
    openings = []
    for opens in _OPENS.finditer(text, reached):
        start = opens.start()
        heading = Span(max(reached, start - _HEADING_REACH), start)
        if start < reached + _SHORTEST_AGREEMENT or not _has_title(text, heading):
            continue
        if _is_attached(text, outline, heading) or not _HAS_BODY.search(text, reached, start):
            continue
        preamble = find_preamble(text[start : start + _PREAMBLE_REACH])
        if preamble and sum(_is_introduced(party) for party in preamble.parties) > 1:
            dates = Calendar(text).dates(start, start + preamble.span.end)
            if all(date.value for date in dates):  # A blank date marks an unused form.
                openings.append(start)
                reached = start + preamble.span.end
    return openings


def _is_introduced(party: Party) -> bool:
    return is_named(party) and (party.role is not None or is_company(party.name))


def _has_title(text: str, heading: Span) -> bool:
    lines = text[heading.start : heading.end].splitlines()[-5:]
    return any(len(line) < 120 and INSTRUMENT.search(line) and line[-1] != "." for line in lines)


def _is_attached(text: str, outline: Outline, heading: Span) -> bool:
    if _ATTACHED.search(text, heading.start, heading.end):
        return True
    # An exhibit may open with its own cover and contents before it reaches its preamble.
    *_, root = outline.lineage(outline.clause_at(heading.end))
    lead = text[root.span.start : heading.end]
    return (
        root.part is Part.EXHIBIT
        and bool(_ATTACHED.match(lead))
        and " shall " not in lead
        and len(lead) < 6000
    )
