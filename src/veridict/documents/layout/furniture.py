"""What is printed on the page but is no part of the contract.

A line of the contract that is dropped here is lost in silence, so each rule asks for two signs:
where the text stands, and either what it says or that it comes back page after page.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from veridict.documents.layout import stamps
from veridict.documents.layout.page_numbers import find_page_numbers
from veridict.documents.layout.rows import Row
from veridict.documents.layout.wording import MARKER, dangles
from veridict.documents.model import PageSource
from veridict.documents.wording import states_terms

_MARGIN = 0.11
"""The share of the page's height, at its top and at its foot, where headers and footers stand."""
_MOST_LINES = 5
_DEPTH = 4
"""How many clumps in from a page's edge furniture may stand."""
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_NUMBER = re.compile(r"\d{1,9}")


@dataclass(slots=True, eq=False)
class _Clump:
    """Rows with no blank line between them."""

    rows: list[Row]
    text: str = ""
    """Empty for a clump that is too long to be furniture."""
    key: str = ""
    page_key: str = ""
    """The same for two pages that are copies of one form."""
    dropped: bool = False

    @property
    def page(self) -> int:
        return self.rows[0].sheet.page.number

    @property
    def place(self) -> float:
        """Of its middle, as a share of the page's height."""
        middle = (self.rows[0].line.baseline + self.rows[-1].line.baseline) / 2
        return middle / self.rows[0].sheet.height

    @property
    def in_margin(self) -> bool:
        return not _MARGIN < self.place < 1 - _MARGIN


def strip_furniture(pages: Sequence[list[Row]]) -> list[list[Row]]:
    """Each page's rows, without its headers, footers, numbers and stamps."""
    pages = [_without_edge_stamps(rows) for rows in pages]
    numbers = find_page_numbers([row for rows in pages for row in rows])
    clumped = [_clumps(rows, numbers) for rows in pages]
    alike = _group_alike([c for clumps in clumped for c in clumps if c.text and not c.dropped])
    for _ in range(_DEPTH):
        exposed = {clump for clumps in clumped for clump in _exposed(clumps)}
        found = [clump for group in alike for clump in _running(group, exposed)]
        found += [clump for clump in exposed if _is_stamp(clump)]
        if not found:
            break
        for clump in found:
            clump.dropped = True
    for group in alike:
        _keep_terms_once(group)
    return [[row for c in clumps if not c.dropped for row in c.rows] for clumps in clumped]


def _keep_terms_once(group: Sequence[_Clump]) -> None:
    """Small print on every page may bind. One copy is read, where it cuts no sentence."""
    text = group[0].text
    if all(c.dropped for c in group) and states_terms(text) and not stamps.is_legend(text):
        group[0 if group[0].place < 0.5 else -1].dropped = False


def _without_edge_stamps(rows: list[Row]) -> list[Row]:
    """Stamps that say what they are need no blank line to set them off."""
    start, end = 0, len(rows)
    while start < end and stamps.is_sure_stamp(rows[start].line.text):
        start += 1
    while start < end and stamps.is_sure_stamp(rows[end - 1].line.text):
        end -= 1
    return rows[start:end]


def _clumps(rows: Sequence[Row], page_numbers: set[Row]) -> list[_Clump]:
    clumps: list[_Clump] = []
    last = None
    for row in rows:
        line, is_number = row.line, row in page_numbers
        if not last or is_number or line.baseline - last.baseline > 1.6 * min(line.size, last.size):
            clumps.append(_Clump([], dropped=is_number))
        clumps[-1].rows.append(row)
        last = None if is_number else line
    if clumps and _is_crowded_in(clumps[0], 0):
        clumps.insert(0, _Clump([clumps[0].rows.pop(0)]))
    if clumps and _is_crowded_in(clumps[-1], -1):
        clumps.append(_Clump([clumps[-1].rows.pop()]))
    page_key = _NOT_LETTERS.sub("", rows[len(rows) // 2].line.text) if rows else ""
    for clump in clumps:
        clump.page_key = page_key
        if len(clump.rows) <= _MOST_LINES:
            clump.text = " ".join(row.line.text for row in clump.rows)
            clump.key = _NOT_LETTERS.sub("", clump.text).lower()
    return clumps


def _is_crowded_in(clump: _Clump, end: int) -> bool:
    """A header or footer that touches the body is told from it by its place or its type."""
    if len(clump.rows) < 2:
        return False
    line, inner = clump.rows[end].line, clump.rows[-2 if end else 1].line
    return line.left - inner.left > 15 * line.size or line.size < 0.85 * inner.size


def _group_alike(clumps: Sequence[_Clump]) -> list[list[_Clump]]:
    """Clumps that differ only in their figures, or by the slips of OCR."""
    groups: defaultdict[str, list[_Clump]] = defaultdict(list)
    scanned: list[str] = []
    for clump in clumps:
        key = clump.key
        if key not in groups and clump.rows[0].sheet.page.source is PageSource.OCR:
            if clump.in_margin and (close := get_close_matches(key, scanned[-12:], 1, 0.85)):
                key = close[0]
            elif clump.in_margin:
                scanned.append(key)
        groups[key].append(clump)
    return [group for key, group in groups.items() if len(group) > 1 and key]


def _exposed(clumps: Sequence[_Clump]) -> Iterator[_Clump]:
    """Those next to an edge of the page or to furniture already found."""
    for index, clump in enumerate(clumps):
        if clump.text and not clump.dropped:
            at_edge = index in (0, len(clumps) - 1)
            if at_edge or clumps[index - 1].dropped or clumps[index + 1].dropped:
                yield clump


def _is_stamp(clump: _Clump) -> bool:
    if stamps.is_sure_stamp(clump.text):
        return True
    if stamps.is_page_number(clump.text):
        row = clump.rows[0]
        return (clump.in_margin and clump.text[-1] != ".") or row.line.left > 0.3 * row.sheet.width
    return clump.in_margin and (
        all(stamps.is_margin_stamp(row.line.text) for row in clump.rows) or _is_lone_footer(clump)
    )


def _is_lone_footer(clump: _Clump) -> bool:
    """At the very foot, a reference with the page's own number far to its right."""
    row = clump.rows[0]
    first, last = row.fragments[0], row.fragments[-1]
    return (
        clump.place > 0.95
        and len(clump.rows) == 1
        and last.text == str(clump.page)
        and last.left - first.right > 0.25 * row.sheet.width
        and not _is_running_text(clump.text)
    )


def _running(group: Sequence[_Clump], exposed: set[_Clump]) -> list[_Clump]:
    """Those of a group of like clumps that are running headers, footers or legends."""
    found = [clump for clump in group if clump in exposed]
    if not found:
        return []
    text = found[0].text
    if stamps.is_legend(text):
        return list(_live(group)) if len(group) > 2 else [c for c in found if c.in_margin]
    seen = [clump for clump in group if clump.dropped or clump in exposed]
    if MARKER.match(text) or stamps.is_signature_line(text) or not _figures_follow_pages(seen):
        return []
    if _on_copies_of_a_form(seen):
        return [
            clump
            for clump in found
            if clump.in_margin and len(text) < 60 and not _is_running_text(text)
        ]
    if stamps.is_part_heading(text):
        # "Exhibit A" at the head of each of its pages: the first is the exhibit's own heading.
        found = [clump for clump in found if any(_repeats(clump, other) for other in seen)]
    pages = {clump.page for clump in seen}
    steady = len(pages) >= 0.4 * (max(pages) - min(pages) + 1)
    if len(seen) >= 4 and steady and len(seen) >= 0.7 * len(group) and not _is_running_text(text):
        return [clump for clump in found if not _is_title(clump, seen)]
    return [c for c in found if c.in_margin and _has_twin(c, seen) and not _is_body(c, len(seen))]


def _on_copies_of_a_form(clumps: Sequence[_Clump]) -> bool:
    """Then everything on the page comes back, and that is no sign of furniture."""
    return len({clump.page_key for clump in clumps}) <= len({c.page for c in clumps}) / 2


def _live(group: Sequence[_Clump]) -> Iterator[_Clump]:
    return (clump for clump in group if not clump.dropped)


def _repeats(clump: _Clump, earlier: _Clump) -> bool:
    return 0 < clump.page - earlier.page <= 2 and clump.text == earlier.text


def _has_twin(clump: _Clump, others: Sequence[_Clump]) -> bool:
    return any(
        0 < abs(other.page - clump.page) <= 2 and abs(other.place - clump.place) < 0.015
        for other in others
    )


def _is_title(clump: _Clump, others: Sequence[_Clump]) -> bool:
    """The title on the first page is often repeated, smaller or higher, as the running header."""
    return (
        clump is others[0]
        and clump.page == 1
        and clump.place < 0.5
        and not _has_twin(clump, others)
    )


def _is_running_text(text: str) -> bool:
    is_sentence = text.endswith(".") and text.count(" ") > 12 and not stamps.is_notice(text)
    return is_sentence or text[0].islower() or dangles(text) or stamps.is_operative(text)


def _is_body(clump: _Clump, times: int) -> bool:
    """A sentence is furniture only at the very edge of the page."""
    near_edge = not 0.07 < clump.place < 0.93
    return _is_running_text(clump.text) and not (near_edge and (times > 2 or len(clump.rows) < 3))


def _figures_follow_pages(clumps: Sequence[_Clump]) -> bool:
    """In furniture a figure is the same throughout, or it is a page number that counts up."""
    if any(clump.rows[0].sheet.page.source is PageSource.OCR for clump in clumps):
        return True
    figures = [[int(number) for number in _NUMBER.findall(clump.text)] for clump in clumps]
    regular = sum(
        len(first) == len(second)
        and all(0 <= b - a <= 2 for a, b in zip(first, second, strict=True))
        for first, second in pairwise(figures)
    )
    return regular >= 0.6 * (len(figures) - 1)
