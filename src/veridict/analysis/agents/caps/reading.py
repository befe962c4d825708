"""From the limits in a contract's sentences to the items of the caps agent."""

import re
from collections import defaultdict

from veridict.analysis.agents.caps.carve_outs import carve_outs, without_exceptions
from veridict.analysis.agents.caps.limits import Limit, limits_in
from veridict.analysis.agents.caps.statements import Statement, Statements
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import Cap, CapType
from veridict.analysis.terms.grammar import without_brackets
from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.quantities.money import DOLLAR, Money, sums
from veridict.analysis.terms.quantities.numbers import percentages
from veridict.analysis.terms.readers.cap_ceilings import protected
from veridict.analysis.terms.readers.currency import currency_of
from veridict.clauses.model import Clause
from veridict.clauses.taxonomy import ClauseType

_CUES = ("liab", "damages", "indemni", "recover", "lost profit", "loss of profit", "to contribute")
_MAY_LIMIT = pattern(r"""
    (?i)exceed|excess|(?<!not )limited|capped|maximum|total|aggregate|er than|re than|ss than|up to
    |consequential|indirect\b|incidental|punitive|exemplary|profit|goodwill|deductible|basket|beyond
    |the first|restricted to|below
""")
_CHOICE = phrase(r"greater|lesser|higher|lower|whichever|plus\b|times\b|multiplied|per (?!claim)")
_PURPOSE = phrase(r"""
    (?:for|arising|under|in connection with|with respect to|in respect of|relating to|related to
    |resulting from|pursuant to|hereunder|in relation to|in any matter)\b(?! no )
""")
_SUBJECT = phrase(r"liab|indemni|damages|recover|responsib|remed|contribute")
_PURPOSE_ENDS = pattern(r"""
    ,? (?:shall|will|is|are|may|must)(?: not| never)?(?:,? (?:in (?:no|any|the) \w+|under \w+ \w+),?)?
        (?: be)? *$
    |,? (?:(?:for |in )?(?:an?|any) (?:\w+ ){0,2}(?:amounts?|sums?)|for|which|that)(?: in the aggregate)? *$
    |,? (?:whether|regardless|however caused|even if)\b|,? (?:shall|will),|\s{8}|$
""")
_PROTECTS_NOBODY = phrase(r"arbitrat")
_GENERAL = {
    CapType.LIABILITY_CAP: "liability",
    CapType.INDEMNITY_CAP: "liability under the indemnity",
    CapType.DEDUCTIBLE: "claims below the threshold",
}


def read_caps(case: Case, clause: Clause) -> tuple[Cap, ...] | None:
    """None for a clause that has no limit and is not about liability or indemnity."""
    if found := case.once(caps_by_clause).get(clause.index):
        return tuple(found)
    expected = case.types[clause.index].clause_type in (ClauseType.LIABILITY, ClauseType.INDEMNITY)
    return () if expected else None


def caps_by_clause(case: Case) -> dict[int, list[Cap]]:
    found: defaultdict[int, list[Cap]] = defaultdict(list)
    for statement in case.once(Statements).with_any(*_CUES):
        limits = limits_in(statement.text) if _MAY_LIMIT.search(statement.words) else []
        for limit in limits:
            found[statement.clause.index].append(_cap(case, statement, limit, limits))
    return dict(found)


def _cap(case: Case, statement: Statement, limit: Limit, every: list[Limit]) -> Cap:
    measure = statement.quote(*limit.measure)
    money = _plain_sum(statement.text[slice(*limit.measure)]) if limit.has_amount else None
    return Cap(
        span=statement.span,
        cap_type=limit.kind,
        cap_amount=measure if limit.has_amount else None,
        cap_amount_numeric=money.figure.value if money else None,
        currency=_currency(case, money) if money else None,
        applies_to=_purpose(statement, limit) if limit.has_amount else measure,
        protects=_protects(case, statement.text, limit),
        exceptions=carve_outs(case, statement, limit, every),
    )


def _plain_sum(formula: str) -> Money | None:
    """The figure, unless it is only one limb of a formula or is in doubt."""
    money = sums(formula)
    if len({m.figure for m in money}) != 1 or money[0].figure.doubtful or money[0].start > 60:
        return None
    return None if _CHOICE.search(formula) or any(percentages(formula)) else money[0]


def _currency(case: Case, money: Money) -> str:
    return case.once(_dollar) if money.currency == DOLLAR else money.currency


def _dollar(case: Case) -> str:
    from veridict.analysis.terms.quantities.numbers import Figure

    return currency_of(Money(Figure(1), DOLLAR, 0, 0), Passage(case.contract, case.parties, ()))[0]


def _purpose(statement: Statement, limit: Limit) -> str:
    """What is limited, from "liability" to the verb: "liability for a breach of Section 4"."""
    text = without_exceptions(statement.text[: limit.mark])
    subject = _SUBJECT.search(text, limit.start)
    purpose = subject and _PURPOSE.search(without_brackets(text), subject.start())
    if not purpose:
        return _GENERAL[limit.kind]
    end = next(_PURPOSE_ENDS.finditer(text.rstrip(), purpose.start())).start()
    words = statement.quote(purpose.start(), end)
    noun = "indemnity" if limit.kind is CapType.INDEMNITY_CAP else "liability"
    return f"{noun} {words}" if words else _GENERAL[limit.kind]


def _protects(case: Case, text: str, limit: Limit) -> tuple[str, ...]:
    bare = without_exceptions(text)
    cast = case.parties
    whose = protected(cast, bare[limit.start : limit.measure[0]]) or protected(
        cast, bare[: limit.measure[0]]
    )
    return cast.named(whose)
