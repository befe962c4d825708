"""How well the calls and the votes went, against the thresholds in metrics.toml."""

import statistics
import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self

from veridict.llm.asking import Rejection, Subject
from veridict.llm.ledger import Call, Failure, Progress
from veridict.voting.tally import Tally

_NEVER_PARSED = (Rejection.REFUSED, Rejection.CUT_SHORT, Rejection.TOO_LONG, Progress.ARRIVED)
_NOT_THE_SERVICE = (Failure.RENEGOTIATED, Failure.INTERRUPTED)


@dataclass(frozen=True, slots=True)
class Decision:
    """How one vote among models ended."""

    subject: Subject
    decided: bool
    votes: int
    divergent: bool
    confidence: float | None = None
    """The chance that the answer is right. None until the models have been measured."""

    @classmethod
    def of(
        cls, subject: Subject, tally: Tally[Any], decided: bool, confidence: float | None = None
    ) -> Self:
        return cls(subject, decided, len(tally.ballots), len(tally.standings()) > 1, confidence)


@dataclass(frozen=True, slots=True)
class Metric:
    key: str
    label: str
    unit: str
    """One of "share", "seconds", "usd" and "number"."""
    value: float | None
    """None where there is nothing to measure."""
    sample: int
    target: float
    alert_below: float | None = None
    alert_above: float | None = None

    @property
    def alert(self) -> str | None:
        """A sentence, if the value is past its threshold."""
        for side, sign, limit in (("below", -1, self.alert_below), ("above", 1, self.alert_above)):
            if self.value is not None and limit is not None and sign * (self.value - limit) > 0:
                return (
                    f"{self.label}: {self.written(self.value)} in a sample of {self.sample:,}, "
                    f"{side} {self.written(limit)}."
                )
        return None

    def written(self, value: float) -> str:
        forms = {"share": "{:.1%}", "seconds": "{:.1f} s", "usd": "${:.4f}", "number": "{:.2f}"}
        return forms[self.unit].format(value)


def call_metrics(calls: Iterable[Call]) -> tuple[Metric, ...]:
    """A task is one draw, however many requests it took."""
    requests = [call for call in calls if call.outcome not in _NOT_THE_SERVICE]
    replies = [call for call in requests if not isinstance(call.outcome, Failure)]
    parsed = [call for call in replies if call.outcome not in _NEVER_PARSED]
    tasks = {call.key or (call.subject, call.model, call.vote_index): call for call in requests}
    return (
        _mean("task_success", [call.outcome is Progress.ACCEPTED for call in tasks.values()]),
        _mean("json_parsed", [call.outcome is not Rejection.NOT_JSON for call in parsed]),
        _mean("seconds_per_reply", [call.seconds for call in replies]),
        _mean("api_errors", [isinstance(call.outcome, Failure) for call in requests]),
        _mean("cost_per_reply", [call.cost for call in replies]),
    )


def vote_metrics(decisions: Sequence[Decision], calls: Iterable[Call]) -> tuple[Metric, ...]:
    rejected = Counter(call.subject for call in calls if isinstance(call.outcome, Rejection))
    divergent = [float(decision.divergent) for decision in decisions]
    try:
        correlation = statistics.correlation([rejected[d.subject] for d in decisions], divergent)
    except statistics.StatisticsError:
        correlation = None
    return (
        _mean("convergence", [decision.decided for decision in decisions]),
        _mean("votes_per_decision", [decision.votes for decision in decisions]),
        _mean("confidence", [decision.confidence for decision in decisions if decision.decided]),
        _mean("divergence", divergent),
        metric("rejection_correlation", correlation, len(decisions)),
    )


def _mean(key: str, values: Sequence[float | None]) -> Metric:
    known = [value for value in values if value is not None]
    return metric(key, statistics.fmean(known) if known else None, len(known))


def metric(key: str, value: float | None, sample: int) -> Metric:
    return Metric(key=key, value=value, sample=sample, **_thresholds()[key])


@cache
def _thresholds() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("metrics.toml").read_text("utf-8"))
