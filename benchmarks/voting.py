"""Simulated jurors through the real voting engine, beside MAKER's formulas.

python -m benchmarks.voting docs/images/voting.png
"""

import argparse
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from veridict.voting.formulas import chance_right, expected_calls, least_k
from veridict.voting.jury import Seat, decided, poll
from veridict.voting.tally import Ballot

_RIGHT, _WRONG = Ballot("simulated", True), Ballot("simulated", False)
_SEATS = 400
_BATCH = 10_000


@dataclass
class Simulated:
    """A question is the chance that one vote on it is right."""

    draws: random.Random
    valid: float
    calls: int = 0

    def vote(self, questions: Sequence[float]) -> list[Ballot[bool] | None]:
        self.calls += len(questions)
        draw = self.draws.random
        return [
            None if draw() >= self.valid else _RIGHT if draw() < p else _WRONG for p in questions
        ]


@dataclass(frozen=True)
class Outcome:
    steps: int
    wrong: int
    undecided: int
    calls: int


def simulate(p: float, k: int, steps: int, *, blind: float = 0, valid: float = 1) -> Outcome:
    """One vote in all is right with chance `p`, but on the share `blind` of steps none is."""
    draws = random.Random(f"{p} {k} {blind}")
    juror = Simulated(draws, valid)
    wrong = undecided = 0
    for start in range(0, steps, _BATCH):
        batch = range(start, min(steps, start + _BATCH))
        questions = [0.0 if draws.random() < blind else p / (1 - blind) for _ in batch]
        for tally in poll(questions, [Seat(juror, 1)] * _SEATS, k):
            undecided += not decided(tally, k)
            wrong += decided(tally, k) and not tally.standings()[0][0]
    return Outcome(steps, wrong, undecided, juror.calls)


def million_steps(p: float = 0.99, steps: int = 1_000_000, target: float = 0.95) -> None:
    k = least_k(p, steps, target)
    started = time.process_time()
    outcome = simulate(p, k, steps)
    print(
        f"{steps:,} steps at p = {p}, k = {k}: {outcome.wrong} wrong, {outcome.undecided} "
        f"undecided, {outcome.calls / steps:.3f} calls a step "
        f"(formula {expected_calls(p, k):.3f}), {time.process_time() - started:.0f} CPU-s"
    )


def draw(path: Path, p: float = 0.8, blind: float = 0.02, steps: int = 100_000) -> None:
    from matplotlib.figure import Figure

    ks = range(1, 7)
    figure = Figure(figsize=(8.4, 3.4), layout="constrained")
    error, calls = figure.subplots(1, 2)
    error.plot(ks, [1 - chance_right(p, k) for k in ks], color="0.4", label="Formula")
    calls.plot(ks, [expected_calls(p, k) for k in ks], color="0.4")
    for share, label in ((0, "Independent"), (blind, f"All wrong on {blind:.0%} of steps")):
        outcomes = [simulate(p, k, steps, blind=share) for k in ks]
        error.plot(ks, [o.wrong / steps for o in outcomes], "o:" if share else "o", label=label)
        calls.plot(ks, [o.calls / steps for o in outcomes], "o:" if share else "o")
        print(label, *(f"{o.wrong / steps:.3%}" for o in outcomes))
    error.set(xlabel="k", ylabel="Decisions that are wrong", yscale="log")
    error.yaxis.set_major_formatter(lambda value, _: f"{100 * value:g}%")
    calls.set(xlabel="k", ylabel="Calls for a decision", ylim=(0, None))
    error.legend(frameon=False)
    for axes in (error, calls):
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(f"Simulated jurors, each vote right {p:.0%} of the time", fontsize=11)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plot", type=Path, help="the PNG file to write")
    draw(parser.parse_args().plot)
    million_steps()
