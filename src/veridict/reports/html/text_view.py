"""A document's text as a page, with page marks and an anchor at each quote.

The page is built from `Document.text` alone, so nothing that the reader withheld can reach it,
and it has no script: a style rule lights the quote that the address names.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from veridict.analysis.provisions import provisions
from veridict.documents.model import Block, Document, Page
from veridict.reports.answers import Standing
from veridict.reports.digest import Row
from veridict.reports.html.pages import asset, render
from veridict.reports.wording import legible

_HEAD_BYTES = 512


@dataclass(slots=True)
class Run:
    """Text with no page break or edge of a quote inside it, and what comes just before it."""

    text: str
    pages: list[Page]
    anchors: list[str]
    quotes: str
    """The anchors of the quotes that cover the text."""
    strong: bool


@dataclass(frozen=True, slots=True)
class Bookmark:
    name: str
    standing: Standing
    anchor: str
    citation: str


class TextView:
    def __init__(self, row: Row) -> None:
        self._row = row
        self._quotes = {quote.anchor: quote for quote in row.quotes()}
        self._bookmarks = [
            Bookmark(provisions()[key].name, answer.standing, quote.anchor, quote.citation)
            for key, answer in row.answers.items()
            if answer.standing is not Standing.PERHAPS_ABSENT
            for quote in answer.quotes[:1]
        ]
        # The id fixes the file's bytes; the quotes and warnings move if the reader's text does.
        shown = (row.path, row.title, row.copy, row.warnings, self._bookmarks, self._quotes)
        self._fingerprint = sha256(f"{_design()}{shown!r}".encode()).hexdigest()

    def is_saved_at(self, path: Path) -> bool:
        """Tells without loading the document."""
        try:
            with path.open("rb") as file:
                return self._fingerprint.encode() in file.read(_HEAD_BYTES)
        except FileNotFoundError:
            return False

    def render(self, document: Document) -> bytes:
        lit = ",".join(f"main:has(#{anchor}:target) .{anchor}" for anchor in self._quotes)
        style = asset("base.css") + asset("text.css")
        if lit:
            style += f"{lit}{{background:var(--highlight)}}"
        pages = pages_by_offset(document)
        return render(
            "text.html",
            style,
            fingerprint=self._fingerprint,
            row=self._row,
            bookmarks=self._bookmarks,
            blocks=self._blocks(document, pages),
            last_pages=pages.get(len(document.text), ()),
        )

    def _blocks(
        self, document: Document, pages: dict[int, list[Page]]
    ) -> Iterator[tuple[Block, list[Run]]]:
        opening, closing = defaultdict(list), defaultdict(list)
        for anchor, quote in self._quotes.items():
            opening[quote.start].append(anchor)
            closing[quote.end].append(anchor)
        edges = sorted({*opening, *closing, *pages}, reverse=True)
        inside: dict[str, None] = {}
        for block in document.blocks:
            runs = []
            start, bold_end = block.span.start, block.span.start + block.style.emphasis
            while start < block.span.end:
                run = Run("", [], [], "", start < bold_end)
                while edges and edges[-1] <= start:
                    edge = edges.pop()
                    run.pages += pages.get(edge, ())
                    run.anchors += opening[edge]
                    inside |= dict.fromkeys(opening[edge])
                    for anchor in closing[edge]:
                        del inside[anchor]
                end = min(block.span.end, *edges[-1:], bold_end if run.strong else block.span.end)
                run.text, run.quotes = legible(document.text[start:end]), " ".join(inside)
                runs.append(run)
                start = end
            yield block, runs


def pages_by_offset(document: Document) -> dict[int, list[Page]]:
    """Where each page begins. A page with no text stands just before the next one with some."""
    starts = {line.box.page: line.span.start for line in reversed(document.lines)}
    pages: dict[int, list[Page]] = {}
    offset = len(document.text)
    for page in reversed(document.pages):
        offset = starts.get(page.number, offset)
        pages.setdefault(offset, []).insert(0, page)
    return pages


@cache
def _design() -> str:
    """Changes with the release, the template and its style, so an upgrade rewrites the views."""
    names = ("page.html", "text.html", "base.css", "text.css")
    return sha256("".join([version("veridict"), *map(asset, names)]).encode()).hexdigest()
