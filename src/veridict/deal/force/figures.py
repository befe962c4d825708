"""Which of a clause's periods, sums or dates a new one takes the place of."""

import re
from collections.abc import Sequence

from veridict.analysis.particulars.edits.records import Edit
from veridict.analysis.particulars.edits.values import Measure, Value, values_in
from veridict.analysis.particulars.edits.wording import fold
from veridict.documents.model import Span

_NOTICE_AFTER = re.compile(r"[')s]* ?(?:\w+ ){0,3}?(?:notice|before|prior|in advance)")
_NOTICE_BEFORE = re.compile(r"notice (?:period )?(?:of|is) (?:\w+ ){0,3}$")
_RENEWAL_BEFORE = re.compile(r"(?:successive|further|additional|renew\w*|extend\w*) (?:\w+ ){0,4}$")
_REACH = 50


def outgoing(edit: Edit, new: Value, text: str, spans: Sequence[Span]) -> list[Value]:
    """The likeliest first. More than one means that it cannot be told."""
    values = [v for span in spans for v in values_in(text, span) if v.measure is new.measure]
    if edit.old and (was := values_in(edit.old, Span(0, len(edit.old)))):
        return [value for value in values if value.amount == was[0].amount]
    if new.measure is Measure.DATE:
        return values[-1:] if "expiration_date" in edit.target.subjects else values
    if new.measure is Measure.PLACE:
        return values[:1]
    if new.measure is Measure.PERIOD and len(values) > 1:
        return _by_purpose(fold(edit.instruction.quote), values, text) or values
    return values


def _by_purpose(instruction: str, periods: list[Value], text: str) -> list[Value]:
    notices = [period for period in periods if _is_notice(period, text)]
    if "notice" in instruction:
        return notices
    others = [period for period in periods if period not in notices]
    renewals = [period for period in others if _RENEWAL_BEFORE.search(_before(period, text))]
    return renewals if "renew" in instruction else [p for p in others if p not in renewals]


def _is_notice(period: Value, text: str) -> bool:
    after = fold(text[period.span.end : period.span.end + _REACH])
    return bool(_NOTICE_AFTER.match(after) or _NOTICE_BEFORE.search(_before(period, text)))


def _before(value: Value, text: str) -> str:
    return fold(text[max(0, value.span.start - _REACH) : value.span.start])
