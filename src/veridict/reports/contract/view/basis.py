"""What the report rests on: the rule for its scores, its measured error, and what it cost."""

from veridict.reports import wording
from veridict.reports.contract import phrases
from veridict.reports.contract.record.report import ContractReport
from veridict.reports.contract.scoring import rule
from veridict.reports.contract.view.parts import Field, fields

_SCOPE = (
    "A machine’s reading of this one document, for a lawyer to check. It takes no side, applies "
    "no amendment made elsewhere and checks no law. It can miss an issue."
)


def basis(report: ContractReport, in_full: bool) -> tuple[Field, ...]:
    return fields(
        ("Scope", _SCOPE),
        ("Scores", _scores()),
        ("Error", _error(report)),
        ("Votes", _votes(report) if in_full else None),
        ("Models", _models(report)),
        ("By hand", _by_hand(report)),
    )


def _scores() -> str:
    points = ", ".join(f"{severity} {figure:g}" for severity, figure in rule().points.items())
    return (
        f"The gravest issue sets the score ({points}). The next {rule().next_issues} each add "
        f"{wording.percent(rule().their_share)} of theirs. A score ranks contracts; it is not a "
        "probability or a loss."
    )


def _error(report: ContractReport) -> str:
    statistics = report.analysis_results.voting_statistics
    measured = ", ".join(
        f"{phrases.AGENTS[agent]} {precision:.0%}"
        for agent, precision in statistics.agent_precision.items()
        if precision is not None
    )
    agents = (
        f"Share of each agent’s items that were right in a model-labelled sample: {measured}."
        if measured
        else "The agents’ precision is not measured."
    )
    return (
        f"Provisions are settled at an accepted error of {wording.percent(statistics.max_error)}. "
        f"{wording.ERROR_COVERS} {wording.MEASURED_ON} {agents}"
    )


def _votes(report: ContractReport) -> str:
    formula = report.analysis_results.voting_statistics.formula_model
    text = "A tally gives each answer’s weight and its jurors. An answer is settled by its lead."
    if formula.chance_all_right is None:
        return text
    return (
        f"{text} As a model only, and no measurement: if votes were independent, the voting "
        f"formula would put the chance that all {formula.decisions} measured, settled provisions "
        f"are right at {wording.chance(formula.chance_all_right)}."
    )


def _models(report: ContractReport) -> str:
    costs, seconds = report.cost_summary, report.processing_time.voting_time_seconds
    if not costs.model_calls:
        return "No text of this contract was sent to a language model."
    sent = phrases.listed(
        [f"{wording.counted(count, 'request')} to {to}" for to, count in costs.model_calls.items()]
    )
    cost = "not known" if costs.total_cost_usd is None else f"USD {costs.total_cost_usd:,.4f}"
    return f"{sent}, taking {seconds:,.0f} seconds when added up. Cost: {cost}."


def _by_hand(report: ContractReport) -> str | None:
    times = report.processing_time
    if times.human_equivalent_hours is None:
        return None
    return (
        f"{times.human_equivalent_hours:g} hours, at the stated rate of "
        f"{times.pages_per_hour:g} pages an hour."
    )
