"""The tables and the curve of docs/accuracy.md, from the output of `veridict evaluate --json`."""

import argparse
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from veridict.analysis.jury.doubts import FEWEST_LABELS
from veridict.analysis.jury.settling import calibration
from veridict.analysis.provisions import provisions
from veridict.evaluation.scoring import Evaluation
from veridict.voting.calibration import Share


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("evaluation", type=Path)
    parser.add_argument("curve", type=Path, help="the PNG file to write")
    arguments = parser.parse_args()
    evaluation = Evaluation.model_validate_json(arguments.evaluation.read_bytes())
    print_tables(evaluation)
    draw_curve(evaluation).savefig(arguments.curve, dpi=110)


def print_tables(evaluation: Evaluation) -> None:
    for tradeoff in evaluation.tradeoffs:
        shares = tradeoff.settled_error, tradeoff.silent_miss, tradeoff.critical_silent_miss
        row(f"{100 * tradeoff.max_error:g}%", f"{tradeoff.settled.value:.1%}", *map(spread, shares))
    print()
    for score in evaluation.provisions:
        few = " †" * (calibration().labels[score.provision] < FEWEST_LABELS)
        precision = f"{score.right / score.found:.2f}" if score.found else "-"
        recall = f"{score.right / score.labelled:.2f}"
        row(
            provisions()[score.provision].name + few, score.labelled, score.found, precision, recall
        )


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def spread(share: Share) -> str:
    return (
        f"{share.value:.1%} ({share.count} of {share.total:,}; {share.low:.1%} to {share.high:.1%})"
    )


def draw_curve(evaluation: Evaluation) -> Figure:
    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    loads = [1 - tradeoff.settled.value for tradeoff in evaluation.tradeoffs]
    errors = [tradeoff.settled_error for tradeoff in evaluation.tradeoffs]
    lows, highs = [error.low for error in errors], [error.high for error in errors]
    axes.fill_between(loads, lows, highs, alpha=0.15, linewidth=0, label="95% interval")
    axes.plot(loads, [error.value for error in errors], marker="o", label="Measured")
    for load, tradeoff in zip(loads, evaluation.tradeoffs, strict=True):
        label, point = f"accept {100 * tradeoff.max_error:g}%", (load, tradeoff.settled_error.value)
        axes.annotate(label, point, (4, 6), textcoords="offset points", fontsize=8)
    axes.set(xlabel="Cells left for review", ylabel="Settled cells that are wrong")
    axes.set(xlim=(0, 1.2 * max(loads)), ylim=(0, None))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    return figure


if __name__ == "__main__":
    main()
