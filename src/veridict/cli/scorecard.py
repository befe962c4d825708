"""An evaluation as plain text."""

from veridict.analysis.provisions import provisions
from veridict.cli.output import table
from veridict.evaluation.scoring import Evaluation, ProvisionScore, Tradeoff
from veridict.voting.calibration import Share


def scorecard(evaluation: Evaluation) -> str:
    overall = [
        ("Contracts", str(evaluation.contracts)),
        ("Precision", _share(evaluation.precision)),
        ("Recall", _share(evaluation.recall)),
        ("Recall, provisions that move deals", _share(evaluation.critical_recall)),
        ("F1", f"{evaluation.f1:.3f}"),
    ]
    tradeoffs = [
        ("Accepted error", "Settled", "Wrong, of settled", "Silently missed"),
        *(_tradeoff(tradeoff, evaluation.max_error) for tradeoff in evaluation.tradeoffs),
    ]
    by_provision = [
        ("Provision", "Labelled", "Found", "Precision", "Recall"),
        *map(_provision, evaluation.provisions),
    ]
    notes = [
        "In brackets: the count, and a 95% interval that treats the contract as the unit.",
        *(
            f"Not reviewed, so its labels count as missed: {file}"
            for file in evaluation.not_reviewed
        ),
    ]
    return "\n\n".join([table(overall), table(tradeoffs), table(by_provision), "\n".join(notes)])


def _tradeoff(tradeoff: Tradeoff, chosen: float) -> tuple[str, ...]:
    level = f"{100 * tradeoff.max_error:g}%" + (" (chosen)" if tradeoff.max_error == chosen else "")
    settled = _percent(tradeoff.settled.count, tradeoff.settled.total)
    return level, settled, _share(tradeoff.settled_error), _share(tradeoff.silent_miss)


def _provision(score: ProvisionScore) -> tuple[str, ...]:
    return (
        provisions()[score.provision].name,
        str(score.labelled),
        str(score.found),
        _percent(score.right, score.found),
        _percent(score.right, score.labelled),
    )


def _share(share: Share) -> str:
    if not share.total:
        return "no cases"
    return (
        f"{share.value:.1%} ({share.count} of {share.total}; {share.low:.1%} to {share.high:.1%})"
    )


def _percent(count: int, total: int) -> str:
    return f"{count / total:.0%}" if total else "-"
