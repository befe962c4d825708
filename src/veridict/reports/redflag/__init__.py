"""The red-flag report: what the associate hands the partner, in Word, PDF and HTML."""

from collections.abc import Callable, Container

from veridict.deal.engagement import GivenFile
from veridict.reports.blocks import Paper
from veridict.reports.digest import Digest
from veridict.reports.html.paper import as_html
from veridict.reports.pdf.paper import as_pdf
from veridict.reports.redflag.content import red_flag_paper

FILES = ("red-flag-report.html", "red-flag-report.pdf", "red-flag-report.docx")


def red_flag_files(
    digest: Digest, template: GivenFile | None = None, names: Container[str] = FILES
) -> dict[str, bytes]:
    """By name, and none without a deal. Raises `InputError` if the template cannot be used."""
    if digest.review.deal is None or not any(name in names for name in FILES):
        return {}
    from veridict.reports.word.paper import as_word

    paper = red_flag_paper(digest, digest.review.deal)
    forms: tuple[Callable[[Paper], bytes], ...] = (
        as_html,
        lambda paper: as_pdf(paper).data,
        lambda paper: as_word(paper, template),
    )
    return {name: form(paper) for name, form in zip(FILES, forms, strict=True) if name in names}
