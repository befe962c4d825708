"""What a server's worker processes render. Each task takes bytes and gives bytes, with no file."""

import pickle
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from veridict.deal.engagement import GivenFile
from veridict.jobs import contract_tasks
from veridict.jobs.contract_tasks import ReportOrder
from veridict.jobs.messages import STAGE_SECONDS, Beat, Heartbeat
from veridict.jobs.publishing import REVIEW_JSON
from veridict.jobs.report_orders import MarkupOrder
from veridict.masking.redaction import Redactor
from veridict.reports.contract import formats
from veridict.reports.contract.build import contract_report
from veridict.reports.contract.record.report import ContractReport
from veridict.reports.contract.record.supplied import Supplied
from veridict.reports.digest import Digest
from veridict.reports.html.text_view import TextView
from veridict.reports.overview import RoomReport, room_paper
from veridict.results.assemble import review_json
from veridict.results.review import Review
from veridict.results.risk import stored_at
from veridict.store import shapes

T = TypeVar("T")
PageFormat = Literal["html", "pdf"]

_SECONDS_A_FILE = 1.0


@dataclass(frozen=True, slots=True)
class SourcePage:
    """What the room's report links to for one contract."""

    document_id: str
    text_view: str
    copy: str | None
    view: bytes
    """A pickled `TextView`, which only the next worker needs to open."""


@dataclass(frozen=True, slots=True)
class RoomOrder:
    review: bytes
    template: GivenFile | None
    names: Collection[str]
    redactor: Redactor | None
    with_sources: bool = False


def room_files(order: RoomOrder, beat: Beat) -> tuple[dict[str, bytes], list[SourcePage]]:
    from veridict.reports.deliver import render_files

    review = _opened(order.review, beat)
    if order.redactor:
        review = order.redactor.record(review)
    files = {REVIEW_JSON: review_json(review)} if REVIEW_JSON in order.names else {}
    if len(files) == len(order.names):
        return files, []
    digest = Digest(review, with_copies=order.redactor is None, served=True)
    files |= render_files(digest, order.template, order.names)
    return files, [
        SourcePage(row.document_id, row.text_view, row.copy, pickle.dumps(TextView(row)))
        for row in (digest.rows if order.with_sources else ())
    ]


def text_view(page: SourcePage, document: bytes, redactor: Redactor | None, beat: Beat) -> bytes:
    view: TextView = pickle.loads(page.view)
    return view.render(_masked(shapes.DOCUMENT.unpack(document), redactor))


def contract_files(order: ReportOrder, redactor: Redactor | None, beat: Beat) -> dict[str, bytes]:
    """As a workspace has them."""
    report = _report(order, redactor, beat)
    return {
        stored_at(report.contract_id, "json"): formats.as_json(report),
        stored_at(report.contract_id, "html"): formats.as_html(report, alone=redactor is not None),
    }


def contract_json(order: ReportOrder, redactor: Redactor | None, beat: Beat) -> bytes:
    """At the detailed level."""
    return _report(order, redactor, beat).model_dump_json().encode()


def contract_page(
    report: ContractReport, supplied: Supplied | None, format: PageFormat, beat: Beat
) -> bytes:
    if format == "pdf":
        return formats.as_pdf(report, supplied).data
    return formats.as_html(report, supplied, alone=True)


def room_page(report: RoomReport, format: PageFormat, beat: Beat) -> bytes:
    from veridict.reports.html.paper import as_html
    from veridict.reports.pdf.paper import as_pdf

    return as_pdf(room_paper(report)).data if format == "pdf" else as_html(room_paper(report))


def markup(
    order: MarkupOrder, review: bytes, path: str, beat: Beat
) -> tuple[dict[str, bytes], list[str]]:
    """The files by kind, and the remarks."""
    from veridict.jobs.marking import changes, highlights
    from veridict.reports.markup.standing import standings

    standing = standings(_opened(review, beat))[path]
    remarks: list[str] = []
    return dict([*highlights(order, standing), *changes(order, standing, remarks)]), remarks


def _opened(packed: bytes, beat: Beat) -> Review:
    review = shapes.REVIEW.unpack(packed)
    beat(Heartbeat(STAGE_SECONDS + _SECONDS_A_FILE * len(review.documents)))
    return review


def _report(order: ReportOrder, redactor: Redactor | None, beat: Beat) -> ContractReport:
    dossier = contract_tasks.dossier_for(order, beat)
    # Before anything is quoted, since a quote may cut through a name or a number.
    shown = (dossier.file, dossier.document, dossier.outline, dossier.analyses)
    file, document, outline, analyses = _masked(shown, redactor)
    masked = replace(dossier, file=file, document=document, outline=outline, analyses=analyses)
    return contract_report(masked)


def _masked(record: T, redactor: Redactor | None) -> T:
    return redactor.record(record) if redactor else record
