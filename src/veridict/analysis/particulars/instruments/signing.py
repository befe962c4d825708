"""Whether a document is signed. A signature may be a picture, so blank lines alone prove little."""

import re

from veridict.analysis.facts.signatures import signature_block
from veridict.analysis.findings import Contract
from veridict.analysis.particulars.instruments.records import Signing
from veridict.documents.model import FlagKind, Span

_TOP, _PREAMBLE, _ABOVE = 700, 1500, 200
_MARK = re.compile(
    r"""/s/(?![ ]*_) | \\s\\ | \bdocusigned\sby | \[signed\] | \(signed\)
    | \b(?:digitally|electronically|e-)\s?signed\b | \bsigned\selectronically""",
    re.IGNORECASE | re.VERBOSE,
)
_BLANK_LINE = re.compile(
    r"\b(?:by|signature|signed)[ ]?"
    r"(?::?[ \t]*(?:_{4,}|\.{6,}|…{3,})(?![_.… ]*/s/)|:[ ]*$(?!\n/s/))",
    re.IGNORECASE | re.MULTILINE,
)
_WITNESS = re.compile(r"(?i)(?<!in\s)witness|attest|notary")
_DRAFT = re.compile(
    r"""^(?![^\n]*\b(?:shall|will|is|sight|bank|beer)\b)[^\n]{0,60}\bdraft\b[^\n]{0,80}$
    | ^\W*draft\s?[-–—:,\]] | \bthis\sdraft\b
    | ^\W*subject\sto\scontract\b[^\n]{0,60}$ | \bfor\sdiscussion\s(?:purposes\s)?only
    | \bnot\sfor\s(?:execution|signature)""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_DRAFTING_NOTE = re.compile(r"\[(?:(?i:note\sto\sdraft|drafting\snote)|NTD)\b")
_SAID_UNSIGNED = re.compile(
    r"^\W*(?:unsigned|unexecuted|not\s(?:yet\s)?(?:signed|executed))\b[^\n]{0,30}$", re.I | re.M
)
_NAME_TO_FILL = re.compile(
    r"""(?:\[|<<|\{\{?)(?:insert|enter|full|legal|name\sof|customer|client|supplier|vendor|company
        |counterparty|employee|party)\b
        (?![^\]\n]{0,40}(?:redacted|omitted|address|logo|letterhead))[^\]>}\n]{0,40}[\]>}»]
    | \b(?:between|and)\s_{6,}""",
    re.IGNORECASE | re.VERBOSE,
)
_WITHOUT_PICTURES = frozenset(("txt", "text", "md", "markdown"))


def read_signing(contract: Contract) -> tuple[Signing, Span | None]:
    """The status, and the words that put the signing in doubt."""
    document, text = contract.document, contract.document.text
    marks, blanks = _signature_lines(text)
    if marks:
        partly = blanks and marks < 2
        return (Signing.PARTLY_SIGNED, blanks[0]) if partly else (Signing.SIGNED, None)
    if to_fill := _NAME_TO_FILL.search(text, 0, _PREAMBLE):
        named = sum(
            party.span is not None and party.name != party.role for party in contract.facts.parties
        )
        if named < 2:
            return Signing.BLANK_FORM, Span(*to_fill.span())
    if legend := _DRAFT.search(text, 0, text.find("\n", _TOP) + 1 or _TOP) or _DRAFTING_NOTE.search(
        text
    ):
        return Signing.DRAFT, Span(*legend.span())
    if document.has_flag(FlagKind.MARKUP):
        return Signing.DRAFT, None
    if legend := _SAID_UNSIGNED.search(text):
        return Signing.UNSIGNED, Span(*legend.span())
    if blanks and document.format in _WITHOUT_PICTURES:
        return Signing.UNSIGNED, blanks[0]
    return Signing.UNKNOWN, next(iter(blanks), None)


def _signature_lines(text: str) -> tuple[int, list[Span]]:
    block = signature_block(text)
    start, end = (block.start, block.end) if block else (len(text) - _TOP, len(text))
    start = max(0, start - _ABOVE)
    blanks = [
        Span(*line.span())
        for line in _BLANK_LINE.finditer(text, start, end)
        if not _WITNESS.search(text, max(0, line.start() - 30), line.start())
    ]
    return len(_MARK.findall(text, start, end)) or bool(_MARK.search(text, end)), blanks
