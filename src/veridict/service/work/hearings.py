"""A worker's lines to the language models: one for each analysis that it has a part in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Lock

from veridict.jobs.hearing import ModelStage
from veridict.llm.ledger import Call, Ledger, Recorded
from veridict.service.context import Service
from veridict.service.uploads.orders import order_of
from veridict.service.work.patience import patiently
from veridict.service.work.setup import setup_of
from veridict.store.firm.jobs import Job, Jobs
from veridict.store.matter import Matter


@dataclass(frozen=True, slots=True)
class _PatientLedger:
    """A reply that has been paid for waits until the database will take it."""

    ledger: Ledger
    pause: Callable[[float], None]

    def save(self, call: Call, reply: str | None = None) -> None:
        patiently(partial(self.ledger.save, call, reply), self.pause)

    def find(self, key: str, document_id: str) -> Recorded | None:
        return self.ledger.find(key, document_id)

    def calls(self) -> list[Call]:
        return self.ledger.calls()


class Hearings:
    def __init__(self, service: Service, pause: Callable[[float], None]) -> None:
        self._pause = pause
        self._service = service
        self._stages: dict[str, ModelStage] = {}
        self._opening = Lock()

    def stage(self, matter: Matter, job: Job) -> ModelStage | None:
        """None if no model is to be asked. The budget is the job's, whichever worker spends it."""
        setup = setup_of(self._service)
        if not setup.settings.models:
            return None
        with self._opening:
            if (stage := self._stages.get(job.id)) is None:
                settings = order_of(matter, job.id).applied_to(setup.settings)
                ledger = _PatientLedger(matter.ledger, self._pause)
                spent = partial(matter.ledger.spent_since, job.started_at or job.created_at)
                library = setup.libraries.loaded
                stage = ModelStage(matter, settings, library, setup.max_error, ledger, spent)
                self._stages[job.id] = stage
        return stage if stage.seated else None

    def close_ended(self) -> None:
        """This is what stops a cancelled job from sending more."""
        for job_id in list(self._stages):
            job = Jobs(self._service.engine).get(job_id)
            if job is None or job.status.ended:
                self._stages.pop(job_id).close()

    def close(self) -> None:
        for stage in list(self._stages.values()):
            stage.close()
