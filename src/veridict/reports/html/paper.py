"""Sets a paper as a page that needs nothing but the workspace around it."""

from veridict.reports.blocks import Paper
from veridict.reports.html.pages import asset, render


def as_html(paper: Paper) -> bytes:
    return render("paper.html", asset("base.css") + asset("paper.css"), paper=paper)
