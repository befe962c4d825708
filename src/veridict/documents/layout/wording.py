"""What a printed line's own characters say about its place in a paragraph."""

import re
import unicodedata

SOFT_HYPHEN = "\xad"
REDACTED = "[redacted]"

_ORDINAL = r"(?:\d{1,3}|[a-zA-Z]|[ivxl]{2,6}|[IVXL]{2,6}|aa|bb|cc|dd|ee|ff|gg|hh|[j-z]{2}(?=\)))"
_MARKER = rf"""
    (?: (?:Section|SECTION|Article|ARTICLE|Clause|§)\ ?(?:\d{{1,3}}(?:\.\d{{1,3}})*|[IVXL]+)[.:]?
      | (?:\d{{1,3}}|[A-Z])(?:\.\d{{1,3}})+\.?(?:\(\w{{1,4}}\))?
      | (?:\(\ ?{_ORDINAL}\ ?\))+
      | {_ORDINAL}[.)]
      | [•●○◦▪■□☐☒·§*–—-]
    )"""
MARKER = re.compile(rf"{_MARKER}(?=\ |$)", re.VERBOSE)
"""A clause number or a bullet."""
BARE_MARKER = re.compile(rf"{_MARKER}|\d{{1,2}}|o", re.VERBOSE)
"""What may stand alone, far to the left of its clause."""

_SENTENCE_END = re.compile(r"""(?:[.:;!?]["”’')\]]*|[;,] (?:and|or|and/or|but|plus))$""")
_DANGLING = re.compile(
    r"""(?:,|\b(?:the|of|to|in|a|an|by|for|with|and|or|any|this|that|such|under|on|as|at|from|its
    |shall|will|may|not|be|is|are|sections?|articles?|clauses?|paragraphs?|subsections?))$""",
    re.VERBOSE | re.IGNORECASE,
)
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}\s*(?:[A-Z]-)?(?:\d{1,3}|[ivx]{1,5})$")
_RULE = re.compile(r"[-_=–—━─ ]{3,}")

_UNUSUAL = re.compile(r"[^ -~“”‘’–—§]")
_REPLACEMENTS = {
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), *range(0x200B, 0x2010), 0x2060, 0xFEFF], ""),
    **dict.fromkeys([0xFFFE, 0x02, 0x2010, 0x2011], "-"),
    **dict.fromkeys([0x09, 0x0A, 0x0D], " "),
    # Word's bullets, from the private ranges of the Symbol and Wingdings fonts.
    **dict.fromkeys([0xF0B7, 0xF0A7, 0xF0D8, 0xF076, 0xF0FC, 0xF0A8, 0xF06E], "•"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    0x037E: ";",
}


def clean(text: str) -> str:
    """Plain characters and single spaces. A soft hyphen survives only at the end of the line."""
    if "  " not in text and not _UNUSUAL.search(text):
        return text.strip()
    text = " ".join(text.split())
    if not _UNUSUAL.search(text):
        return text
    text = " ".join(unicodedata.normalize("NFC", text.translate(_REPLACEMENTS)).split())
    # Some printers draw every hyphen with the soft hyphen's glyph; a real one is never drawn
    # in the middle of a line.
    return text[:-1].replace(SOFT_HYPHEN, "-") + text[-1:]


def ends_sentence(text: str) -> bool:
    """Also true of the end of a list item or of its lead-in."""
    return _SENTENCE_END.search(text[-10:]) is not None


def dangles(text: str) -> bool:
    """Whether the line ends where no heading or sentence could."""
    found = _DANGLING.search(text, max(0, len(text) - 12))
    return found is not None and found[0] != "A"


def is_contents_entry(text: str) -> bool:
    return _CONTENTS_ENTRY.search(text[-18:]) is not None


def is_rule(text: str) -> bool:
    """A row of dashes, which typewritten contracts put under their headings."""
    return _RULE.fullmatch(text) is not None
