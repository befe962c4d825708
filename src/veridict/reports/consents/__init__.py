"""The consents and notices schedule, as a workbook and as a Word table."""

from collections.abc import Callable, Container

from veridict.deal.engagement import GivenFile
from veridict.reports.consents.paper import consents_paper
from veridict.reports.consents.schedule import Schedule
from veridict.reports.consents.workbook import render_workbook
from veridict.reports.digest import Digest

FILES = ("consents.xlsx", "consents.docx")


def consents_files(
    digest: Digest, template: GivenFile | None = None, names: Container[str] = FILES
) -> dict[str, bytes]:
    """By name, and none without a deal. Raises `InputError` if the template cannot be used."""
    if digest.review.deal is None or not any(name in names for name in FILES):
        return {}
    from veridict.reports.word.paper import as_word

    schedule = Schedule(digest, digest.review.deal)
    forms: tuple[Callable[[], bytes], ...] = (
        lambda: render_workbook(schedule),
        lambda: as_word(consents_paper(schedule), template),
    )
    return {name: form() for name, form in zip(FILES, forms, strict=True) if name in names}
