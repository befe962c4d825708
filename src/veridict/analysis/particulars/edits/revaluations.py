"""An instruction that gives a new figure, as in "the notice period is now 90 days"."""

import re
from dataclasses import replace

from veridict.analysis.particulars.edits.quotations import Reading
from veridict.analysis.particulars.edits.records import Operation, Target
from veridict.analysis.particulars.edits.steps import Step
from veridict.analysis.particulars.edits.values import Measure, Value, values_in
from veridict.analysis.particulars.edits.wording import says, subjects_of
from veridict.analysis.terms.patterns import pattern

_OLD_VALUE = re.compile(
    r"\b(?:from|instead of|rather than|not|was|currently|previously|of) (?:the )?$"
)
_NEW_VALUE = pattern(r"""
    \b(?:to|until|through|now|be|becomes?|is|are|at|on|with|read)
    (?: (?:an?|the|laws?|of|state|period|amount|sum|aggregate|total|at least|not less than)){0,5} $
""")
_EFFECTIVE = re.compile(r"\b(?:effective|effect|as of|from|dated|after)(?: (?:as )?o[nf]| from)? $")
_NOTICE_PERIOD = re.compile(r"notice period|period of notice|notice (?:needed|required)")
_STATES_A_FIGURE = pattern(r"""
    \W*(?:.{0,60}, )?(?:we agree that )?(?:the|your|our) [^,]{0,80}
    \b(?:period|cap|law|limit|date|term)\b
""")


def revaluation(text: str, reading: Reading, target: Target, verbs: set[str]) -> Step | None:
    masked = reading.masked
    if _NOTICE_PERIOD.search(masked) and not (target.subjects or target.is_named):
        target = replace(target, subjects=("termination_for_convenience", "renewal_term"))
    stated, future = bool(_STATES_A_FIGURE.match(masked)), says("in_future", masked)
    changes = verbs or future or (says("revalue", masked) and (stated or says("changing", masked)))
    if not (changes and (target.is_named or target.subjects)) or says("override", masked):
        return None
    values = [value for value in values_in(text, reading.span) if _is_meant(reading, value)]
    new = [value for value in values if _NEW_VALUE.search(_before(reading, value))]
    old = [v for v in values if v not in new and _OLD_VALUE.search(_before(reading, v))]
    if len(new) == 2 and new[0].measure is new[1].measure and says("changing", masked):
        old, new = new[:1], new[1:]
    alone = future and len(values) == 1 and (bool(target.numbers) or stated)
    new = new or [value for value in values if value not in old and (old or alone)]
    if not new or (len(new) > 1 and new[0].measure is new[1].measure and not old):
        return None
    was = next((value.span for value in old if value.measure is new[0].measure), None)
    target = replace(target, part=False, right=False)
    return Step(Operation.REVALUE, target, new[0].span, text[was.start : was.end] if was else None)


def _is_meant(reading: Reading, value: Value) -> bool:
    if value.measure is Measure.PLACE:
        return "governing_law" in subjects_of(reading.masked)
    before = _before(reading, value)
    starts = _EFFECTIVE.search(before) and not says("changing", before[-25:])
    return not (value.measure is Measure.DATE and starts)


def _before(reading: Reading, value: Value) -> str:
    end = value.span.start - reading.span.start
    return reading.masked[max(0, end - 60) : end]
