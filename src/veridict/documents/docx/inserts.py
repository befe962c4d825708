"""What a Word file holds besides its own text: pictures of pages, and whole other documents."""

import re
from dataclasses import replace

from veridict.documents.docx.package import Element, Package, R, Relationship, integer
from veridict.documents.errors import ReadError
from veridict.documents.flags import UNREAD_INSERT, UNREAD_PICTURES
from veridict.documents.limits import ReadOptions
from veridict.documents.model import Document, Flag, FlagKind
from veridict.documents.paragraphs import Paragraph
from veridict.documents.reading import read_document

_EMU_PER_INCH = 914_400
_UNITS_PER_INCH = {"pt": 72, "in": 1, "px": 96, "cm": 2.54, "mm": 25.4}
_SHAPE_SIZE = re.compile(r"(?<![\w-])(?:width|height):(\d{1,6}(?:\.\d+)?)(pt|in|px|cm|mm)")
# Larger than a logo or a signature, and large enough for a pasted clause.
_SMALLEST_PAGE_SQUARE_INCHES = 6
_WEAK_PICTURES = Flag(
    FlagKind.WEAK_SCAN, "Some text was read from poor pictures. Check it against the file."
)


class Inserts:
    def __init__(self, package: Package, options: ReadOptions, found: dict[Flag, None]) -> None:
        self._package = package
        self._options = options
        self._flags = found
        self._small_pictures: list[str | None] = []
        self._parts_read: set[str | None] = set()

    def pictures(self, drawing: Element, links: dict[str, Relationship]) -> list[Paragraph]:
        """The text in a drawing's pictures, if they are large enough to be pages."""
        images = drawing.iter("{*}blip", "{*}imagedata")
        ids = [image.get(R + "embed") or image.get(R + "id") or "" for image in images]
        parts = [links[id].part if id in links else None for id in ids]
        if _square_inches(drawing) < _SMALLEST_PAGE_SQUARE_INCHES:
            self._small_pictures += parts
            return []
        return [paragraph for part in parts for paragraph in self._read(part, UNREAD_PICTURES)]

    def small_pictures(self) -> list[Paragraph]:
        return [p for part in self._small_pictures for p in self._read(part, UNREAD_PICTURES)]

    def document(self, chunk: Element, links: dict[str, Relationship]) -> list[Paragraph]:
        """A `w:altChunk`: the HTML, RTF or Word file that a contract generator merged in."""
        link = links.get(chunk.get(R + "id", ""))
        return self._read(link.part if link else None, UNREAD_INSERT)

    def _read(self, part: str | None, if_unread: Flag) -> list[Paragraph]:
        if part in self._parts_read:
            return []
        self._parts_read.add(part)
        document = self._document(part, len(self._parts_read))
        if document is None or document.has_flag(FlagKind.UNREAD_PAGES):
            self._flags[if_unread] = None
        if document is None:
            return []
        for flag in document.flags:  # Their page numbers mean nothing in a Word file.
            if flag.kind is not FlagKind.UNREAD_PAGES:
                weak = flag.kind is FlagKind.WEAK_SCAN
                self._flags[_WEAK_PICTURES if weak else replace(flag, pages=())] = None
        return [Paragraph(document.cut(b.span), b.kind, b.style) for b in document.blocks]

    def _document(self, part: str | None, number: int) -> Document | None:
        """Each insert counts as a page, so that one that hangs can be left out of the next try."""
        limits = self._options.limits
        if number in self._options.skip_pages or number > limits.pages or limits.archive_depth < 1:
            return None
        self._options.on_page(number)
        inner = ReadOptions(replace(limits, archive_depth=min(limits.archive_depth, 2) - 1))
        try:
            return read_document(self._package.read(part), part or "", inner)
        except ReadError:
            return None


def _square_inches(drawing: Element) -> float:
    for extent in drawing.iter("{*}extent"):
        width, height = (integer(extent.get(side)) or 0 for side in ("cx", "cy"))
        return width * height / _EMU_PER_INCH**2
    for shape in drawing.iter("{*}shape"):
        sides = _SHAPE_SIZE.findall(shape.get("style", ""))
        if len(sides) == 2:
            across, down = (float(size) / _UNITS_PER_INCH[unit] for size, unit in sides)
            return across * down
    return _SMALLEST_PAGE_SQUARE_INCHES
