"""The steps of one document's review. Each can be repeated: it does nothing once it has saved."""

from dataclasses import dataclass
from functools import partial

from veridict.documents.errors import ReadError
from veridict.documents.limits import Limits
from veridict.jobs import tasks
from veridict.jobs.pool import Pool
from veridict.jobs.process import TaskFailed
from veridict.jobs.refusals import status_of
from veridict.jobs.retries import describe_failure, run_skipping_bad_pages
from veridict.results.assemble import Outcome
from veridict.results.documents import Status
from veridict.store.matter import Matter
from veridict.store.records import Retry, Stage


@dataclass(frozen=True, slots=True)
class Steps:
    matter: Matter
    pool: Pool
    limits: Limits

    def read(self, document_id: str) -> None:
        work = self.matter.work(document_id)
        if work.stage is not Stage.WAITING:
            return
        # The outcome is shared by every name that these bytes have or will have, so the reader
        # is told the suffix alone.
        source = tasks.Source(self.matter.original(document_id), f"file{work.suffix}", self.limits)
        try:
            text, skipped = run_skipping_bad_pages(self.pool, tasks.read_text, source)
        except TaskFailed as failure:
            self.give_up(document_id, describe_failure("Reading", failure))
            return
        if isinstance(text, ReadError):
            retry = Retry.NEXT_RUN if text.transient or skipped else Retry.ON_ANOTHER_MACHINE
            self.matter.save_refusal(document_id, Outcome(status_of(text), str(text)), retry)
        elif skipped:
            self.matter.save_text(document_id, text.packed, Retry.NEXT_RUN)
        else:
            retry = Retry.NEVER if text.whole else Retry.ON_ANOTHER_MACHINE
            self.matter.save_text(document_id, text.packed, retry)

    def analyse(self, document_id: str) -> None:
        work = self.matter.work(document_id)
        if work.stage is not Stage.READ:
            return
        packed = self.matter.packed_document(document_id)
        try:
            result = self.pool.run(partial(tasks.analyse_text, packed))
        except TaskFailed as failure:
            self.give_up(document_id, describe_failure("Analysing", failure))
            return
        self.matter.save_analysis(
            document_id,
            result.outcome,
            work.retry,
            result.findings,
            result.packed_outline,
            result.packed_clauses,
            result.packed_particulars,
        )

    def give_up(self, document_id: str, reason: str) -> None:
        self.matter.save_refusal(document_id, Outcome(Status.UNREADABLE, reason), Retry.NEXT_RUN)
