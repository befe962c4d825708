"""Reads a sheet as a user does: by its headings."""

_BANDED = ("Chart", "By document", "Schedule")


def records(sheet):
    """Each row under the headings, as its cells by heading. Of two alike, the last."""
    headings, *rows = sheet.iter_rows(min_row=2 if sheet.title in _BANDED else 1)
    return [dict(zip((h.value for h in headings), row, strict=True)) for row in rows]


def column(sheet, heading):
    return [row[heading].value for row in records(sheet)]


def blank_cells(book):
    rows = (row for s in book for row in s.iter_rows(min_row=2 if s.title in _BANDED else 1))
    return [cell for row in rows for cell in row if cell.value in (None, "")]


def followed(book, cell):
    """The row of evidence that the link beside an answer leads to."""
    name, address = cell.offset(column=1).hyperlink.location.split("!")
    sheet = book[name.strip("'")]
    return records(sheet)[sheet[address].row - 2]


def anchors_exist(book, folder):
    """For each link into a text view, whether its anchor is there."""
    links = [
        cell.hyperlink for s in book for row in s.iter_rows() for cell in row if cell.hyperlink
    ]
    places = {(link.target, link.location) for link in links if link.target and link.location}
    return {
        f'id="{anchor}"' in (folder / name.replace("\\", "/")).read_text("utf-8")
        for name, anchor in places
        if name.endswith(".html")
    }
