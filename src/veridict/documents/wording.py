"""What the words at a break say about it: does a clause start here, or a sentence run on?"""

import re

_NUMBER = r"""
      \d{1,3} (?:\.\d{1,3})+ \.? (?:\([a-z]{1,4}\))*      # 5.1   5.1.2.   5.1(a)
    | \d{1,3} [.)]                                        # 5.   5)
    | (?: \( (?:\d{1,3}|[a-zA-Z]{1,2}|[ivxl]{1,7}|[IVXL]{1,7}) \) ){1,4}    # (a)   (iv)   (a)(i)
    | (?:[a-zA-Z]|[ivxl]{1,7}|[IVXL]{1,7}) [.)]           # A.   iv)
"""
_LABEL = r"""
    (?: Section|Article|Clause|Part|Schedule|Exhibit|Annex|Appendix|Attachment
      | SECTION|ARTICLE|CLAUSE|PART|SCHEDULE|EXHIBIT|ANNEX|APPENDIX|ATTACHMENT|§ )
    \s* (?: \d{1,3}(?:\.\d{1,3})* | [IVXL]{1,7} | [A-Z](?:-\d{1,2})? ) [.:]?
"""
_BULLET = r"[•·▪●◦○■□☐☒*+–-]"

MARKER = re.compile(rf"""["“]? (?: {_LABEL} | {_NUMBER} | {_BULLET} ) (?=\s|$)""", re.VERBOSE)
"""The number, label or bullet that opens a clause."""

_SENTENCE_END = re.compile(r"""(?: [.:;!?] ["”’')\]*_]* | ;\ (?:and|or|and/or) )$""", re.VERBOSE)
_REFERENCE = re.compile(
    r"(?:\b(?:(?:sub)?sections?|articles?|clauses?|paragraphs?|exhibits?|schedules?|no\.)|§)$",
    re.IGNORECASE,
)
_NEEDS_MORE = re.compile(
    r"""\b(?: a|[Aa]n|[Tt]he|[Tt]his|[Ss]uch|[Aa]ny|[Ee]ach|[Nn]either|[Ee]ither|its|of|to|[Ii]n|on
            | by|[Ff]or|with|from|under|between|that|shall|will|may|not|be|is|as|at|and|or|[Ii]f
        )$""",
    re.VERBOSE,
)
_CAPTION = re.compile(r"[A-Z][A-Za-z-]{0,14}:(?:\s|$)")
_SMALL_WORDS = re.compile(r"\b(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|with|etc)\b")
_LOWER_CASE_WORD = re.compile(r"(?<![\w’'(-])[a-z]")
_QUOTED = re.compile(r"^ {0,3}>(?: ?>)*+(?: |(?![\d$€£=]))", re.MULTILINE)
_TERM = re.compile(
    r"""\b(?:shall|agrees?|hereby|may\ not\ (?:assign|transfer|cancel|terminate)|governed\ by
        |subject\ to\ (?:\S+\ ){0,4}(?:terms|conditions))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_LEGEND = re.compile(
    r"confidential|proprietary|copyright|©|omitted|draft|disclos|reproduc", re.IGNORECASE
)
_TAIL = 40
_LONGEST_TITLE = 100
_SHORTEST_PROSE = 60


def unquote(text: str) -> str:
    """Without the ">" that emails and Markdown put before each quoted line. ">$5,000" stays."""
    return _QUOTED.sub("", text)


def is_marker(text: str) -> bool:
    return MARKER.fullmatch(text) is not None


def after_marker(text: str) -> str:
    marker = MARKER.match(text)
    return text[marker.end() :].lstrip() if marker else text


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-_TAIL:]) is not None


def ends_in_reference(text: str) -> bool:
    """Whether a number that follows is cited, as in "under Section / 5.1"."""
    return _REFERENCE.search(text[-_TAIL:]) is not None


def is_title(text: str) -> bool:
    """Short, and in capitals or title case."""
    words = _SMALL_WORDS.sub("", after_marker(text[: _LONGEST_TITLE + 1]))
    return len(text) <= _LONGEST_TITLE and not _LOWER_CASE_WORD.search(words)


def is_prose(text: str) -> bool:
    return len(text) > 2 * _LONGEST_TITLE or (ends_sentence(text) and not is_title(text))


def states_terms(text: str) -> bool:
    """Whether a header or footer may bind, as small print does and a legend does not."""
    return any(_TERM.search(part) and not _LEGEND.search(part) for part in text.split(". "))


def opens_clause(before: str, after: str) -> bool:
    """Whether `after` starts with a number of its own, not one that a line break put first."""
    if _CAPTION.match(after):
        return ends_sentence(before) or not _needs_more(before)
    if not MARKER.match(after):
        return False
    if ends_sentence(before):
        return not ends_in_reference(before)
    if ends_in_reference(before) and not is_title(before):
        return False
    rest = after_marker(after)
    if after[0] in "•·▪●◦○■□☐☒*" or is_title(before) or not rest:
        return True
    return not rest[0].islower() and not _needs_more(before) and rest[0] not in "(,"


def must_join(before: str, after: str) -> bool:
    """Whether the wording alone proves that one sentence runs from `before` into `after`."""
    if ends_sentence(before):
        return after[0].islower() and not MARKER.match(after) and before[-1] not in ":;"
    if MARKER.match(after):
        cited = ends_in_reference(before) or (after[0].isupper() and _needs_more(before))
        return cited and not is_title(before)
    if _CAPTION.match(after):
        return False
    return _starts_in_lower_case(after) or (_needs_more(before) and not is_title(before))


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence continues over a break that may fall anywhere, such as a page's end."""
    if must_join(before, after):
        return True
    if ends_sentence(before) or len(before) < _SHORTEST_PROSE or opens_clause(before, after):
        return False
    if MARKER.match(after):
        return before[-1] != "," and not before.endswith((" and", " or"))
    if before[-_TAIL:].isupper() and after[:_TAIL].isupper():  # A disclaimer in capitals.
        return len(after) >= _SHORTEST_PROSE or ends_sentence(after)
    return not is_title(before) and (not is_title(after) or ends_sentence(after))


def _starts_in_lower_case(text: str) -> bool:
    return text[:3].lstrip('("“')[:1].islower()


def _needs_more(text: str) -> bool:
    return _NEEDS_MORE.search(text[-_TAIL:]) is not None
