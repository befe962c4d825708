"""Blocks as WordprocessingML. Written as text, since python-docx is slow on long tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import count
from xml.sax.saxutils import escape, quoteattr

from docx.document import Document
from docx.shared import Pt, Twips
from lxml import etree
from PIL import Image

from veridict.reports.blocks import (
    Bar,
    Block,
    Cell,
    Column,
    Contents,
    Heading,
    Look,
    Paragraph,
    Role,
    Run,
    Table,
    fits_a_page,
    paragraph,
)

_STYLES = {
    Role.BODY: "BodyText",
    Role.NOTE: "ReportNote",
    Role.QUOTE: "Quote",
    Role.NOTICE: "ReportNotice",
    Role.LEGEND: "ReportLegend",
    Role.TITLE: "Title",
    Role.SUBTITLE: "Subtitle",
}
_CELL_STYLES = {Role.NOTE: "ReportCellNote", Role.QUOTE: "ReportCellQuote"}
_CELL_MARGIN = 180
_BAR_PIXELS = 1000


class Body:
    """`width` is that of the page between its margins, in twips."""

    def __init__(self, document: Document, styles: Mapping[str, str], width: int) -> None:
        self._document, self._styles, self._width = document, styles, width
        self._ids = count(10_000)

    def block(self, block: Block, parts: Sequence[Heading] = ()) -> str:
        if isinstance(block, Paragraph):
            return self.paragraph(block, _STYLES[block.role], "<w:keepNext/>" * block.keep)
        if isinstance(block, Heading):
            return self._heading(block)
        return self._table(block) if isinstance(block, Table) else self._contents(block, parts)

    def paragraph(self, block: Paragraph, style: str, settings: str = "") -> str:
        runs = "".join(map(self.run, block.runs))
        return self.styled(style, self._anchored(runs, block.anchor), settings)

    def styled(self, style: str, runs: str, settings: str = "") -> str:
        id = quoteattr(self._styles[style])
        return f"<w:p><w:pPr><w:pStyle w:val={id}/>{settings}</w:pPr>{runs}</w:p>"

    def run(self, run: Run) -> str:
        look = ""
        if run.look is not Look.PLAIN:
            style = "Strong" if run.look is Look.STRONG else f"Report{run.look.title()}"
            look = f"<w:rPr><w:rStyle w:val={quoteattr(self._styles[style])}/></w:rPr>"
        lines = (f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in run.text.split("\n"))
        text = f"<w:r>{look}{'<w:br/>'.join(lines)}</w:r>"
        if run.href and run.href.startswith("#"):
            return f"<w:hyperlink w:anchor={quoteattr(run.href[1:])}>{text}</w:hyperlink>"
        return text

    def _anchored(self, runs: str, anchor: str | None) -> str:
        if anchor is None:
            return runs
        id = next(self._ids)
        start = f'<w:bookmarkStart w:id="{id}" w:name={quoteattr(anchor)}/>'
        return f'{start}{runs}<w:bookmarkEnd w:id="{id}"/>'

    def _heading(self, heading: Heading) -> str:
        text = self._anchored(self.run(Run(heading.text)), heading.anchor)
        # The text refers to headings by its own numbers, so a template's must not be added.
        unnumbered = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>'
        new_page = "<w:pageBreakBefore/>" * heading.new_page
        return self.styled(f"Heading{heading.level}", text, new_page + unnumbered)

    def _contents(self, contents: Contents, parts: Sequence[Heading]) -> str:
        """With no page numbers: only Word knows them, and it would ask before filling them in."""
        lines = [self.run(Run(part.text, href=f"#{part.anchor}")) for part in parts] or [""]
        lines[0] = _field_start(r'TOC \o "1-1" \h \n') + lines[0]
        lines[-1] += _field_mark("end")
        title = self.styled("TOCHeading", self.run(Run(contents.title)))
        return title + "".join(self.styled("TOC1", line) for line in lines)

    def _table(self, table: Table) -> str:
        unit = self._width / sum(column.width for column in table.columns)
        columns = [replace(column, width=int(column.width * unit)) for column in table.columns]
        rows = []
        if table.headed:
            heads = self._cells([(paragraph(c.head),) for c in columns], columns, "ReportCellHead")
            rows.append(f"<w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>{heads}</w:tr>")
        for number, row in enumerate(table.rows, 1):
            keep = "<w:keepNext/>" * (table.together and number < len(table.rows))
            cells = self._cells(row, columns, "ReportCell", keep)
            rows.append(
                f"<w:tr><w:trPr>{'<w:cantSplit/>' * fits_a_page(row)}</w:trPr>{cells}</w:tr>"
            )
        grid = "".join(f'<w:gridCol w:w="{column.width}"/>' for column in columns)
        return (
            f"<w:tbl><w:tblPr><w:tblStyle w:val={quoteattr(self._styles['ReportTable'])}/>"
            f'<w:tblW w:w="{self._width}" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr>'
            f"<w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"
        )

    def _cells(
        self, row: Sequence[Cell], columns: Sequence[Column], style: str, keep: str = ""
    ) -> str:
        cells = []
        for cell, column in zip(row, columns, strict=True):
            settings = keep + '<w:jc w:val="right"/>' * column.figures
            content = "".join(
                self.styled(style, self._bar(item, int(column.width)), keep)
                if isinstance(item, Bar)
                else self.paragraph(item, _CELL_STYLES.get(item.role, style), settings)
                for item in cell or (paragraph(),)
            )
            size = f'<w:tcPr><w:tcW w:w="{column.width}" w:type="dxa"/></w:tcPr>'
            cells.append(f"<w:tc>{size}{content}</w:tc>")
        return "".join(cells)

    def _bar(self, bar: Bar, width: int) -> str:
        image, start, png = Image.new("RGB", (_BAR_PIXELS, 24), "white"), 0.0, BytesIO()
        for segment in bar.segments:
            end = start + segment.share * _BAR_PIXELS
            image.paste(segment.colour, (round(start), 0, round(end), image.height))
            start = end
        image.save(png, "PNG")
        picture = self._document.part.new_pic_inline(png, Twips(width - _CELL_MARGIN), Pt(8))
        for side in ("distT", "distB", "distL", "distR"):
            picture.set(side, "0")
        picture.docPr.set("id", str(next(self._ids)))
        picture.docPr.set("descr", bar.description)
        return f"<w:r><w:drawing>{etree.tostring(picture, encoding='unicode')}</w:drawing></w:r>"


def field(code: str, shown: str) -> str:
    return f"{_field_start(code)}<w:r><w:t>{shown}</w:t></w:r>{_field_mark('end')}"


def _field_start(code: str) -> str:
    instruction = f'<w:r><w:instrText xml:space="preserve"> {code} </w:instrText></w:r>'
    return _field_mark("begin") + instruction + _field_mark("separate")


def _field_mark(kind: str) -> str:
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'
