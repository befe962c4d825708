"""Typed text to its lines of content, each knowing what stood between it and the one before."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.documents.page_breaks import BREAK, find_furniture
from veridict.documents.paragraphs import visible
from veridict.documents.wording import ends_in_reference

_NEWLINE = re.compile("\r*\n|[\r\v\x85\u2028\u2029]")
_EDGAR_PAGE = re.compile(r"<PAGE>(?:[ \t]*\d{1,4}[ \t]*$)?", re.IGNORECASE | re.MULTILINE)
_EDGAR_TAG = re.compile(r"</?(?:TABLE|CAPTION|S|C|FN|TEXT|DOCUMENT)>")
_RULE = re.compile(r"[-_=─ ]{3,}")
_SHORTEST_PAGE_RULE = 16
_TRAILING_FOLIO = re.compile(r"(?<=\s\s)(?:\d{1,3}|[ivx]{1,5})$|(?<=\s)-\s?[\divx]{1,5}\s?-$")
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
    raws, blanks = [], []
    pending = 0
    for raw in _raw_lines(text):
        if raw:
            raws.append(raw)
            blanks.append(pending)
        pending = 0 if raw else pending + 1
    texts = [raw if raw == BREAK else " ".join(raw.split()) for raw in raws]
    furniture = find_furniture(texts)
    return [
        TypedLine(texts[i], raws[i], blanks[i], i - 1 in furniture)
        for i in range(len(raws))
        if i not in furniture
    ]


def _raw_lines(text: str) -> Iterator[str]:
    text = _EDGAR_TAG.sub("", _EDGAR_PAGE.sub(BREAK, _NEWLINE.sub("\n", visible(text))))
    for number, page in enumerate(_pages(text)):
        if number:
            yield BREAK
        for line in page:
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
