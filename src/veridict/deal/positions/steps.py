"""The rows of the consents and notices schedule: what to do, by when, and what if it is not."""

from collections.abc import Iterator
from datetime import date

from veridict.analysis.particulars.durations.records import Length
from veridict.analysis.terms.quantities.periods import Unit
from veridict.deal.dates.arithmetic import last_weekday, parse_length, shift, written
from veridict.deal.dates.notices import receipt_of
from veridict.deal.positions.effects import Effect
from veridict.deal.positions.readings import Clause
from veridict.results.families import Family
from veridict.results.positions import Action, Stance, Step

_USUAL = Length(30, Unit.DAYS)
"""Allowed for an answer where the contract sets no period."""
_LABELS = {
    Action.CONSENT: "Prior consent",
    Action.TERMINATION_RIGHT: "Waiver of a termination right",
    Action.PAYMENT: "Payment",
    Action.REVIEW: "Lawyer's review",
}
_BREACHES = {
    "void": "the assignment is void",
    "termination_right": "the other side may terminate",
    "default": "it is a default",
}


def scheduled(
    step: Step, clause: Clause, bar: Clause, family: Family, closing: date | None
) -> Step:
    """`bar` is the clause on assignment, whose standard a deemed assignment shares."""
    on_control = step.provision == "change_of_control"
    automatic = step.action is Action.TERMINATION_RIGHT and clause.flag("automatic_termination")
    step = step.model_copy(
        update={
            "automatic": automatic,
            "condition": clause.text("condition"),
            "period": _period(step, clause),
            "prior": _is_prior(step, clause),
        }
    )
    if step.action is Action.CONSENT:
        rule = bar if not on_control or clause.flag("deemed_assignment") else clause
        standard = "outright_ban" if rule.flag("outright_ban") else rule.text("consent_standard")
        known = {"consent_standard": standard, "deemed_consent": rule.flag("deemed_consent")}
        step = step.model_copy(update=known)
    send_by, calculation = _send_by(step, clause, family, closing)
    return step.model_copy(
        update={
            "send_by": send_by,
            "calculation": calculation,
            "if_not_obtained": _if_not_obtained(step, clause),
        }
    )


def label(step: Step, stance: Stance) -> str:
    if step.action is Action.NOTICE:
        return "Prior notice" if step.prior else "Later notice"
    if step.rule == "federal_contract" and step.action is Action.CONSENT:
        return "Novation"
    repaid = stance is Stance.BORROWER and step.action in (Action.PAYMENT, Action.TERMINATION_RIGHT)
    return "Payoff" if repaid else _LABELS[step.action]


def citation(clause: Clause, family: Family) -> str | None:
    """Such as "section 14.1", or "section 2 of Amendment No. 1"."""
    if not clause.evidence or not clause.evidence[0].section:
        return None
    quoted = clause.evidence[0]
    later = (f" of {m.label}" for m in family.members[1:] if m.path == quoted.path and m.label)
    return f"section {quoted.section}{next(later, '')}"


def consequence(effect: Effect, clause: Clause, other: str) -> str:
    """The sentence that follows the reason for a step."""
    if effect.action is Action.TERMINATION_RIGHT:
        if clause.flag("automatic_termination"):
            return "The contract then ends by itself."
        window = clause.text("days_meaning") == "exercise_window" and clause.text("period")
        return f"{other} may then terminate{f' within {window}' if window else ''}."
    if effect.rule == "federal_contract":
        return ""
    return {
        Action.CONSENT: f"It needs the consent of {other.removesuffix('.')}.",
        Action.PAYMENT: "The clause provides for a payment.",
        Action.NOTICE: f"{other} must be told.",
    }.get(effect.action, "")


def _period(step: Step, clause: Clause) -> str | None:
    if step.provision == "change_of_control":
        return clause.text("period") if step.action == clause.text("effect") else None
    return clause.text("notice_period")


def _is_prior(step: Step, clause: Clause) -> bool | None:
    if step.action is Action.NOTICE:
        return clause.text("notice_timing") == "prior"
    return True if step.action in (Action.CONSENT, Action.TERMINATION_RIGHT) else None


def _send_by(
    step: Step, clause: Clause, family: Family, closing: date | None
) -> tuple[date | None, str | None]:
    if step.prior is None:
        return None, None
    if closing is None:
        return None, "The deal profile has no closing date."
    moves = _allowances(step, clause, family)
    day, working = closing, [f"Closing on {written(closing)}"]
    try:
        for length, sign, why in moves:
            day = shift(day, length, sign)
            working.append(f"{'less' if sign < 0 else 'plus'} {length} {why}")
    except OverflowError:
        return None, "The period runs off the calendar."
    if last_weekday(day) != day:
        working.append("moved back to the Friday")
    return last_weekday(day), f"{', '.join(working)}."


def _allowances(step: Step, clause: Clause, family: Family) -> Iterator[tuple[Length, int, str]]:
    """Each period to count from closing, with its direction and its reason."""
    is_notice = step.action is Action.NOTICE
    ahead = step.action is Action.CONSENT and clause.text("notice_timing") != "later"
    if (is_notice or ahead) and (period := parse_length(step.period)):
        yield period, -1 if step.prior else 1, "under the contract"
    elif not is_notice:
        yield _USUAL, -1, "for an answer (an allowance, not a term of the contract)"
    receipts = filter(None, map(receipt_of, family.notices))
    if slowest := max(receipts, key=lambda length: length.count, default=None):
        yield slowest, -1, "for receipt"


def _if_not_obtained(step: Step, clause: Clause) -> str | None:
    if step.action is Action.TERMINATION_RIGHT:
        return "The contract ends." if step.automatic else "The other side may terminate."
    if step.action not in (Action.CONSENT, Action.NOTICE):
        return None
    if step.rule in ("federal_contract", "inbound_licence"):
        return "The buyer does not get the rights under the contract."
    stated = (*clause.listed("breach_results"), *clause.listed("effects"))
    results = [
        _BREACHES[key] for key in stated if key in _BREACHES and step.action is Action.CONSENT
    ]
    if not results:
        return "A breach; the clause states no result."
    return f"{' and '.join(results).capitalize()}."
