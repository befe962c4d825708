"""The grid, in a browser."""


def cell(page, contract, heading):
    """By words of its row's first cell, and its column's name."""
    name = page.locator("b").get_by_text(heading, exact=True)
    place = page.locator("#cells thead th", has=name).evaluate("th => th.cellIndex")
    row = page.locator("#cells tbody tr", has=page.locator("th", has_text=contract))
    return row.locator("th, td").nth(place)
