"""From the limits in a contract's sentences to the items of the caps agent."""

from collections import defaultdict

from veridict.analysis.agents.caps.carve_outs import carve_outs
from veridict.analysis.agents.caps.exclusions import exclusions_in
from veridict.analysis.agents.caps.limits import Limit, amounts_in
from veridict.analysis.agents.caps.protected import protects
from veridict.analysis.agents.caps.scope import purpose
from veridict.analysis.agents.caps.statements import Statement, Statements
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import Cap
from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.quantities.money import DOLLAR, Money, sums
from veridict.analysis.terms.quantities.numbers import Figure, percentages
from veridict.analysis.terms.readers.currency import currency_of
from veridict.clauses.model import Clause
from veridict.clauses.taxonomy import ClauseType

_CUES = (
    *("liab", "damages", "indemni", "recover", "lost profit", "loss of profit", "to contribute"),
    *("no claim", "the most ", "disregarded", "recourse", "escrow"),
)
_MAY_LIMIT = pattern(r"""
    (?i)exceed|excess|(?<!not )limited|capped|maximum|total|aggregate|er than|re than|ss than|up to
    |consequential|indirect\b|incidental|punitive|exemplary|profit|goodwill|deductible|basket|beyond
    |the first|restricted to|below|the most|or less|sole|only source
    |(?:limit|cap)s? (?:its|their)
""")
_CHOICE = phrase(r"greater|lesser|higher|lower|whichever|plus\b|times\b|multiplied|per (?!claim)")


def read_caps(case: Case, clause: Clause) -> tuple[Cap, ...] | None:
    """None for a clause that has no limit and is not about liability or indemnity."""
    if found := case.once(caps_by_clause).get(clause.index):
        return tuple(found)
    expected = case.types[clause.index].clause_type in (ClauseType.LIABILITY, ClauseType.INDEMNITY)
    return () if expected else None


def caps_by_clause(case: Case) -> dict[int, list[Cap]]:
    found: defaultdict[int, list[Cap]] = defaultdict(list)
    for statement in case.once(Statements).with_any(*_CUES):
        limits = _limits(statement.text) if _MAY_LIMIT.search(statement.words) else []
        # A limit in the lead-in was read with the list's first item.
        for limit in (limit for limit in limits if limit.measure[0] >= statement.own_start):
            found[statement.clause.index].append(_cap(case, statement, limit, limits))
    return dict(found)


def _limits(text: str) -> list[Limit]:
    amounts = amounts_in(text)
    return sorted([*amounts, *exclusions_in(text, amounts)], key=lambda limit: limit.mark)


def _cap(case: Case, statement: Statement, limit: Limit, every: list[Limit]) -> Cap:
    measure = statement.quote(*limit.measure)
    money = _plain_sum(statement.text[slice(*limit.measure)]) if limit.has_amount else None
    return Cap(
        span=statement.span,
        cap_type=limit.kind,
        cap_amount=measure if limit.has_amount else None,
        cap_amount_numeric=money.figure.value if money else None,
        currency=_currency(case, money) if money else None,
        applies_to=purpose(statement, limit) if limit.has_amount else measure,
        protects=protects(case, statement, limit),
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
    return currency_of(Money(Figure(1), DOLLAR, 0, 0), Passage(case.contract, case.parties, ()))[0]
