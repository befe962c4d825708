"""Finds the sentences on the term, and ranks what they say."""

import re
from dataclasses import replace

from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.durations.days import own_start
from veridict.analysis.particulars.durations.endings import read_ending
from veridict.analysis.particulars.durations.notices import read_notices
from veridict.analysis.particulars.durations.records import Duration, Ending, Limit
from veridict.analysis.particulars.durations.running_on import runs_on, until_terminated
from veridict.analysis.particulars.durations.statements import (
    Statement,
    has_any,
    has_term_heading,
    spans_of,
    statement,
)
from veridict.analysis.particulars.durations.terminations import read_termination
from veridict.analysis.particulars.passages import Passage, passage
from veridict.analysis.terms.patterns import pattern
from veridict.clauses.model import Clause, Part

_MOST_ENDINGS = 12
_AMENDMENT_LENGTH = 20_000
_CUES = (
    "term of", "term is", "term shall", "term will", 'term"', "term”", "term:", "term\t", "term m",
    "term b", "term e", "term (", "duration", "expire", "ion date", "expiry", "end date", "extend",
    "renew", "continue", "remain", "in force", "in effect", "effective f", "effective th", "valid ",
    "until", "effective as", "effective on", "commence",
    " runs ", " lasts ", "terminate on", "terminates", " end on", " ends ", "perpetual",
    "t period", "l period", "m period", "n period", "replac", "substitut", "changed",
)  # fmt: skip
_SUBJECTS = pattern(r"""
    (?:^|[,:;".)\d] |that |and |term |["“])(?:this|these|our|your|the (?:\S+ ){0,4}?(?:agreement
        |contract|lease))\b
    |(?<!during the )(?<!long-)\bterm\b|duration|extend|renew|(?:expir\w+|end) date|20\d\d|199\d
    |(?:initial|minimum|contract|ment|tion) period
""")
_TOUCHES = pattern(r"""
    (?i)\b(?:(?<!during the )term\b(?! ["“])|expir|exten[ds]|renew|reinstat|duration|end date)
""")
_SECTION = re.compile(r"(?:(?:ection|lause|rticle|aragraph)s?|ECTION|§) ?(\d+(?:\.\d+)*|[IVX]+\b)")
_YEAR = re.compile(r"20[0-5]\d\b(?<!\d{5})")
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
        sections=tuple(dict.fromkeys(_SECTION.findall(case.text, 0, _AMENDMENT_LENGTH))),
        last_year=max(map(int, _YEAR.findall(case.text)), default=0),
        termination=read_termination(case),
        notices=read_notices(case),
    )


def _endings(case: Case, clause: Clause) -> list[tuple[Statement, Ending]]:
    headed = has_term_heading(case, clause)
    if clause.part is Part.CONTENTS or not (
        headed or has_any(case.cut(clause.span).lower(), _CUES)
    ):
        return []
    found, spans = [], list(spans_of(case, clause))
    for index, span in enumerate(spans):
        text = case.cut(span).lower()
        if headed or (has_any(text, _CUES) and _SUBJECTS.search(text)):
            said = statement(case, clause, span)
            beside = [*spans[max(0, index - 1) : index], *spans[index + 1 : index + 2]]
            if ending := read_ending(said, beside):
                found.append((said, replace(ending, attached=clause.part is Part.EXHIBIT)))
    return found


def _weight(said: Statement, ending: Ending) -> int:
    finding = said.case.findings.get("expiration_date")
    quoted = finding is not None and any(said.span.overlaps(s) for s in finding.evidence[:1])
    return (
        _WEIGHTS.get(ending.limit, 0)
        + 2 * said.under_term_heading
        + 2 * quoted
        - 3 * ending.attached
    )


def _touches_term(case: Case) -> Passage | None:
    if not (word := _TOUCHES.search(case.text)):
        return None
    clause = case.outline.clause_at(word.start())
    spans = (span for span in spans_of(case, clause) if span.end > word.start())
    return passage(case.contract, next(spans, clause.span))
