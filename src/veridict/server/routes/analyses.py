"""Asking for an analysis of one contract or of a whole matter, and following it."""

from datetime import datetime, timedelta
from typing import Annotated, Self

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from veridict.errors import InputError
from veridict.server.analysis_fields import AnalysisFields, ContractFields, IdempotencyKey
from veridict.server.guards import (
    Caller,
    Reviewing,
    ReviewingAnalysis,
    TheService,
    Viewing,
    ViewingAnalysis,
)
from veridict.server.multipart.forms import Form, TheForm, form_body
from veridict.server.paging import Page, Paging
from veridict.service.access.auditing import note
from veridict.service.access.permits import JobPermit
from veridict.service.access.principals import Principal
from veridict.service.context import Service
from veridict.service.results.analyses import summary_of
from veridict.service.results.shown import AnalysisReport, RoomReport
from veridict.service.uploads import following, removing
from veridict.service.uploads.contracts import submit_contract
from veridict.service.uploads.orders import order_of
from veridict.service.uploads.receiving import request_analysis
from veridict.service.work.progress import progress_of
from veridict.store.firm.jobs import Job, JobStatus, Priority
from veridict.store.firm.moments import now

router = APIRouter(tags=["analyses"])

_LEFT_OUT_IF_NULL = Field(exclude_if=lambda value: value is None)


class Accepted(BaseModel):
    contract_id: str | None = Field(description="The file's SHA-256. Null for a whole matter.")
    analysis_id: str
    matter_id: str
    status: JobStatus
    estimated_completion: datetime
    polling_url: str

    @classmethod
    def of(cls, request: Request, analysis: JobPermit, contract_id: str | None = None) -> Self:
        job = analysis.job
        note(contract_id=job.id)
        left = timedelta(seconds=progress_of(analysis.permit.service, job).seconds_left)
        return cls(
            contract_id=contract_id,
            analysis_id=job.id,
            matter_id=job.matter_id,
            status=job.status,
            estimated_completion=(job.finished_at or now() + left).replace(microsecond=0),
            polling_url=_url(request, job, "status"),
        )


class Progress(BaseModel):
    clauses_decomposed: int
    clauses_analyzed: int
    overall_progress_percent: int
    documents_done: int
    documents_total: int = Field(description="Those that no earlier analysis had finished.")


class AnalysisStatus(BaseModel):
    analysis_id: str
    contract_id: str | None
    matter_id: str
    status: JobStatus
    priority: Priority
    progress: Progress
    current_phase: str = Field(
        description="While it runs: intake, decomposition, voting or reporting. Else the status."
    )
    estimated_remaining_seconds: int
    timestamp_created: datetime
    timestamp_completed: Annotated[datetime | None, _LEFT_OUT_IF_NULL] = None
    report_url: Annotated[str | None, _LEFT_OUT_IF_NULL] = None
    error_message: Annotated[str | None, _LEFT_OUT_IF_NULL] = None

    @classmethod
    def of(cls, request: Request, analysis: JobPermit) -> Self:
        job, progress = analysis.job, progress_of(analysis.permit.service, analysis.job)
        return cls(
            analysis_id=job.id,
            contract_id=order_of(analysis.permit.matter, job.id).contract_id,
            matter_id=job.matter_id,
            status=job.status,
            priority=job.priority,
            progress=Progress(
                clauses_decomposed=progress.clauses_decomposed,
                clauses_analyzed=progress.clauses_analyzed,
                overall_progress_percent=progress.percent,
                documents_done=progress.documents_done,
                documents_total=progress.documents_total,
            ),
            current_phase=progress.phase,
            estimated_remaining_seconds=progress.seconds_left,
            timestamp_created=job.created_at,
            timestamp_completed=job.finished_at,
            report_url=_url(request, job, "report") if job.status is JobStatus.COMPLETE else None,
            error_message=progress.error,
        )


class StatusWithSummary(AnalysisStatus):
    summary: Annotated[AnalysisReport | RoomReport | None, _LEFT_OUT_IF_NULL] = None
    notices: list[str] = Field(default=[], description="What of an upload was not reviewed.")


@router.post("/contracts/analyze", openapi_extra=form_body(ContractFields, "file"))
async def analyze_contract(
    request: Request,
    service: TheService,
    caller: Caller,
    form: TheForm,
    idempotency_key: IdempotencyKey = None,
) -> Accepted:
    """Upload one contract, and queue its analysis."""
    # FastAPI checks a plain function's answer in a second thread, behind all of a burst's uploads.
    return await run_in_threadpool(_accept, request, service, caller, form, idempotency_key)


def _accept(
    request: Request, service: Service, caller: Principal, form: Form, idempotency_key: str | None
) -> Accepted:
    fields, files = form.parsed(ContractFields), form.files_but(ContractFields)
    if not files:
        raise InputError("file: send the contract in this field of a multipart/form-data body.")
    if len(files) > 1:
        raise InputError("file: send one contract. Several go to /matters/{matter_id}/uploads.")
    wishes = fields.wishes(fields.stated())
    analysis = submit_contract(service, caller, files[0], wishes, fields.matter_id, idempotency_key)
    return Accepted.of(request, analysis, files[0].digest)


@router.post("/matters/{matter_id}/analyses")
def analyze_matter(
    request: Request,
    permit: Reviewing,
    fields: AnalysisFields | None = None,
    idempotency_key: IdempotencyKey = None,
) -> Accepted:
    """Queue an analysis of the matter's files. It does only the work that is new."""
    wishes = (fields or AnalysisFields()).wishes()
    job = request_analysis(permit, wishes, idempotency_key=idempotency_key)
    return Accepted.of(request, JobPermit(permit, job))


@router.get("/matters/{matter_id}/analyses")
def list_analyses(request: Request, permit: Viewing, window: Paging) -> Page[AnalysisStatus]:
    """The matter's analyses, newest first."""
    jobs, total = following.list_analyses(permit, window.offset, window.limit)
    return window.page((AnalysisStatus.of(request, JobPermit(permit, job)) for job in jobs), total)


@router.get("/analysis/{analysis_id}/status")
def analysis_status(request: Request, analysis: ViewingAnalysis) -> StatusWithSummary:
    """How far the analysis is and, once it is complete, its executive summary."""
    status = StatusWithSummary.of(request, following.only_analysis(analysis))
    if status.status is JobStatus.COMPLETE:
        status.summary, status.notices = summary_of(analysis), following.notices_of(analysis)
    return status


@router.post("/analysis/{analysis_id}/cancel")
def cancel_analysis(request: Request, analysis: ReviewingAnalysis) -> AnalysisStatus:
    """Stop the analysis. What it finished is kept for the next."""
    return AnalysisStatus.of(request, following.cancel_analysis(following.only_analysis(analysis)))


@router.delete("/analysis/{analysis_id}", status_code=204)
def delete_analysis(analysis: ReviewingAnalysis) -> None:
    """Delete a contract and its analysis, and its matter too if that holds nothing else."""
    removing.delete_analysis(following.only_analysis(analysis))


def _url(request: Request, job: Job, leaf: str) -> str:
    return f"{request.scope.get('root_path', '')}/api/v1/analysis/{job.id}/{leaf}"
