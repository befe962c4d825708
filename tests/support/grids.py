"""A room for the grid, and its cells in a browser."""

from tests.support import boards
from tests.support.desk import OTHER

MARKUP = "<script>alert(1)</script>"
ROOM = boards.ROOM | {"tarnwick.txt": OTHER.replace("Mills Ltd", f"{MARKUP} Mills Ltd")}


def cell(page, contract, heading):
    """By words of its row's first cell, and its column's name."""
    name = page.locator("b").get_by_text(heading, exact=True)
    place = page.locator("#cells thead th", has=name).evaluate("th => th.cellIndex")
    row = page.locator("#cells tbody tr", has=page.locator("th", has_text=contract))
    return row.locator("th, td").nth(place)
