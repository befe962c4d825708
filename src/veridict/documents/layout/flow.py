"""The pages of a document, read through as one run of paragraphs and table rows."""

import re
from collections.abc import Iterator, Sequence

from veridict.documents.layout.columns import split_columns
from veridict.documents.layout.furniture import strip_furniture
from veridict.documents.layout.measures import measure, usual_leading
from veridict.documents.layout.overlays import without_overlays
from veridict.documents.layout.paragraphs import continues
from veridict.documents.layout.passages import Column, Passage, PlacedLine
from veridict.documents.layout.rows import Row, gather_rows
from veridict.documents.layout.sheet import Sheet
from veridict.documents.layout.tables import lines_and_table_rows
from veridict.documents.layout.wording import ends_sentence, is_rule
from veridict.documents.model import BlockKind

_NOTE_MARK = re.compile(r"\d{1,2} ?[A-Z“\"]|[*†‡¹²³]|\[\*")


def read_through(sheets: Sequence[Sheet], body_size: float) -> Iterator[Passage]:
    """A footnote follows the paragraph that was open at the foot of its page."""
    pages = [
        [row for row in gather_rows(sheet, fragments) if not is_rule(row.line.text)]
        for sheet, fragments in zip(sheets, without_overlays(sheets, body_size), strict=True)
    ]
    bodies = [_part_footnotes(rows, body_size) for rows in strip_furniture(pages)]
    columns = [split_columns(rows) for rows, _ in bodies]
    leading = usual_leading(rows for page in columns for rows in page)
    passage: Passage | None = None
    notes: list[Passage] = []
    for page, (_, footnotes) in zip(columns, bodies, strict=True):
        for rows in page:
            column = Column(rows[0].sheet, measure(rows, leading, page_wide=len(page) == 1))
            for item in lines_and_table_rows(rows, column):
                if isinstance(item, PlacedLine) and passage and _takes(passage, item):
                    passage.cells[-1].append(item)
                    continue
                if passage:
                    yield passage
                    yield from notes
                    notes.clear()
                passage = Passage([[item]]) if isinstance(item, PlacedLine) else item
        notes += _footnotes(footnotes, leading)
    if passage:
        yield passage
    yield from notes


def _takes(passage: Passage, line: PlacedLine) -> bool:
    if passage.kind is BlockKind.PARAGRAPH:
        return continues(passage.cells[0], line)
    # A table's last cell runs on only where a page break cut its sentence.
    last, lower = passage.cells[-1][-1], line.fragment
    aligned = abs(last.fragment.left - lower.left) < 2
    is_prose = len(passage.cells[-1]) > 1 or (lower.text[:2].islower() and lower.text[:2].isalpha())
    cut = last.column is not line.column and not ends_sentence(last.fragment.text)
    return aligned and is_prose and cut


def _part_footnotes(rows: list[Row], body_size: float) -> tuple[list[Row], list[Row]]:
    """Footnotes are the small type that ends a page, from the first line with a note's mark."""
    start = len(rows)
    while start and rows[start - 1].line.size < 0.88 * body_size:
        start -= 1
    if 0 < start < len(rows) and _NOTE_MARK.match(rows[start].line.text):
        return rows[:start], rows[start:]
    return rows, []


def _footnotes(rows: Sequence[Row], leading: float) -> list[Passage]:
    if not rows:
        return []
    column = Column(rows[0].sheet, measure(rows, leading, page_wide=True))
    notes: list[Passage] = []
    for row in rows:
        if _NOTE_MARK.match(row.line.text):
            notes.append(Passage([[]], BlockKind.FOOTNOTE))
        notes[-1].cells[0].append(PlacedLine(row.line, column))
    return notes
