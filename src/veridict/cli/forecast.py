"""A dry run's estimate as plain text."""

from collections.abc import Sequence

from veridict.cli.output import table
from veridict.jobs.dry_run import Forecast
from veridict.llm.dry_run import Amount, Estimate
from veridict.reports.wording import dollars

_NOTE = (
    "The lower figures hold if the first votes agree, in few words. The upper ones hold if every\n"
    "seat is heard and each reply runs to its limit. A provision that only the models find adds\n"
    "calls about its terms. Tokens are estimated; --budget is the hard limit."
)


def forecast_text(forecast: Forecast) -> str:
    estimates = forecast.estimates
    rows = [
        ("Model", "Host", "Contracts", "On record", "New calls", "Tokens in", "Cost"),
        *map(_row, estimates),
    ]
    if len(estimates) > 1:
        least, most = _sum([e.least for e in estimates]), _sum([e.most for e in estimates])
        rows.append(("In all", "", "", "", *_ranges(least, most)))
    return "\n\n".join(["Dry run: nothing was sent.", table(rows), *forecast.notices, _NOTE])


def _row(estimate: Estimate) -> tuple[str, ...]:
    counts = (f"{estimate.documents:,}", f"{estimate.recorded:,}")
    return estimate.model, estimate.host, *counts, *_ranges(estimate.least, estimate.most)


def _ranges(least: Amount, most: Amount) -> tuple[str, ...]:
    ends = [(f"{a.calls:,}", f"{a.input_tokens:,}", dollars(a.cost)) for a in (least, most)]
    return tuple(" to ".join(dict.fromkeys(pair)) for pair in zip(*ends, strict=True))


def _sum(amounts: Sequence[Amount]) -> Amount:
    costs = [amount.cost for amount in amounts if amount.cost is not None]
    return Amount(
        sum(amount.calls for amount in amounts),
        sum(amount.input_tokens for amount in amounts),
        sum(amount.output_tokens for amount in amounts),
        sum(costs) if len(costs) == len(amounts) else None,
    )
