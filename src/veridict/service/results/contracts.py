"""The report on one contract, and its clauses."""

from functools import partial

from veridict.jobs import rendering
from veridict.jobs.contract_names import stem_of
from veridict.jobs.rendering import PageFormat
from veridict.reports.contract.record.clause import ClauseEntry
from veridict.reports.contract.record.report import ContractReport, Detail
from veridict.reports.contract.record.supplied import Supplied
from veridict.service.refusals import NotFound
from veridict.service.results.editions import Download, Edition
from veridict.service.results.records import report_name


def contract_report(edition: Edition, document_id: str, level: Detail) -> ContractReport:
    edition.conclusion.contract(document_id)

    def make() -> bytes:
        order = edition.conclusion.report_order(document_id)
        return edition.press.run(partial(rendering.contract_json, order, edition.redactor))

    report = ContractReport.model_validate_json(edition.kept(report_name(document_id), make))
    return report.executive() if level is Detail.EXECUTIVE else report


def contract_page(
    edition: Edition,
    document_id: str,
    level: Detail,
    format: PageFormat,
    supplied: Supplied | None = None,
) -> Download:
    path = edition.shown(edition.conclusion.contract(document_id)).path

    def make() -> bytes:
        report = contract_report(edition, document_id, level)
        return edition.press.run(partial(rendering.contract_page, report, supplied, format))

    data = edition.kept(f"{document_id} {level} {format} {supplied}", make)
    return Download(f"{stem_of(path)} - {level}.{format}", data)


def document_of(clause_id: str) -> str:
    return clause_id.rpartition("_")[0]


def clause_analysis(edition: Edition, document_id: str, clause_id: str) -> ClauseEntry:
    if document_of(clause_id) == document_id and document_id in edition.conclusion.contracts:
        for entry in contract_report(edition, document_id, Detail.DETAILED).clauses or ():
            if entry.clause_analysis.clause_id == clause_id:
                return entry
    raise NotFound("There is no such clause. The detailed report gives each clause's id.")
