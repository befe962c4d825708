"""Precision, recall and settled error of a review, against labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel

from veridict.analysis.findings import State
from veridict.analysis.jury.quotes import MOST_QUOTES
from veridict.analysis.jury.settling import ERROR_CHOICES, calibration
from veridict.analysis.provisions import provisions
from veridict.evaluation.labels import Labelled
from veridict.evaluation.overlap import Wording
from veridict.results.cells import Cell
from veridict.results.documents import ReviewedFile
from veridict.voting.calibration import Share, share


class ProvisionScore(BaseModel):
    provision: str
    labelled: int
    found: int
    right: int


class Tradeoff(BaseModel):
    """What one accepted error gives on these contracts."""

    max_error: float
    settled: Share
    settled_error: Share
    silent_miss: Share
    critical_silent_miss: Share


class Mistake(BaseModel):
    file: str
    provision: str
    state: State
    labelled: bool
    settled: bool


class Evaluation(BaseModel):
    contracts: int
    not_reviewed: tuple[str, ...]
    """Their labels count as missed, and their cells as unsettled."""
    max_error: float
    f1: float
    precision: Share
    recall: Share
    critical_recall: Share
    tradeoffs: tuple[Tradeoff, ...]
    provisions: tuple[ProvisionScore, ...]
    mistakes: tuple[Mistake, ...]


@dataclass(frozen=True, slots=True)
class _Outcome:
    provision: str
    cell: Cell | None
    labelled: bool
    found: bool
    right: bool
    """Found, and one of its quotes cites the labelled words."""

    @property
    def wrong(self) -> bool:
        return not self.right if self.found else self.labelled

    @property
    def critical(self) -> bool:
        return self.labelled and provisions()[self.provision].critical

    def settled(self, max_error: float) -> bool:
        if self.cell is None:
            return False
        k = calibration().lead_needed(
            self.provision, self.cell.state, self.cell.unmeasured, max_error
        )
        return k is not None and self.cell.lead >= k


_Test = Callable[[_Outcome], bool]
_Contracts = Sequence[Sequence[_Outcome]]


def score(pairs: Sequence[tuple[Labelled, ReviewedFile | None]], max_error: float) -> Evaluation:
    contracts = [
        [_outcome(file, key, quotes) for key, quotes in label.quotes.items()]
        for label, file in pairs
    ]
    precision = _share(contracts, lambda o: o.right, lambda o: o.found)
    recall = _share(contracts, lambda o: o.right, lambda o: o.labelled)
    return Evaluation(
        contracts=len(pairs),
        not_reviewed=tuple(label.file for label, file in pairs if not (file and file.provisions)),
        max_error=max_error,
        f1=2 * recall.count / max(1, precision.total + recall.total),
        precision=precision,
        recall=recall,
        critical_recall=_share(contracts, lambda o: o.right, lambda o: o.critical),
        tradeoffs=tuple(_tradeoff(contracts, e) for e in sorted({*ERROR_CHOICES, max_error})),
        provisions=_by_provision(contracts),
        mistakes=tuple(
            Mistake(
                file=label.file,
                provision=o.provision,
                state=State.FOUND if o.found else State.NOT_FOUND,
                labelled=o.labelled,
                settled=o.settled(max_error),
            )
            for (label, _), outcomes in zip(pairs, contracts, strict=True)
            for o in outcomes
            if o.wrong
        ),
    )


def _outcome(file: ReviewedFile | None, provision: str, labelled: Sequence[str]) -> _Outcome:
    cell = file.provisions.get(provision) if file else None
    if cell is None or cell.state is State.NOT_FOUND:
        return _Outcome(provision, cell, bool(labelled), found=False, right=False)
    quotes = [Wording.of(evidence.quote) for evidence in cell.evidence[:MOST_QUOTES]]
    right = any(quote.cites(words) for words in map(Wording.of, labelled) for quote in quotes)
    return _Outcome(provision, cell, bool(labelled), found=True, right=right)


def _tradeoff(contracts: _Contracts, max_error: float) -> Tradeoff:
    def settled(outcome: _Outcome) -> bool:
        return outcome.settled(max_error)

    def missed(outcome: _Outcome) -> bool:
        return not outcome.found and settled(outcome)

    return Tradeoff(
        max_error=max_error,
        settled=_share(contracts, settled, lambda _: True),
        settled_error=_share(contracts, lambda o: o.wrong, settled),
        silent_miss=_share(contracts, missed, lambda o: o.labelled),
        critical_silent_miss=_share(contracts, missed, lambda o: o.critical),
    )


def _share(contracts: _Contracts, counted: _Test, among: _Test) -> Share:
    pools = [list(filter(among, outcomes)) for outcomes in contracts]
    counts = [sum(map(counted, pool)) for pool in pools]
    return share(np.array(counts), np.array([len(pool) for pool in pools]))


def _by_provision(contracts: _Contracts) -> tuple[ProvisionScore, ...]:
    everything = [outcome for outcomes in contracts for outcome in outcomes]
    return tuple(
        ProvisionScore(
            provision=key,
            labelled=sum(o.labelled for o in outcomes),
            found=sum(o.found for o in outcomes),
            right=sum(o.right for o in outcomes),
        )
        for key in provisions()
        if (outcomes := [o for o in everything if o.provision == key])
    )
