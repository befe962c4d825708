"""Reads a Word file's body: paragraphs, tables, text boxes and notes, in reading order."""

from collections.abc import Iterator
from dataclasses import replace

from veridict.documents import flags
from veridict.documents.docx.fields import Fields
from veridict.documents.docx.inline import Content, InlineReader, live
from veridict.documents.docx.inserts import Inserts
from veridict.documents.docx.numbering import Numbering
from veridict.documents.docx.package import (
    DAMAGED,
    Element,
    Package,
    W,
    child,
    children,
    local_name,
)
from veridict.documents.docx.styles import ParagraphFormat, Styles
from veridict.documents.errors import Unreadable
from veridict.documents.limits import ReadOptions
from veridict.documents.model import BlockKind, Document, Flag, Style
from veridict.documents.page_breaks import mend
from veridict.documents.paragraphs import Paragraph, Run, assemble, from_row, from_runs
from veridict.documents.wording import is_prose, states_terms

_REVISIONS = (
    "ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel", "rPrChange", "pPrChange",
    "numberingChange",
)  # fmt: skip
_NOTES = ("footnote", "endnote")
_FEWEST_CHARACTERS_OF_A_TEXT = 200


def read_docx(data: bytes, options: ReadOptions) -> Document:
    reader = _Reader(Package(data, options.limits), options)
    paragraphs = reader.read()
    if not paragraphs and flags.UNREAD_PICTURES in reader.flags:
        raise Unreadable(
            "The Word file holds only pictures, and no text could be read from them. "
            "Save it as a PDF and review that, or ask for a better copy."
        )
    return assemble("docx", mend(paragraphs), options.limits, reader.flags)


class _Reader:
    def __init__(self, package: Package, options: ReadOptions) -> None:
        self.flags: dict[Flag, None] = {}
        mains = (r.part for r in package.relationships("").values() if r.kind == "officeDocument")
        main = next(mains, None) or "word/document.xml"
        self._root = package.xml(main)
        self._links = package.relationships(main)
        parts = {link.kind: link.part for link in self._links.values()}
        self._styles = Styles(package.xml(parts.get("styles")))
        self._numbering = Numbering(package.xml(parts.get("numbering")), self._styles)
        self._fields = Fields(self._numbering)
        self._inline = InlineReader(self._styles, self._fields, self.flags)
        self._inserts = Inserts(package, options, self.flags)
        self._notes = {
            (f"{kind}Reference", note.get(W + "id")): note
            for kind in _NOTES
            for note in children(package.xml(parts.get(f"{kind}s")), kind)
        }
        if child(package.xml(parts.get("comments")), "comment") is not None:
            self.flags[flags.COMMENTS] = None
        margins = {link.part for link in self._links.values() if link.kind in ("header", "footer")}
        if any(states_terms(text) for part in margins for text in _texts(package.xml(part))):
            self.flags[flags.TERMS_IN_MARGIN] = None

    def read(self) -> list[Paragraph]:
        body = child(self._root, "body")
        if body is None:
            raise Unreadable(DAMAGED)
        for story in (body, *self._notes.values()):
            if next(story.iter(*(W + tag for tag in _REVISIONS)), None) is not None:
                self.flags[flags.TRACKED_CHANGES] = None
        if next(body.iter("{*}OLEObject", W + "subDoc"), None) is not None:
            self.flags[flags.UNREAD_INSERT] = None
        try:
            paragraphs = list(self._blocks(body))
        except RecursionError:
            raise Unreadable(DAMAGED) from None
        if sum(len(paragraph.text) for paragraph in paragraphs) < _FEWEST_CHARACTERS_OF_A_TEXT:
            paragraphs += self._inserts.small_pictures()
        return paragraphs

    def _blocks(self, parent: Element) -> Iterator[Paragraph]:
        content, format = Content(), ParagraphFormat()
        for element in live(parent, "p", "tbl", "altChunk"):
            if element.tag == W + "p":
                properties = child(element, "pPr")
                own = self._styles.paragraph(properties)
                format = format if content.has_text else own
                self._fields.begin_paragraph(own)
                self._inline.read(element, own, content)
                if not self._runs_into_next(properties, own, content):
                    yield from self._paragraph(content, format)
                    content = Content()
                continue
            if content.has_text or content.anchored:
                yield from self._paragraph(content, format)
                content = Content()
            if element.tag == W + "tbl":
                yield from self._table(element)
            else:
                yield from self._inserts.document(element, self._links)
        if content.has_text or content.anchored:
            yield from self._paragraph(content, format)

    def _runs_into_next(
        self, properties: Element | None, format: ParagraphFormat, content: Content
    ) -> bool:
        """Whether the paragraph's mark is deleted or hidden. Such a mark takes no number."""
        if child(properties, "sectPr") is not None and not content.has_text:
            return True  # Nor does a section break that stands alone.
        mark = child(properties, "rPr")
        if child(mark, "del") is not None or child(mark, "moveFrom") is not None:
            return True
        look = self._styles.run(mark, format)
        if look.hidden or look.separator:
            content.runs.append(Run(" "))
        return look.hidden or look.separator

    def _paragraph(self, content: Content, format: ParagraphFormat) -> Iterator[Paragraph]:
        label = self._numbering.next_label(format)
        runs = content.runs
        for index, number in content.number_fields.items():  # They count after the paragraph.
            runs[index] = replace(runs[index], text=self._fields.count(number))
        numbered = label if label and any(map(str.isalnum, label.text)) else None
        if label and (content.has_text or (numbered and not content.lost_text)):
            runs = [Run(f"{label.text} ", size=format.run.size), *runs]
        style = Style(
            indent=format.indent(label.format if label else format),
            centered=format.centered,
            level=numbered.level if numbered else format.heading_level,
        )
        kind = BlockKind.HEADING if format.heading_level else BlockKind.PARAGRAPH
        yield from (_demoted(paragraph) for paragraph in from_runs(runs, kind, style))
        for element in content.anchored:
            yield from self._anchored(element)

    def _anchored(self, element: Element) -> Iterator[Paragraph]:
        if (
            note := self._notes.pop((local_name(element), element.get(W + "id")), None)
        ) is not None:
            for paragraph in self._blocks(note):
                yield replace(paragraph, kind=BlockKind.FOOTNOTE)
            return
        for box in live(element, "txbxContent"):
            yield from self._blocks(box)
        yield from self._inserts.pictures(element, self._links)

    def _table(self, table: Element) -> Iterator[Paragraph]:
        for row in live(table, "tr"):
            if child(child(row, "trPr"), "del") is not None:
                continue
            kept = (c for c in live(row, "tc") if child(child(c, "tcPr"), "cellDel") is None)
            cells = [list(self._blocks(cell)) for cell in kept]
            yield from from_row([p for p in c if p.kind is not BlockKind.FOOTNOTE] for c in cells)
            yield from (p for cell in cells for p in cell if p.kind is BlockKind.FOOTNOTE)


def _texts(story: Element | None) -> Iterator[str]:
    for paragraph in () if story is None else live(story, "p"):
        yield "".join(text.text or "" for text in live(paragraph, "t"))


def _demoted(paragraph: Paragraph) -> Paragraph:
    """Law firms number whole clauses with the heading styles. A sentence is not a heading."""
    if paragraph.kind is BlockKind.HEADING and is_prose(paragraph.text):
        return replace(paragraph, kind=BlockKind.PARAGRAPH)
    return paragraph
