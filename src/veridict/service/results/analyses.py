"""The report of an analysis: on its contract, or on all its files if it has no single one.

It shows the matter as it stands, with any decisions made since the analysis ended.
"""

from dataclasses import asdict, dataclass
from functools import partial

from veridict.jobs import rendering
from veridict.jobs.rendering import PageFormat
from veridict.reports.contract.record.clause import ClauseEntry
from veridict.reports.contract.record.report import Detail, Metadata
from veridict.reports.contract.record.supplied import Supplied
from veridict.reports.overview import Listed, room_report
from veridict.service.access.permits import JobPermit
from veridict.service.refusals import Conflict, NotFound, NotReady, Unavailable
from veridict.service.results.contracts import (
    clause_analysis,
    contract_page,
    contract_report,
    document_of,
)
from veridict.service.results.current import RETRY_SECONDS, conclusion_of
from veridict.service.results.editions import Download, Edition
from veridict.service.results.shown import AnalysisReport, RoomReport
from veridict.service.uploads.following import only_analysis
from veridict.service.uploads.orders import Order, Stated, files_ordered, order_of
from veridict.store.firm.jobs import JobStatus


@dataclass(frozen=True, slots=True)
class Analysis:
    edition: Edition
    order: Order
    files: list[Listed]

    def report(self, level: Detail) -> AnalysisReport | RoomReport:
        if (id := self._contract) is None:
            return self._of_room(level)
        report = contract_report(self.edition, id, level)
        supplied = self._supplied(report.contract_metadata)
        return AnalysisReport(**dict(report), metadata_supplied=supplied)

    def page(self, level: Detail, format: PageFormat) -> Download:
        edition = self.edition
        if id := self._contract:
            read = contract_report(edition, id, Detail.EXECUTIVE).contract_metadata
            return contract_page(edition, id, level, format, self._supplied(read))

        def make() -> bytes:
            return edition.press.run(partial(rendering.room_page, self._of_room(level), format))

        data = edition.kept(f"room {self.order.upload_id} {level} {format}", make)
        return Download(f"Contracts by risk - {level}.{format}", data)

    def clause(self, clause_id: str) -> ClauseEntry:
        id = document_of(clause_id)
        ours = any(file.document_id == id for file in self.files)
        return clause_analysis(self.edition, id if ours else "", clause_id)

    @property
    def _contract(self) -> str | None:
        alone = self.order.upload_id and len(self.files) == 1
        id = self.files[0].document_id if alone else None
        return id if id in self.edition.conclusion.contracts else None

    def _of_room(self, level: Detail) -> RoomReport:
        as_of = self.edition.conclusion.contents.as_of
        return self.edition.shown(room_report(self.files, level, as_of))

    def _supplied(self, read: Metadata) -> Supplied | None:
        if self.order.stated == Stated():
            return None
        return self.edition.shown(Supplied(**asdict(self.order.stated))).against(read)


def finished_analysis(allowed: JobPermit, masked: bool = False) -> Analysis:
    job = only_analysis(allowed).job
    if not job.status.ended:
        raise NotReady("The analysis has not finished.", retry_after=RETRY_SECONDS)
    if job.status is not JobStatus.COMPLETE:
        raise Conflict(f"The analysis has no report: its status is {job.status}.")
    return _scoped(allowed, Edition.fresh(allowed.permit, masked))


def summary_of(allowed: JobPermit) -> AnalysisReport | RoomReport | None:
    """The executive report of a complete analysis, without waiting for a refresh."""
    permit = allowed.permit
    if (conclusion := conclusion_of(permit.service, permit.matter)) is None:
        return None
    edition = Edition(permit, conclusion, permit.service.settings.mask_exports)
    try:
        return _scoped(allowed, edition).report(Detail.EXECUTIVE)
    except (NotFound, NotReady, Unavailable):
        return None


def _scoped(allowed: JobPermit, edition: Edition) -> Analysis:
    permit, files = allowed.permit, edition.conclusion.contents.files
    order = order_of(permit.matter, allowed.job.id)
    if order.upload_id is None:
        return Analysis(edition, order, list(files))
    paths = {file.path for file in files_ordered(permit.service, permit.matter, order)}
    if not (ours := [file for file in files if file.path in paths]):
        raise NotFound("The file that was analysed has since been removed or replaced.")
    return Analysis(edition, order, ours)
