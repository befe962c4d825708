"""What a finished draft gives. A viewer has only what could go to the other side."""

from pathlib import PurePosixPath

from veridict.drafting.records.authorities import CitationState
from veridict.drafting.records.common import Unresolved
from veridict.drafting.records.paper import Paper
from veridict.drafting.result import DraftResult
from veridict.jobs.drafting.exporting import DRAFT_NAME, NOTE_NAME
from veridict.reports.legal.pdf import as_pdf
from veridict.reports.legal.word import as_word
from veridict.results.cells import Record
from veridict.service.access.permits import Permit
from veridict.service.drafts import kept
from veridict.service.drafts.following import (
    DraftStatus,
    draft_status,
    no_such_draft,
    sees_confidences,
)
from veridict.service.drafts.kept import Docket, Part, T
from veridict.service.refusals import Conflict, Forbidden, NotFound, NotReady
from veridict.service.results.editions import Download
from veridict.store.firm.jobs import JobStatus


class DraftView(Record):
    paper: Paper | None
    """Null if a gate stopped the draft."""
    companions: tuple[Paper, ...]
    """Papers that are served or sent apart."""
    citations: tuple[CitationState, ...]
    unresolved: tuple[Unresolved, ...] | None
    """What is put to the lawyer, blockers first. Null for a viewer, as are the next two."""
    review_note: Paper | None
    result: DraftResult | None


def draft_view(permit: Permit, draft_id: str) -> DraftView:
    status, is_trusted = _finished(permit, draft_id), sees_confidences(permit)
    if not (is_trusted or status.document_type.is_outward):
        raise _confidential()
    finished = _part(permit, status, kept.FINISHED)
    papers, assembled = dict(finished.papers), finished.result.artifacts.dda
    paper, note = papers.pop(DRAFT_NAME, None), papers.pop(NOTE_NAME)
    return DraftView(
        paper=paper,
        companions=tuple(papers.values()),
        citations=assembled.citations if assembled else (),
        unresolved=finished.unresolved if is_trusted else None,
        review_note=note if is_trusted else None,
        result=finished.result if is_trusted else None,
    )


def draft_file(permit: Permit, draft_id: str, name: str, *, masked: bool = False) -> Download:
    """Masked if the caller or the operator says so."""
    status = _finished(permit, draft_id)
    if name not in status.files:
        if name in _part(permit, status, kept.HEADWAY).files:
            raise _confidential()
        raise NotFound("The draft has no such file. Its status lists those that it has.")
    if not (masked or permit.service.settings.mask_exports):
        return Download(name, _part(permit, status, kept.file_part(name)).data)
    file = PurePosixPath(name)
    paper = _part(permit, status, kept.MASKED_PAPERS)[file.stem]
    return Download(name, as_pdf(paper).data if file.suffix == ".pdf" else as_word(paper))


def _finished(permit: Permit, draft_id: str) -> DraftStatus:
    status = draft_status(permit, draft_id)
    if status.status in (JobStatus.QUEUED, JobStatus.IN_PROGRESS):
        raise NotReady("The draft has not finished.")
    if status.status in (JobStatus.FAILED, JobStatus.CANCELLED):
        raise Conflict(f"The draft's status is {status.status}. Ask for a new one.")
    return status


def _part(permit: Permit, status: DraftStatus, part: Part[T]) -> T:
    if (record := Docket(permit.matter, status.id).get(part)) is None:
        raise no_such_draft()
    return record


def _confidential() -> Forbidden:
    return Forbidden("This can hold the client's confidences, so it needs the role of reviewer.")
