"""Finds the sentences on the term, and ranks what they say."""

import re

from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.durations.days import own_start
from veridict.analysis.particulars.durations.endings import read_ending
from veridict.analysis.particulars.durations.notices import read_notices
from veridict.analysis.particulars.durations.records import Duration, Ending, Limit
from veridict.analysis.particulars.durations.running_on import runs_on, until_terminated
from veridict.analysis.particulars.durations.statements import (
    Statement,
    has_term_heading,
    spans_of,
    statement,
)
from veridict.analysis.particulars.durations.terminations import read_termination
from veridict.analysis.particulars.passages import Passage, passage
from veridict.analysis.terms.patterns import pattern
from veridict.clauses.model import Clause, Part

_MOST_ENDINGS = 12
_CUES = pattern(r"""
    term\b(?<!long-term)(?<!during the term)|duration|expir(?:e|\w+ date)|end date|extend|renewed
    |(?:continues?|remains?|in force|in effect|effective|valid|runs?|lasts?)\b[^.;]{0,90}
        (?:until|through|for |indefinite|perpetu|long as)
    |(?:terminates?|ends?|ending) (?:on|at|auto|upon|\w+ \()|(?:contract|initial|minimum|tion|ment) period
    |(?:replac|substitut|chang)[^.;]{0,90}(?:19|20)\d\d
""")
_SUBJECTS = re.compile(
    r"term\b|agreement|contract|lease|this |these terms|date|period|duration|(?:19|20)\d\d"
)
_TOUCHES = pattern(r"""
    (?i)\b(?:(?<!during the )term\b(?! ["“])|expir|exten[ds]|renew|reinstat|duration|end date)
""")
_WEIGHTS = {Limit.DATE: 3, Limit.PERIOD: 3, Limit.HIDDEN: 2, Limit.NONE: 2, Limit.ORDERS: 2}


def read_duration(case: Case) -> Duration:
    ranked = sorted(
        (found for clause in case.outline.clauses for found in _endings(case, clause)),
        key=lambda found: -_weight(*found),
    )
    endings = tuple(ending for _, ending in ranked[:_MOST_ENDINGS])
    best = next((ending for ending in endings if not ending.extends), None)
    return Duration(
        start=own_start(case),
        endings=endings,
        runs_on=runs_on(case, best),
        until_terminated=until_terminated(case, best),
        touches_term=_touches_term(case),
        termination=read_termination(case),
        notices=read_notices(case),
    )


def _endings(case: Case, clause: Clause) -> list[tuple[Statement, Ending]]:
    headed = has_term_heading(case, clause)
    if clause.part is Part.CONTENTS or not (headed or _CUES.search(case.cut(clause.span).lower())):
        return []
    found, spans = [], list(spans_of(case, clause))
    for index, span in enumerate(spans):
        text = case.cut(span).lower()
        if headed or (_CUES.search(text) and _SUBJECTS.search(text)):
            said = statement(case, clause, span)
            beside = [*spans[max(0, index - 1) : index], *spans[index + 1 : index + 2]]
            if ending := read_ending(said, beside):
                found.append((said, ending))
    return found


def _weight(said: Statement, ending: Ending) -> int:
    finding = said.case.findings.get("expiration_date")
    quoted = finding is not None and any(said.span.overlaps(s) for s in finding.evidence[:1])
    return (
        _WEIGHTS.get(ending.limit, 0)
        + 2 * said.under_term_heading
        + 2 * quoted
        - 3 * (said.clause.part is Part.EXHIBIT)
        - 3 * said.text.startswith("whereas")
    )


def _touches_term(case: Case) -> Passage | None:
    if not (word := _TOUCHES.search(case.text)):
        return None
    clause = case.outline.clause_at(word.start())
    spans = (span for span in spans_of(case, clause) if span.end > word.start())
    return passage(case.contract, next(spans, clause.span))
