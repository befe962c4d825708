"""The steps of each kind of task, in order. The last step of a task closes it.

A workflow that is recovered goes by these names and this order: add to them only at the end.
"""

from collections.abc import Callable
from functools import partial

from veridict.drafting.records.progress import Phase as DraftPhase
from veridict.jobs.analysing import DEFAULT_LIMITS, effort_of
from veridict.jobs.steps import Steps
from veridict.service.drafts.running import finish_draft, run_phase
from veridict.service.events.emitting import EventType
from veridict.service.results.concluding import conclude
from veridict.service.uploads.intake import take_in_uploads
from veridict.service.uploads.orders import why_nothing_was_read
from veridict.service.work import documents
from veridict.service.work.assignments import Assignment
from veridict.service.work.progress import Phase
from veridict.store.firm.job_changes import changing
from veridict.store.firm.jobs import JobStatus, Kind
from veridict.store.firm.tasks import Task, TaskKind

Step = Callable[[Assignment], None]

_LEFT_UNREVIEWED = "The analysis ended before this file was reviewed. Start another analysis."


def _take_in(work: Assignment) -> None:
    _tell_of_start(work)
    work.enter(Phase.INTAKE)
    room = take_in_uploads(work.service, work.matter)
    unheard = set(models.left()) if (models := work.models) else set()
    left = [item for item in room if not item.finished or item.document_id in unheard]
    # Largest first, so that the job does not end with one worker on a long file and the rest idle.
    left.sort(key=lambda item: -item.size)
    with changing(work.service.engine, work.job.id) as change:
        if change.close(work.task):
            change.enter(Phase.DECOMPOSITION)
            change.count(documents_total=len(left), effort_total=sum(map(effort_of, left)))
            change.add(
                Task(work.job.id, TaskKind.DOCUMENT, position, item.document_id, effort_of(item))
                for position, item in enumerate(left)
            )
            documents.conclude_if_last(change)


def _conclude(work: Assignment) -> None:
    if work.job.kind is Kind.REFRESH:
        _tell_of_start(work)
        work.enter(Phase.REPORTING)
        _account_for_unfinished(work)
    else:
        job = work.job
        work.tell(
            EventType.BATCH_COMPLETE, documents=job.documents_done, clauses=job.clauses_analyzed
        )
    conclude(work.service, work.matter, work.pool, lambda progress: work.check_wanted())


def _account_for_unfinished(work: Assignment) -> None:
    """What a cancelled or failed analysis left is listed as unread, and waits for the next."""
    for item in work.matter.all_work().values():
        if not item.finished:
            Steps(work.matter, work.pool, DEFAULT_LIMITS).give_up(
                item.document_id, _LEFT_UNREVIEWED
            )


def _complete(work: Assignment) -> None:
    refusal = None
    if work.job.kind is Kind.ANALYSIS:
        refusal = why_nothing_was_read(work.service, work.matter, work.job.id)
    work.end_job(JobStatus.FAILED if refusal else JobStatus.COMPLETE, refusal)


def _draft_phase(phase: DraftPhase, work: Assignment) -> None:
    _tell_of_start(work)
    work.enter(phase)
    run_phase(work.service, work.matter, work.job, phase)
    work.tell(EventType.DRAFT_PHASE_COMPLETE, phase.value, phase=phase.value)


def _finish_draft(work: Assignment) -> None:
    finish_draft(work.service, work.matter, work.job)
    work.end_job(JobStatus.COMPLETE)


def _tell_of_start(work: Assignment) -> None:
    work.tell(EventType.JOB_STARTED, kind=work.job.kind.value)


STEPS: dict[TaskKind, dict[str, Step]] = {
    TaskKind.TAKE_IN: {"take_in": _take_in},
    TaskKind.DOCUMENT: {
        "read": documents.read,
        "analyse": documents.analyse,
        "pass_on": documents.pass_on,
    },
    TaskKind.HEARING: {"hear": documents.hear, "finish": documents.finish_hearing},
    TaskKind.CONCLUDE: {"conclude": _conclude, "complete": _complete},
    TaskKind.DRAFT: {
        **{phase.value: partial(_draft_phase, phase) for phase in DraftPhase},
        "finish": _finish_draft,
    },
}
