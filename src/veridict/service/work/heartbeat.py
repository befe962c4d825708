"""Showing that this worker lives, and noticing that another does not."""

import math

import structlog

from veridict.service.context import Service
from veridict.service.work.scratch import clear_abandoned
from veridict.store.firm.workers import Pulse, Workers

_LONGEST_BEAT = 1.0
_BEATS_A_TIMEOUT = 5

_log = structlog.get_logger(__name__)


class Heartbeat:
    """Silence is counted in our own beats that reached the database, not by any clock.

    So nobody is taken for dead because the database was down, or a laptop asleep.
    """

    def __init__(self, service: Service, worker_id: str, processes: int) -> None:
        timeout = service.settings.worker_timeout
        self.seconds = min(_LONGEST_BEAT, timeout / _BEATS_A_TIMEOUT)
        self.living: list[Pulse] = []
        self._allowed = math.ceil(timeout / self.seconds)
        self._workers = Workers(service.engine)
        self._id, self._processes = worker_id, processes
        self._silences: dict[Pulse, int] = {}

    def beat(self) -> None:
        before, self._silences = self._silences, {}
        self._workers.beat(self._id, self._processes)
        silences = {pulse: before.get(pulse, -1) + 1 for pulse in self._workers.pulses()}
        gone = clear_abandoned()
        living = []
        for pulse, silence in silences.items():
            if pulse.id not in gone and silence < self._allowed:
                living.append(pulse)
            elif self._workers.remove(pulse.id, pulse.beats):
                _log.warning("worker_lost", worker_id=pulse.id)
        self._silences, self.living = silences, living
