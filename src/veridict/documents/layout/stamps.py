"""The wording of page numbers, stamps and legends."""

import re

_FIGURE = r"(?:\d{1,3}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))"
_DASH = r"\ ?[-–—]\ ?"
_PAGE_OF = r"(?i:page)\ \d{1,4}(?:\ ?(?i:of|/)\ ?\d{1,4})?"
_DRESSED = rf"""{_DASH}{_FIGURE}{_DASH} | (?:{_DASH})?{_PAGE_OF}(?:{_DASH})? | Page\ -\d+-
    | <PAGE>(?:\ \d{{1,4}})?"""
_DRESSED_NUMBER = re.compile(_DRESSED, re.VERBOSE)
_PAGE_NUMBER = re.compile(
    rf"""{_DRESSED} | {_FIGURE} | \d{{1,3}}\. | \[\d{{1,3}}\]
    | (?:[A-Z]|[IVX]+)(?:-\d)?{_DASH}{_FIGURE}          # an exhibit's own: A-3
    | \d{{1,3}}\ ?(?:of|/)\ ?\d{{1,3}} | \d{{1,3}}\ \|\ P\ ?a\ ?g\ ?e""",
    re.VERBOSE,
)
_CAPTIONED_NUMBER = re.compile(rf".{{1,80}}\ (?=P){_PAGE_OF}", re.VERBOSE)
_SURE_STAMP = re.compile(
    rf"""{_DRESSED}
    | Source:\ .{{2,120}},\ \d\d?/\d\d?/\d{{4}}          # the filing that a contract was cut from
    | (?i:docusign\ envelope\ id):?\ [\w -]{{20,45}}
    | Powered\ by\ Morningstar.{{0,40}}""",
    re.VERBOSE,
)
_BATES = r"[A-Z][A-Z&_-]{1,19}[ _-]?0\d{3,9}"
_CONFIDENTIAL = r"""(?i:(?:strictly\ |highly\ |privileged\ (?:and|&)\ |proprietary\ (?:and|&)\ )?
    confidential(?:\ (?:and|&)\ proprietary)?)"""
_MARGIN_STAMP = re.compile(
    rf"""(?:{_CONFIDENTIAL}[ |–—-]*)? {_BATES} (?:[ |–—-]*{_CONFIDENTIAL})?
    | {_CONFIDENTIAL}
    | .{{0,100}}[ |]{_PAGE_OF}(?<!\.) | {_PAGE_OF}\ .{{0,100}}
    | (?:https?|file|about):\S+\ \d+/\d+                   # a browser's footer
    | \d\d?/\d\d?/\d\d(?:\d\d)?,\ \d\d?:\d\d\ [AP]M\b.{{0,100}}   # and its header""",
    re.VERBOSE,
)
_LEGEND = re.compile(
    r"""confidential\ treatment | filed\ separately | separately\ filed | competitive(?:ly)?\ harm
    | (?:omitted|redacted|excluded).{0,80}(?:commission|rule\ 24b|rule\ 406|601\(b\))""",
    re.VERBOSE | re.IGNORECASE,
)
_NOTICE = re.compile(r"confidential|proprietary|copyright|©|rights reserved|omitted", re.IGNORECASE)
_OPERATIVE = re.compile(r"\b(?:shall|agrees?|must|hereby|means|(?-i:may)|will)\b", re.IGNORECASE)
_PART_HEADING = re.compile(
    r"(?:exhibit|schedule|annex|appendix|attachment|article|section|part|amendment|addendum)\b"
    r"(?!.*(?:\bpage \d|\w ?[-–] ?\d+$))",
    re.IGNORECASE,
)
_SIGNATURE_LINE = re.compile(r"\b(?:By|Name|Title|Its|Date|Signature) ?:|/s/|IN WITNESS")


def is_page_number(text: str) -> bool:
    return _PAGE_NUMBER.fullmatch(text) is not None


def is_dressed_page_number(text: str) -> bool:
    """One that can be nothing else, such as "- 4 -"."""
    return _DRESSED_NUMBER.fullmatch(text) is not None


def is_captioned_page_number(text: str) -> bool:
    """Such as "Supply Agreement Page 4"."""
    return "Page " in text and _CAPTIONED_NUMBER.fullmatch(text) is not None


def is_sure_stamp(text: str) -> bool:
    return _SURE_STAMP.fullmatch(text) is not None


def is_margin_stamp(text: str) -> bool:
    """Furniture if it stands in a margin, though it be on one page only."""
    return _MARGIN_STAMP.fullmatch(text) is not None and not is_operative(text)


def is_legend(text: str) -> bool:
    """The notice that a public filing carries on each page from which something was cut."""
    return _LEGEND.search(text) is not None and not re.search(r"\b(?:shall|agrees?)\b", text)


def is_notice(text: str) -> bool:
    return _NOTICE.search(text) is not None


def is_operative(text: str) -> bool:
    return _OPERATIVE.search(text) is not None


def is_part_heading(text: str) -> bool:
    return _PART_HEADING.match(text) is not None


def is_signature_line(text: str) -> bool:
    return _SIGNATURE_LINE.search(text) is not None
