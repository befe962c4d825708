"""A calibration as plain text."""

from collections.abc import Iterator

from veridict.cli.output import table
from veridict.jobs.calibration import Calibrated
from veridict.panel.measurements import Calibration, Measured, Rate
from veridict.reports import sent
from veridict.reports.wording import counted, percent

_NO_WEIGHT = {
    "too_few_votes": "too few valid replies to judge it",
    "no_better_than_chance": "not shown to be better than chance",
    "adds_nothing": "it adds nothing to the other jurors",
}


def measurements_text(result: Calibrated) -> str:
    calibration = result.calibration
    opening = (
        f"Measured on {counted(calibration.cells, 'cell')} that the built-in jury leaves open, in "
        f"{counted(calibration.contracts, 'contract')}, with {calibration.draws} votes a model."
    )
    notes = [
        "In brackets: the count, and a 95% interval.",
        *(f"Not reviewed, so its labels were not used: {file}" for file in result.not_reviewed),
        *map(sent.account, result.sent),
    ]
    paragraphs = (
        opening,
        *map(_model, calibration.models),
        *_tables(calibration),
        "\n".join(notes),
        f"To use it, add --calibration {result.file} to veridict review.",
    )
    return "\n\n".join(paragraphs)


def _model(measured: Measured) -> str:
    if weight := measured.weight:
        verdict = f'{weight.found:.2f} for "found", {weight.not_found:.2f} for "not found"'
    else:
        verdict = f"none: {_NO_WEIGHT[measured.no_weight or 'adds_nothing']}"
    rows = [
        ("  Valid replies", _rate(measured.valid)),
        ("  Right", _rate(measured.accuracy)),
        ("  Right where it is there", _rate(measured.sensitivity)),
        ("  Right where it is not", _rate(measured.specificity)),
        ("  Weight", verdict),
    ]
    return f"{measured.model}\n{table(rows)}"


def _tables(calibration: Calibration) -> Iterator[str]:
    if pairs := [pair for pair in calibration.joint_errors if pair.observed.total]:
        rows = [(p.first, p.second, _rate(p.observed), f"{p.if_independent:.1%}") for p in pairs]
        yield table([("A vote of", "and one of", "Both wrong", "If independent"), *rows])
    if calibration.thresholds:
        rows = [
            (
                percent(t.max_error),
                f"{t.k:.2f}" if t.k else "none",
                _rate(t.settled),
                _rate(t.error),
            )
            for t in calibration.thresholds
        ]
        yield table([("Accepted error", "k", "Open cells settled", "Wrong, of those"), *rows])


def _rate(rate: Rate) -> str:
    if rate.value is None:
        return "no cases"
    return f"{rate.value:.1%} ({rate.count} of {rate.total}; {rate.low:.1%} to {rate.high:.1%})"
