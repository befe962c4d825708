"""How well the last hour's reviewing went, across all matters, by the measures of a report."""

import threading
import time
from dataclasses import dataclass
from datetime import timedelta

from veridict.llm.asking import Rejection
from veridict.llm.ledger import Call
from veridict.llm.metrics import Decision, Metric, call_metrics, metric, vote_metrics
from veridict.service.context import Service
from veridict.store.firm.activity import Activity, HeardDocument
from veridict.store.firm.moments import now

_WINDOW = timedelta(hours=1)
_MAX_CALLS = 5000
_MAX_DOCUMENTS = 25
_FRESH_SECONDS = 10


@dataclass(frozen=True, slots=True)
class _Votes:
    decisions: tuple[Decision, ...] = ()
    rejected: tuple[Call, ...] = ()


class Quality:
    """Read from the database, so every process gives the same and a restart loses nothing."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._votes: dict[HeardDocument, _Votes] = {}
        self._metrics: tuple[Metric, ...] = ()
        self._stale_at = 0.0
        self._lock = threading.Lock()

    def metrics(self) -> tuple[Metric, ...]:
        with self._lock:
            if time.monotonic() >= self._stale_at:
                self._metrics = self._measure()
                self._stale_at = time.monotonic() + _FRESH_SECONDS
            return self._metrics

    def _measure(self) -> tuple[Metric, ...]:
        activity = Activity(self._service.engine, now() - _WINDOW)
        self._votes = {
            heard: self._votes.get(heard) or self._read(heard)
            for heard in activity.heard(_MAX_DOCUMENTS)
        }
        decisions = [each for votes in self._votes.values() for each in votes.decisions]
        rejected = [each for votes in self._votes.values() for each in votes.rejected]
        return (
            *call_metrics(activity.calls(_MAX_CALLS)),
            metric("cell_confidence", *activity.cell_confidence()),
            *vote_metrics(decisions, rejected),
        )

    def _read(self, document: HeardDocument) -> _Votes:
        matter = self._service.store.matter(document.matter_id)
        if not (matter and (heard := matter.hearings.heard(document.document_id))):
            return _Votes()
        calls = matter.ledger.calls(document.document_id)
        return _Votes(heard.decisions, tuple(c for c in calls if isinstance(c.outcome, Rejection)))
