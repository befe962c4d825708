"""Finds what pagination left in a format without pages: numbers, running headers and footers.

Dropping a line of the contract is far worse than keeping a footer, so a line goes only on
evidence: it can be nothing else, it stands at a break, or it recurs page after page.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from veridict.documents.model import BlockKind
from veridict.documents.paragraphs import Paragraph
from veridict.documents.wording import (
    MARKER,
    ends_in_reference,
    ends_sentence,
    is_marker,
    is_title,
    must_join,
    runs_on,
)

BREAK = "\f"
PAGE_BREAK = Paragraph(BREAK)

_FOLIO = r"(?:[A-Z]{1,2}-)?(?:\d{1,3}|[ivx]{1,6})"
_PAGE_MARK = re.compile(
    rf"""
      [-–—]\ ?{_FOLIO}\ ?[-–—]
    | [-–—\[(]?\ ? (?i:page\ {_FOLIO} (?:\ ?(?:of|/)\ ?\d{{1,4}})?) \ ?[-–—\])]?
    | Source:\ .{{3,80}},\ [\w/ ().-]{{1,24}},\ \d\d?/\d\d?/\d{{4}}     # Stamped on SEC filings.
    """,
    re.VERBOSE,
)
_BARE_FOLIO = re.compile(rf"{_FOLIO}(?: ?(?:of|/) ?\d{{1,4}})?")
_PAGE_COUNTER = re.compile(r"(?i:page) \d+|\d+ of \d+|(?<=[|·–-] )\d{1,3}$|^\d{1,3}(?= )")
_LEGEND = re.compile(
    r"""confidential\ (?:treatment|portion|material) | omitted | redact | copyright | ©
      | proprietary\ (?:and|&)\ confidential | rights\ reserved | docusign | initials
      | (?:securities\ and\ exchange|with\ the)\ commission | rule\ (?:24b|406)""",
    re.IGNORECASE | re.VERBOSE,
)
_SIGNATURE = re.compile(r"(?i:in witness|/s/)")
_TERM = re.compile(r"[A-Za-z ]{2,30}:|.*[$€£%]")
_FEWEST_WORDS_OF_PROSE = 6
_SHORTEST_CUT_LINE = 50
_EDGE_LINES = 4
_LONGEST_RUNNING_LINE = 400
_SHORTEST_PAGE, _LONGEST_PAGE = 500, 15_000
_RECURRING_SHARE = 0.4


def find_furniture(lines: Sequence[str]) -> set[int]:
    """The indexes of page breaks and of all that they brought. Lines are tidy and not empty."""
    found = {i for i, line in enumerate(lines) if line == BREAK or _PAGE_MARK.fullmatch(line)}
    found |= _counted_pages(lines, found)
    for _ in range(_EDGE_LINES):  # Peel the edges of the pages, a line at a time.
        peeled = _running_lines(lines, found) | _folios_at_breaks(lines, found)
        if not peeled:
            break
        found |= peeled
    return found


def join_pages(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """The paragraphs without page furniture, and whole again where a page cut one in two."""
    return mend(paragraphs, find_furniture([paragraph.text for paragraph in paragraphs]))


def mend(paragraphs: Sequence[Paragraph], furniture: Container[int] = ()) -> list[Paragraph]:
    """Joins the paragraphs that are halves of one sentence, as converted PDFs are full of."""
    groups: list[list[Paragraph]] = []
    for index, paragraph in enumerate(paragraphs):
        if index in furniture:
            continue
        if groups and _continues(groups[-1][-1], paragraph, at_break=index - 1 in furniture):
            groups[-1].append(paragraph)
        else:
            groups.append([paragraph])
    return [replace(group[0], text=" ".join(part.text for part in group)) for group in groups]


def _continues(before: Paragraph, after: Paragraph, at_break: bool) -> bool:
    if not before.kind is after.kind is BlockKind.PARAGRAPH or after.style.centered:
        return False
    if is_marker(before.text) and not before.text[0].isupper():
        return before.style.level is None and not MARKER.match(after.text)
    if at_break:
        return runs_on(before.text, after.text)
    cut = len(before.text) >= _SHORTEST_CUT_LINE and not ends_sentence(before.text)
    return cut and not MARKER.match(after.text) and must_join(before.text, after.text)


def page_counts(numbers: Iterable[tuple[int, int]], offsets: Sequence[int]) -> list[list[int]]:
    """Of (line, number) pairs, the runs of lines whose numbers count up about a page apart."""
    chains: list[list[int]] = []
    ending_in: dict[int, list[int]] = {}
    for index, number in numbers:
        for step in (1, 2):  # One page's number may be missing.
            chain = ending_in.get(number - step, [])
            # Once a count is established, a short page does not end it.
            shortest = _SHORTEST_PAGE if len(chain) < 3 else _SHORTEST_PAGE // 5
            if chain and shortest <= (offsets[index] - offsets[chain[-1]]) / step <= _LONGEST_PAGE:
                del ending_in[number - step]
                break
        else:
            chains.append(chain := [])
        chain.append(index)
        if len(chain) > 1 or len(ending_in.get(number, ())) < 3:
            ending_in[number] = chain
    return [chain for chain in chains if len(chain) > 1]


def _counted_pages(lines: Sequence[str], found: set[int]) -> set[int]:
    """Clause numbers and footnotes count up too, but each of them opens something."""
    numbers = (
        (i, int(line)) for i, line in enumerate(lines) if len(line) <= 3 and line.isdecimal()
    )
    return {
        index
        for chain in page_counts(numbers, list(accumulate(map(len, lines))))
        if 3 * sum(_opens_nothing(lines, i, found) for i in chain) >= len(chain)
        and not all(ends_in_reference(lines[i - 1]) for i in chain[1:])
        for index in chain
    }


def _opens_nothing(lines: Sequence[str], index: int, found: set[int]) -> bool:
    if index + 1 == len(lines) or index + 1 in found:
        return True
    after = lines[index + 1]
    numbered = MARKER.match(after) and not after.startswith((f"{lines[index]}.", "(a)"))
    return bool(numbered) or after[0].islower()


def _edges(lines: Sequence[str], found: set[int]) -> Iterator[int]:
    for index in range(len(lines)):
        if index not in found and (index - 1 in found or index + 1 in found):
            yield index


def _folios_at_breaks(lines: Sequence[str], found: set[int]) -> set[int]:
    """A page has one number, so a figure beside the page's number is the contract's own."""

    def is_folio(index: int) -> bool:
        return bool(_BARE_FOLIO.fullmatch(lines[index]) or _PAGE_MARK.fullmatch(lines[index]))

    def break_has_folio(index: int, step: int) -> bool:
        while (index := index + step) in found:
            if is_folio(index):
                return True
        return False

    return {
        index
        for index in _edges(lines, found)
        if is_folio(index) and not break_has_folio(index, 1) and not break_has_folio(index, -1)
    }


def _running_lines(lines: Sequence[str], found: set[int]) -> set[int]:
    pages = 1 + sum(index + 1 not in found and index + 1 < len(lines) for index in found)
    places = defaultdict(list)
    for index in sorted({0, len(lines) - 1, *_edges(lines, found)} - found) if found else ():
        line = lines[index]
        if len(line) <= _LONGEST_RUNNING_LINE and not _is_content(line):
            places[line if MARKER.match(line) else _PAGE_COUNTER.sub("#", line)].append(index)
    needed = max(2 if pages <= 3 else 3, _RECURRING_SHARE * pages)
    # The first line stays: a running header is often the title, and the title must be kept once.
    return {index for seen in places.values() if len(seen) >= needed for index in seen} - {0}


def _is_content(line: str) -> bool:
    """A stack of order forms or signature pages repeats its terms at the edge of every page."""
    if _LEGEND.search(line):
        return False
    prose = not is_title(line) and (
        line.count(" ") >= _FEWEST_WORDS_OF_PROSE or ends_sentence(line)
    )
    shaped = _SIGNATURE.match(line) or _TERM.match(line) or _BARE_FOLIO.fullmatch(line)
    return prose or bool(shaped) or is_marker(line)
