"""What can be downloaded of a whole matter."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial

from veridict.jobs import rendering
from veridict.jobs.publishing import REVIEW_JSON
from veridict.jobs.rendering import RoomOrder, SourcePage
from veridict.reports.catalogue import CATALOGUE, REPORT, Deliverable
from veridict.service.discussion.raised import raised_paper
from veridict.service.refusals import NotFound, NotReady, Unavailable
from veridict.service.results.editions import Download, Edition
from veridict.service.results.zipping import zipped
from veridict.store import shapes
from veridict.store.errors import Damaged

_REVIEW = Deliverable(REVIEW_JSON, "Review data", "Every cell, quote and flag, for a program.")
_REPORT_ZIP = Deliverable(
    "report.zip", "Report with sources", "The report, with the contracts that its links open."
)
_ALL_ZIP = Deliverable("everything.zip", "Everything", "All of these, as one folder.")
ARCHIVES = (_REPORT_ZIP.name, _ALL_ZIP.name)

_LEFT_OUT = "LEFT OUT.txt"


def list_deliverables(edition: Edition) -> list[Deliverable]:
    names = edition.conclusion.contents.deliverables
    return [*(CATALOGUE[name] for name in names), _REVIEW, _REPORT_ZIP, _ALL_ZIP]


def deliverable(edition: Edition, name: str) -> Download:
    """Any but an archive."""
    missing = NotFound("The matter has no such deliverable. Some need a deal profile.")
    if name not in _names(edition):
        raise missing

    def make() -> bytes:
        if (data := _render(edition, [name])[0].get(name)) is None:
            raise missing
        return data

    return Download(name, edition.kept(name, make))


def archive(edition: Edition, name: str) -> Iterator[bytes]:
    """The room's own files are rendered at once, and each contract's as the zip is read."""
    is_all = name == _ALL_ZIP.name
    files, pages = _render(edition, _names(edition) if is_all else [REPORT], with_sources=True)
    if is_all:
        with suppress(NotFound):  # Nothing is marked to raise.
            paper = raised_paper(edition.permit, edition.masked)
            files[paper.name] = paper.data
    return zipped(_entries(edition, files, pages))


def _names(edition: Edition) -> list[str]:
    return [*edition.conclusion.contents.deliverables, REVIEW_JSON]


def _render(
    edition: Edition, names: Collection[str], with_sources: bool = False
) -> tuple[dict[str, bytes], list[SourcePage]]:
    review = edition.conclusion.packed_review()
    engagement = edition.permit.matter.memos.get(shapes.ENGAGEMENT)
    template = engagement.template if engagement else None
    order = RoomOrder(review, template, names, edition.redactor, with_sources)
    return edition.press.run(partial(rendering.room_files, order), len(review))


def _entries(
    edition: Edition, files: dict[str, bytes], pages: list[SourcePage]
) -> Iterator[tuple[str, bytes]]:
    for name in list(files):
        yield name, files.pop(name)
    left_out = []
    for page in pages:
        try:
            yield from _of_contract(edition, page)
        except (Damaged, NotFound, NotReady, Unavailable):
            left_out.append(page.document_id)
    if left_out:
        lead = "The pages of the documents with these ids could not all be made:"
        yield _LEFT_OUT, "\n".join([lead, *left_out, ""]).encode()


def _of_contract(edition: Edition, page: SourcePage) -> Iterator[tuple[str, bytes]]:
    matter, id, redactor = edition.permit.matter, page.document_id, edition.redactor
    if page.copy and not edition.masked:
        yield page.copy, matter.original(id)
    view = partial(rendering.text_view, page, matter.packed_document(id), redactor)
    yield page.text_view, edition.press.run(view)
    order = edition.conclusion.report_order(id)
    yield from edition.press.run(partial(rendering.contract_files, order, redactor)).items()
