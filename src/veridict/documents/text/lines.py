"""Typed text to its lines of content, each knowing what stood between it and the one before."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from veridict.documents.page_breaks import BREAK, find_furniture, page_counts
from veridict.documents.paragraphs import visible
from veridict.documents.wording import ends_in_reference

_NEWLINE = re.compile("\r{0,2}\n|[\r\v\x85\u2028\u2029]")
_EDGAR_PAGE = re.compile(r"<PAGE>(?:[ \t]*\d{1,4}[ \t]*$)?", re.IGNORECASE | re.MULTILINE)
_EDGAR_TAG = re.compile(r"</?(?:TABLE|CAPTION|S|C|FN|TEXT|DOCUMENT)>")
_RULE = re.compile(r"[-_=─ ]{3,}")
_UNDERLINING = re.compile(r"(?<!\S)-{4,}+(?!\S)")
_SHORTEST_PAGE_RULE = 16
_TRAILING_FOLIO = re.compile(r"(?<=\s\s)(?:\d{1,3}|[ivx]{1,5})$|(?<=\s)-\s?[\divx]{1,5}\s?-$")
_RUN_IN_FOLIO = re.compile(r"\s(?:(\d{1,3})|-\s?(\d{1,3})\s?-)$")
_FEWEST_COUNTED_PAGES = 4
_LONGEST_TYPED_LINE = 200

# Text saved from a web page or a PDF often runs a whole page of clauses together on one line.
_BURIED_CLAUSE = re.compile(
    r"""
      (?: (?<=[.:;]) | (?<=[.:;]["”)]) | (?<=;\ and) | (?<=;\ or) ) (?:
          \s+ (?= (?:Section\s|SECTION\s)? \d{1,2}\.\d{1,2}\.? \s+ ["“]?[A-Z] | ARTICLE\s[\dIVX] )
        | \s{2,} (?= \d{1,2}\.\s+[A-Z] | \((?:[a-z]|[ivx]{1,5})\)\s )
      )
    | (?<=\S) \s{3,} (?= (?:Section\s)? \d{1,2}\.\d{1,2}\.? \s+ ["“]?[A-Z] | ARTICLE\s[\dIVX] )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class TypedLine:
    text: str
    raw: str
    """As typed, with its indent and the gaps between its columns."""
    blanks_before: int
    after_page_break: bool

    @property
    def indent(self) -> int:
        return len(self.raw) - len(self.raw.lstrip())


def typed_lines(text: str) -> list[TypedLine]:
    """The lines that hold words, without page furniture and underlining."""
    lines = list(_free_page_numbers(list(_spaced(_raw_lines(text)))))
    texts = [raw if raw == BREAK else " ".join(raw.split()) for raw, _ in lines]
    furniture = find_furniture(texts)
    return [
        TypedLine(texts[index], raw, blanks, index - 1 in furniture)
        for index, (raw, blanks) in enumerate(lines)
        if index not in furniture
    ]


def _spaced(raws: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each line that is not blank, with the number of blank lines before it."""
    blanks = 0
    for raw in raws:
        if raw:
            yield raw, blanks
        blanks = 0 if raw else blanks + 1


def _free_page_numbers(lines: Sequence[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    """Text taken from a PDF can have the page's number run into its last line. Cuts it off."""
    folios = {
        index: folio
        for index, ((raw, _), (_, gap)) in enumerate(pairwise(lines))
        if gap and len(raw) > _LONGEST_TYPED_LINE
        if (folio := _RUN_IN_FOLIO.search(raw, len(raw) - 12))
    }
    numbers = ((index, int(folio[1] or folio[2])) for index, folio in folios.items())
    chains = page_counts(numbers, list(accumulate(len(raw) for raw, _ in lines)))
    counted = {index for chain in chains if len(chain) >= _FEWEST_COUNTED_PAGES for index in chain}
    for index, (raw, blanks) in enumerate(lines):
        body = raw[: folios[index].start()] if index in folios else raw
        if (index in counted or (index in folios and folios[index][2])) and body.strip():
            yield from ((body, blanks), (f"- {folios[index][1] or folios[index][2]} -", 0))
        else:
            yield raw, blanks


def _raw_lines(text: str) -> Iterator[str]:
    text = _EDGAR_TAG.sub("", _EDGAR_PAGE.sub(BREAK, _NEWLINE.sub("\n", visible(text))))
    for number, page in enumerate(_pages(text)):
        if number:
            yield BREAK
        for line in (_UNDERLINING.sub("", line).rstrip() for line in page):
            yield from _unbury(line) if len(line) > _LONGEST_TYPED_LINE else [line]


def _pages(text: str) -> Iterator[list[str]]:
    """Pages end at a form feed, or at a long rule that stands alone and so underlines nothing."""
    for part in text.split(BREAK):
        lines = [line.rstrip() for line in part.split("\n")]
        page: list[str] = []
        for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
            if not _RULE.fullmatch(line):
                page.append(line)
            elif len(line.strip()) >= _SHORTEST_PAGE_RULE and not before and not after:
                yield _without_trailing_folio(page)
                page = []
        yield page


def _without_trailing_folio(page: list[str]) -> list[str]:
    while page and not page[-1]:
        page.pop()
    if page and len(last := page[-1]) > _LONGEST_TYPED_LINE:
        folio = _TRAILING_FOLIO.search(last, len(last) - 12)
        if folio and not ends_in_reference(body := last[: folio.start()].rstrip()):
            page[-1:] = [body, folio[0]]
    return page


def _unbury(line: str) -> Iterator[str]:
    start = 0
    for gap in _BURIED_CLAUSE.finditer(line):
        if not ends_in_reference(line[max(start, gap.start() - 20) : gap.start()]):
            yield from (line[start : gap.start()], "")
            start = gap.end()
    yield line[start:]
