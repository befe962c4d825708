"""The next dates on which a contract ends or renews, or someone must act."""

from collections.abc import Iterator
from datetime import date

from veridict.analysis.particulars.durations.records import Length, Limit
from veridict.analysis.terms.quantities.periods import Unit
from veridict.deal.dates.arithmetic import ONE_DAY, last_weekday, shift, written
from veridict.deal.dates.reckoning import Sway
from veridict.deal.dates.renewals import Renewal
from veridict.deal.dates.standing import Standing
from veridict.results.cells import Evidence
from veridict.results.dates import Event, KeyDate

_WEEKENDS_ONLY = "Business days skip weekends only, not holidays."


def key_dates(
    standing: Standing, as_of: date, receipt: Length | None, clause: tuple[Evidence, ...]
) -> Iterator[KeyDate]:
    """`receipt` is the time for a notice to count as received, under the notices `clause`."""
    term, renewal = standing.term, standing.renewal
    if term.expiry is None and standing.reckoning.limit in (None, Limit.NONE):
        return
    if renewal and not renewal.by_agreement and (term.expiry is None or term.expiry >= as_of):
        deadline = _deadline(standing, renewal, as_of)
        if deadline:
            yield _with_receipt(deadline, receipt, clause)
    yield _end(standing, as_of)


def _end(standing: Standing, as_of: date) -> KeyDate:
    term, renewal = standing.term, standing.renewal
    event, day, silence = Event.EXPIRY, term.expiry, "The contract ends."
    settled, steps = standing.sure_of_day and day is not None, [term.calculation]
    if standing.terminates:
        event = Event.TERMINATION
    elif renewal and renewal.automatic and renewal.length and day:
        event, day, silence = Event.RENEWAL, day + ONE_DAY, _silence(renewal)
        steps.append(f"It renews the next day, {written(day)}.")
        if renewal.notice and (due := shift(day - ONE_DAY, renewal.notice, -1)) < as_of:
            steps.append(f"Notice to stop that was due by {written(due)}.")
    elif standing.runs_on:
        silence = "The contract runs on."
    elif standing.reckoning.doubted(Sway.REVIVE):
        silence = "The contract may end or run on: check the wording."
        if renewal and not renewal.is_open("automatic"):
            silence = "The contract ends, unless it is renewed."
        settled = settled and day is not None and day >= as_of
    return KeyDate(
        event=event,
        date=day,
        result_of_silence=silence,
        calculation=" ".join(steps),
        settled=settled,
        evidence=term.evidence,
    )


def _deadline(standing: Standing, renewal: Renewal, as_of: date) -> KeyDate | None:
    notice, expiry = renewal.notice, standing.term.expiry
    unread = renewal.is_open("notice_period") or not renewal.automatic
    if notice is None and not unread:
        return None
    blank = KeyDate(
        event=Event.NOTICE_DEADLINE if renewal.automatic else Event.OPTION_DEADLINE,
        date=None,
        actors=renewal.actors,
        result_of_silence=_silence(renewal),
        calculation="The deadline cannot be computed: "
        + (
            f"it is {notice} before an expiry that is not known."
            if notice
            else "no period was read."
        ),
        business_days=notice is not None and notice.unit is Unit.BUSINESS_DAYS,
        settled=False,
        evidence=renewal.cell.evidence[:1],
    )
    if notice is None or expiry is None:
        return blank
    steps = []
    if (due := shift(expiry, notice, -1)) < as_of and renewal.automatic and renewal.length:
        steps.append(f"The deadline for the current term passed on {written(due)}.")
        expiry = renewal.expiry_at(expiry, shift(as_of, notice))
        due = shift(expiry, notice, -1)
    steps.append(f"{notice} before the term ends on {written(expiry)} is {written(due)}.")
    opens = shift(expiry, renewal.earliest_notice, -1) if renewal.earliest_notice else None
    if opens:
        steps.append(f"The window opens {renewal.earliest_notice} before, on {written(opens)}.")
    open_terms = not renewal.cell.settled or renewal.is_open("automatic", "notice_period")
    if open_terms:
        steps.append("The renewal terms are not settled.")
    if not standing.sure_of_day:
        steps.append("The end of the term is not settled.")
    return blank.model_copy(
        update={
            "date": due,
            "window_opens": opens,
            "calculation": " ".join(steps),
            "settled": standing.sure_of_day and not open_terms,
        }
    )


def _with_receipt(key: KeyDate, receipt: Length | None, clause: tuple[Evidence, ...]) -> KeyDate:
    if key.date is None:
        return key
    steps, send_by = [key.calculation], last_weekday(key.date)
    if send_by != key.date:
        steps.append(f"That is a weekend, so notice should arrive by {written(send_by)}.")
    if receipt:
        send_by = last_weekday(shift(send_by, receipt, -1))
        steps.append(f"Allowing {receipt} for deemed receipt, send it by {written(send_by)}.")
    in_business_days = receipt is not None and receipt.unit is Unit.BUSINESS_DAYS
    if in_business_days or key.business_days:
        steps.append(_WEEKENDS_ONLY)
    return key.model_copy(
        update={
            "send_by": send_by,
            "receipt_days": receipt.count if receipt else None,
            "receipt_in_business_days": in_business_days,
            "calculation": " ".join(steps),
            "evidence": key.evidence + (clause if receipt else ()),
        }
    )


def _silence(renewal: Renewal) -> str:
    if not renewal.automatic:
        return "The option lapses and the contract ends."
    return (
        f"The contract renews for {renewal.length}." if renewal.length else "The contract runs on."
    )
