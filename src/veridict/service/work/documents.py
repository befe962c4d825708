"""The steps of one document of an analysis. Each can be repeated."""

from dataclasses import replace

from veridict.jobs.analysing import DEFAULT_LIMITS
from veridict.jobs.steps import Steps
from veridict.results.assemble import Outcome
from veridict.results.documents import Status
from veridict.service.events.emitting import EventType, emit
from veridict.service.results.appraising import appraise
from veridict.service.work.assignments import Assignment
from veridict.service.work.progress import Phase
from veridict.store.firm.job_changes import JobChange, changing
from veridict.store.firm.tasks import Task, TaskKind
from veridict.store.records import Retry


def read(work: Assignment) -> None:
    Steps(work.matter, work.pool, DEFAULT_LIMITS).read(work.task.document_id)


def analyse(work: Assignment) -> None:
    Steps(work.matter, work.pool, DEFAULT_LIMITS).analyse(work.task.document_id)


def hear(work: Assignment) -> None:
    if models := work.models:
        models.hear_one(work.task.document_id)


def pass_on(work: Assignment) -> None:
    """A hearing mostly waits, so it is a task of its own, which holds up no process."""
    clauses = _clause_ids(work)
    if clauses:
        document_id = work.task.document_id
        work.tell(EventType.DECOMPOSITION_COMPLETE, document_id=document_id, clauses=len(clauses))
        _tell_of_each(work, EventType.CLAUSE_READY, clauses)
    if not (clauses and work.models):
        _finish(work, clauses, decomposed=len(clauses))
        return
    with changing(work.service.engine, work.job.id) as change:
        if change.close(work.task):
            change.enter(Phase.VOTING)
            change.count(clauses_decomposed=len(clauses))
            change.add([replace(work.task, kind=TaskKind.HEARING, turn=0, deaths=0)])


def finish_hearing(work: Assignment) -> None:
    _finish(work, _clause_ids(work), decomposed=0)


def set_aside(work: Assignment) -> None:
    """It is not tried again with the matter's next analysis, which it would only stop as well."""
    reason = (
        f"The worker stopped {work.task.deaths} times while it worked on this file, so the file "
        "was set aside. Review it by hand, or upload a newly saved copy."
    )
    outcome = Outcome(Status.UNREADABLE, reason)
    work.matter.save_refusal(work.task.document_id, outcome, Retry.ON_ANOTHER_MACHINE)
    _finish(work, [], decomposed=0)


def conclude_if_last(change: JobChange) -> None:
    if not change.has_tasks():
        change.mark_reviewed()
        change.enter(Phase.REPORTING)
        change.add([Task(change.job_id, TaskKind.CONCLUDE)])


def _finish(work: Assignment, clauses: list[str], decomposed: int) -> None:
    document_id = work.task.document_id
    appraise(work.service, work.matter, work.pool, document_id)
    work.check_wanted()
    _tell_of_each(work, EventType.CLAUSE_ANALYZED, clauses)
    status = work.matter.outcome(document_id).status
    work.tell(EventType.DOCUMENT_COMPLETE, document_id=document_id, status=status.value)
    with changing(work.service.engine, work.job.id) as change:
        if change.close(work.task):
            change.enter(Phase.VOTING)
            change.count(
                documents_done=1,
                effort_done=work.task.effort,
                clauses_decomposed=decomposed,
                clauses_analyzed=len(clauses),
            )
            conclude_if_last(change)


def _clause_ids(work: Assignment) -> list[str]:
    """As a report gives them. None unless the document is a contract."""
    document_id = work.task.document_id
    if work.matter.outcome(document_id).status is not Status.REVIEWED:
        return []
    return [f"{document_id}_{each.index + 1}" for each in work.matter.outline(document_id).clauses]


def _tell_of_each(work: Assignment, type: EventType, clauses: list[str]) -> None:
    task = work.task
    emit(
        work.service,
        work.matter.id,
        type,
        task.job_id,
        clause_ids=clauses,
        document_id=task.document_id,
    )
