"""Reports and clauses: of an analysis, or of any contract of a matter."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel

from veridict.reports.contract.record.clause import ClauseEntry
from veridict.reports.contract.record.report import ContractReport, Detail
from veridict.server.downloads import Masked, file_response, gives, patiently
from veridict.server.guards import Viewing, ViewingAnalysis
from veridict.service.results.analyses import finished_analysis
from veridict.service.results.contracts import clause_analysis, contract_page, contract_report
from veridict.service.results.editions import Edition
from veridict.service.results.shown import AnalysisReport, RoomReport

router = APIRouter(tags=["reports"])

Format = Literal["json", "html", "pdf"]
_PAGES = gives(".html", ".pdf")
_DOCUMENT = "/matters/{matter_id}/documents/{document_id}"


class ReportOfAnalysis(BaseModel):
    report: AnalysisReport | RoomReport


class ReportOfContract(BaseModel):
    report: ContractReport


@router.get("/analysis/{analysis_id}/report", response_model=ReportOfAnalysis, responses=_PAGES)
async def get_analysis_report(
    allowed: ViewingAnalysis,
    format: Format = "json",
    detail_level: Detail = Detail.EXECUTIVE,
    masked: Masked = False,
) -> Response:
    """The report on the contract that was uploaded or, for a room or a zip, on all its files."""

    def answer() -> Response:
        analysis = finished_analysis(allowed, masked)
        if format == "json":
            return _json(ReportOfAnalysis(report=analysis.report(detail_level)))
        return file_response(analysis.page(detail_level, format))

    return await patiently(answer)


@router.get("/analysis/{analysis_id}/clauses/{clause_id}")
async def get_analysis_clause(
    allowed: ViewingAnalysis, clause_id: str, masked: Masked = False
) -> ClauseEntry:
    """One clause, with the output of every agent that ran on it."""
    return await patiently(lambda: finished_analysis(allowed, masked).clause(clause_id))


@router.get(f"{_DOCUMENT}/report", response_model=ReportOfContract, responses=_PAGES)
async def get_contract_report(
    permit: Viewing,
    document_id: str,
    format: Format = "json",
    detail_level: Detail = Detail.EXECUTIVE,
    masked: Masked = False,
) -> Response:
    """The report on any contract of the matter."""

    def answer() -> Response:
        edition = Edition.fresh(permit, masked)
        if format == "json":
            report = contract_report(edition, document_id, detail_level)
            return _json(ReportOfContract(report=report))
        return file_response(contract_page(edition, document_id, detail_level, format))

    return await patiently(answer)


@router.get(f"{_DOCUMENT}/clauses/{{clause_id}}")
async def get_contract_clause(
    permit: Viewing, document_id: str, clause_id: str, masked: Masked = False
) -> ClauseEntry:
    """One clause of any contract of the matter."""
    return await patiently(
        lambda: clause_analysis(Edition.fresh(permit, masked), document_id, clause_id)
    )


def _json(body: BaseModel) -> Response:
    """Left to FastAPI, a long report would be written out on the event loop."""
    return Response(body.model_dump_json(), media_type="application/json")
