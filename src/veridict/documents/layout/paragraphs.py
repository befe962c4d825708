"""Where one paragraph ends and the next begins."""

import re
from collections.abc import Sequence

from veridict.documents.layout.passages import PlacedLine
from veridict.documents.layout.sheet import Fragment
from veridict.documents.layout.wording import MARKER, dangles, ends_sentence, is_contents_entry

_PART = re.compile(
    r"(?:ARTICLE|SECTION|EXHIBIT|SCHEDULE|ANNEX|APPENDIX|Article|Exhibit|Schedule|Annex|Appendix)"
    r" [\dA-Z][\dIVXL.-]{0,7}(?:$| ?[-–—:] ?[A-Z]| [A-Z]{3})"
)
_LABEL = re.compile(r"(?:[A-Z][\w.-]*(?: [\w.]+)?:(?: |$)|/s/|WHEREAS|NOW,? THEREFORE|IN WITNESS)")
_DEFINITION = re.compile(r"[“\"][^”\"]{1,60}[”\"] (?:means|shall|has|is)\b")
_NUMBER_WORD = re.compile(
    r"(?i:\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|hundred"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty))$"
)
_REFERS = re.compile(r"(?i:sections?|articles?|clauses?|paragraphs?|exhibit|schedule|§)$")


def continues(paragraph: Sequence[PlacedLine], line: PlacedLine) -> bool:
    """Whether the line belongs to the paragraph that comes before it."""
    last = paragraph[-1]
    upper, lower = last.fragment, line.fragment
    marker = MARKER.match(lower.text)
    adjacent = last.column is line.column and line.column.measures.is_tight(upper, lower)
    if adjacent and not marker and lower.text[0].islower() and upper.text[-1] not in ";:":
        return len(upper.text) > 60 or not (
            _is_heading(upper) and last.is_centered and line.is_centered
        )
    if len(paragraph) == 1 and _is_lone_number(upper, lower, marker is not None):
        return last.column is line.column and lower.left >= upper.left - 1
    if is_contents_entry(upper.text) or not _same_type(upper, lower):
        return False
    if (marker and not _is_reference(upper, lower, marker)) or line.hanging:
        return _number_runs_on(paragraph, line, adjacent)
    if adjacent:
        return _next_line_runs_on(paragraph, line)
    return _sentence_spans_gap(paragraph, line)


def _same_type(upper: Fragment, lower: Fragment) -> bool:
    tolerance = 1.5 if lower.text[0].islower() else 1.25
    return 1 / tolerance < lower.size / upper.size < tolerance


def _is_lone_number(upper: Fragment, lower: Fragment, numbered: bool) -> bool:
    """A clause number that stands a little above its text, as in a table with uneven cells."""
    return (
        len(upper.text) < 9
        and not numbered
        and lower.baseline - upper.baseline < 1.4 * lower.size
        and MARKER.fullmatch(upper.text) is not None
    )


def _is_reference(upper: Fragment, lower: Fragment, marker: re.Match[str]) -> bool:
    """A line may begin with a number that opens nothing: "under Section / 9.2 of the Lease"."""
    if _REFERS.search(upper.text[-12:]):
        return True
    rest = lower.text[marker.end() + 1 :]
    spelled_out = marker[0].strip("()").isdigit() and _NUMBER_WORD.search(upper.text[-12:])
    return bool(spelled_out) or (rest[:1].islower() and marker[0][-1].isdigit())


def _is_full(paragraph: Sequence[PlacedLine], line: PlacedLine) -> bool:
    """Whether the paragraph's last line had no room for the next word."""
    upper, lower = paragraph[-1].fragment, line.fragment
    column = paragraph[-1].column
    margin = column.measures.right
    if len(paragraph) > 1 and paragraph[-2].column is column and len(upper.text) > 20:
        # The paragraph may be narrower than its column, or ragged from an earlier wrapping.
        following = lower.right if line.column is column else 0.0
        margin = min(margin, max(paragraph[-2].fragment.right, following))
    word = len(lower.text.partition(" ")[0]) + 1
    needed = word * (lower.right - lower.left) / len(lower.text)
    return upper.right + needed + 2 * upper.size > margin


def _is_heading(line: Fragment) -> bool:
    return line.emphasis >= len(line.text) - 1 or line.text.isupper()


def _shift(paragraph: Sequence[PlacedLine], line: PlacedLine) -> float:
    """How far the line begins to the right of the one before, in ems."""
    last = paragraph[-1]
    shift = line.fragment.left - last.fragment.left
    if abs(last.column.measures.left - line.column.measures.left) > 100:
        shift -= line.column.measures.left - last.column.measures.left
    return shift / line.fragment.size


def _number_runs_on(paragraph: Sequence[PlacedLine], line: PlacedLine, adjacent: bool) -> bool:
    """A line that opens with "(b)" may be the middle of a sentence that lists things."""
    upper, lower = paragraph[-1].fragment, line.fragment
    if not _is_full(paragraph, line) and not (adjacent and dangles(upper.text)):
        return False
    if not adjacent and paragraph[-1].column is line.column:
        return False
    shift = _shift(paragraph, line)
    in_line = abs(shift) < 0.5 or (len(paragraph) == 1 and not line.hanging)
    if not ends_sentence(upper.text):
        if dangles(upper.text):
            return in_line or not line.hanging
        plain = not lower.emphasis and not line.hanging and not _is_heading(upper)
        return in_line and plain and lower.text[0] == "("
    first = paragraph[0].fragment
    is_sibling = first.text[0] == "(" and abs(first.left - lower.left) < 2
    return (
        lower.text[0] == "("
        and upper.text[-1] not in '.”"'
        and in_line
        and not (line.hanging or is_sibling or lower.emphasis)
    )


def _next_line_runs_on(paragraph: Sequence[PlacedLine], line: PlacedLine) -> bool:
    upper, lower = paragraph[-1].fragment, line.fragment
    ended, full = ends_sentence(upper.text), _is_full(paragraph, line)
    if not ended and dangles(upper.text) and not _LABEL.match(lower.text):
        return True
    if _PART.match(lower.text) and (ended or not full):
        return False
    if not full:
        # Text that was wrapped by hand, or by an earlier printing, falls well short of the margin.
        is_prose = upper.text.count(" ") >= 5 and upper.text.rpartition(" ")[2].islower()
        wide = upper.right - upper.left > 0.75 * (lower.right - lower.left) and len(upper.text) > 45
        same_case = _is_heading(upper) == _is_heading(lower)
        return not ended and (is_prose or (wide and same_case)) and not _LABEL.match(lower.text)
    if not ended:
        return not (
            upper.emphasis == len(upper.text)
            and not lower.emphasis
            and len(paragraph) == 1
            and lower.text[0].isupper()
        )
    if _LABEL.match(lower.text) or _DEFINITION.match(lower.text):
        return False
    if lower.emphasis and not _is_heading(upper) and lower.text[0].isupper():
        return False
    shift = _shift(paragraph, line)
    if len(paragraph) == 1:
        return shift < 0.5 or MARKER.match(upper.text) is not None
    return abs(shift) < 0.8


def _sentence_spans_gap(paragraph: Sequence[PlacedLine], line: PlacedLine) -> bool:
    """Over a page or column break, or the blank that an earlier printing's break left."""
    last = paragraph[-1]
    upper, lower = last.fragment, line.fragment
    opens_low = lower.text.lstrip('(“"')[:1].islower()
    if ends_sentence(upper.text):
        return opens_low and _is_full(paragraph, line)
    if len(paragraph) == 1 and upper.text.count(" ") < 4:
        return False
    if opens_low:
        return not _is_heading(upper) or _is_full(paragraph, line)
    if _PART.match(lower.text) or _LABEL.match(lower.text) or _DEFINITION.match(lower.text):
        return dangles(upper.text) and upper.text[-1] != "," and not _is_heading(lower)
    if _is_heading(lower) and not upper.text[-20:].isupper() and not dangles(upper.text):
        return False
    if line.is_centered and _shift(paragraph, line) > 3:
        return False
    if dangles(upper.text) and upper.text[-1] != ",":
        return True
    broken = last.column is not line.column or len(paragraph) > 1
    return (
        broken
        and _is_full(paragraph, line)
        and (len(paragraph) == 1 or _shift(paragraph, line) < 1)
    )
