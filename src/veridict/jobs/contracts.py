"""Each contract's own report, and its place among the room's forms.

Each task has one contract, so one that breaks a report costs only that report.
"""

import os
from collections import defaultdict
from collections.abc import Container, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from veridict.analysis.agents.comparison import Library, Prevalence, Profile, find_forms
from veridict.jobs import contract_tasks
from veridict.jobs.contract_tasks import PackedCase, ReportOrder
from veridict.jobs.pool import Pool
from veridict.jobs.process import R, Task, TaskFailed, TaskRaised
from veridict.jobs.progress import Listener, Phase, counter
from veridict.jobs.threads import each_in_threads
from veridict.llm.ledger import Call
from veridict.reports.departures import forms_by_document
from veridict.results.documents import ReviewedFile, Status
from veridict.results.review import Review
from veridict.results.risk import CONTRACTS
from veridict.store.matter import Matter
from veridict.store.report_shapes import PROFILES

_TOO_FEW_FOR_WORKERS = 10
"""So few reports take less time than a worker needs to load the code for them."""


class ContractReports:
    def __init__(self, matter: Matter, pool: Pool, library: Library, calls: Iterable[Call]) -> None:
        self._matter = matter
        self._pool = pool
        self._run = pool.run if len(matter.contracts()) > _TOO_FEW_FOR_WORKERS else _run_here
        self._library = library
        stamps = matter.hearings.stamps()
        self._compared = {id for id in stamps if stamps[id].origin.library == library.digest}
        self._calls: defaultdict[str, list[Call]] = defaultdict(list)
        for call in calls:
            self._calls[call.subject.document_id].append(call)

    def write(self, review: Review, folder: Path, listener: Listener) -> Review:
        """The review, with each contract's `risk` and `form`."""
        files = {
            file.document_id: file
            for file in review.documents
            if file.status is Status.REVIEWED and file.document_id
        }
        # One thread more than workers, so that a worker has its next task ready.
        threads, stop = self._pool.size + 1, self._pool.close
        found = each_in_threads(self._profile, files, threads, stop)
        profiles = {id: profile for id, profile in zip(files, found, strict=True) if profile}
        self._matter.memos.put(PROFILES, tuple(profiles.values()))
        forms = forms_by_document(
            find_forms(profiles, lambda id: self._case(id).unpack()),
            {id: file.path for id, file in files.items()},
            self._matter,
        )
        prevalence = Prevalence(self._library, profiles.values())

        def report(id: str) -> ReviewedFile:
            file = files[id].model_copy(update={"form": forms.get(id)})
            return self._report(id, file, prevalence, review.max_error, folder)

        show = counter(listener, Phase.WRITING, len(files))
        rated = {file.path: file for file in each_in_threads(report, files, threads, stop, show)}
        _remove_others(folder, {file.document_id for file in rated.values() if file.risk})
        documents = tuple(rated.get(file.path, file) for file in review.documents)
        return review.model_copy(update={"documents": documents})

    def _profile(self, id: str) -> Profile | None:
        with suppress(TaskFailed):
            return self._run(partial(contract_tasks.profile, self._case(id), self._library))
        return None

    def _report(
        self, id: str, file: ReviewedFile, prevalence: Prevalence, max_error: float, folder: Path
    ) -> ReviewedFile:
        order = ReportOrder(
            file=file,
            case=self._case(id),
            clauses=self._matter.packed_clauses(id),
            library=None if id in self._compared else self._library,
            prevalence=prevalence,
            calls=self._calls.get(id, ()),
            max_error=max_error,
            analysed_at=self._matter.analysed_at(id),
            folder=folder.absolute(),
        )
        try:
            risk = self._run(partial(contract_tasks.write_report, order))
        except TaskFailed:
            return file
        if isinstance(risk, OSError):
            raise risk
        return file.model_copy(update={"risk": risk})

    def _case(self, id: str) -> PackedCase:
        return PackedCase(self._matter.packed_contract(id), self._matter.findings(id))


def _remove_others(folder: Path, written: Container[str | None]) -> None:
    """The folder starts with the last run's reports, of contracts that may since have left."""
    for path in (folder / CONTRACTS).glob("*"):
        if path.stem not in written:
            path.unlink()


def _run_here(task: Task[R]) -> R:
    try:
        return task(lambda heartbeat: None)
    except Exception as error:
        if os.environ.get("VERIDICT_DEBUG"):
            raise
        raise TaskRaised(type(error).__name__) from None
