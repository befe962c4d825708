"""Notices when one file holds more than one agreement."""

import re
from collections.abc import Iterator
from itertools import pairwise

from veridict.analysis.facts.dates import Calendar
from veridict.analysis.facts.names import is_company, name_key
from veridict.analysis.facts.parties import find_parties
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
_SALUTATION_OR_FORM = re.compile(
    r"""^(?:dear\s|(?:ladies\sand\s)?gentlemen\b
        |(?:\w+[ ]){0,3}(?:order\sform|(?:purchase|work|service)\sorder|statement\sof\swork)
        \b.{0,20}$)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_HEADING_REACH = 500
_PREAMBLE_REACH = 2000
_SHORTEST_AGREEMENT = 200


def agreement_openings(document: Document, outline: Outline) -> list[int]:
    """Where each agreement after the first begins. A form attached as an exhibit is not one."""
    text = document.text
    titled = _with_preambles(text, outline)
    others = (
        start
        for start in _letters_and_forms(text, outline)
        if not any(-_HEADING_REACH < start - other < _PREAMBLE_REACH for other in titled)
    )
    return sorted([*titled, *others])


def _letters_and_forms(text: str, outline: Outline) -> Iterator[int]:
    """These have no preamble. One counts if it follows signatures and brings in a new company."""
    signatures = signature_block(text)
    if signatures is None or not _SALUTATION_OR_FORM.search(text, signatures.start):
        return
    known = {name_key(party.name) for party in find_parties(text, find_preamble(text))}
    starts = [opens.start() for opens in _SALUTATION_OR_FORM.finditer(text, signatures.start)]
    for start, limit in pairwise([*starts, len(text)]):
        if _is_attached(text, outline, Span(max(signatures.start, start - _HEADING_REACH), start)):
            continue
        parties = find_parties(text[start : min(limit, start + _PREAMBLE_REACH)], None)
        companies = {name_key(p.name) for p in parties if p.role and is_company(p.name)}
        if len(companies) > 1 and companies - known:
            known |= companies
            yield start


def _with_preambles(text: str, outline: Outline) -> list[int]:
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
