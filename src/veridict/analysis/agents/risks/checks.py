"""Risks that follow from figures, or from what the caps agent found, and not from wording alone."""

import re
from collections.abc import Callable, Iterator

from veridict.analysis.agents.caps.reading import caps_by_clause
from veridict.analysis.agents.caps.statements import Statements
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import Cap, CapType
from veridict.analysis.agents.risks.hits import Hit
from veridict.analysis.terms.patterns import pattern
from veridict.analysis.terms.quantities.numbers import DIGITS, WORDS, read_number
from veridict.documents.model import Span

_NOMINAL = 1000
_MAJOR_CURRENCIES = ("USD", "EUR", "GBP", "CAD", "AUD", "CHF")
_FIGURE_IN_BRACKETS = re.compile(rf"\((?:us)?[$£€]? ?({DIGITS}) ?%?\)(?! cents)")
_WORDS_BEFORE = pattern(rf"""
    (?<![\w-])(?!hundred|thousand|[mb]illion)({WORDS})
    (?: (?:u\.s\. )?dollars| percent| per cent)?[ ]$
""")
_PART_OF_A_FIGURE = pattern(r"""
    (?:\d|\b(?:point|and|of|hundred|thousand|million|half|quarter|\w+ty|\w+teen))[ ,-]*$|-\s*$
""")
_YEAR = re.compile(r"\((?:19|20)\d\d\)")
_INDEMNITY = re.compile(r"(?i)(?<!liability and/or )(?<!liability or )indemn")
_WORDS_REACH = 160


def _caps(case: Case, *kinds: CapType) -> list[Cap]:
    found = case.once(caps_by_clause).values()
    return [cap for caps in found for cap in caps if cap.cap_type in kinds]


def _hits(case: Case, caps: list[Cap]) -> Iterator[Hit]:
    for cap in caps:
        yield Hit(case.once(Statements).touching(cap.span)[0], cap.protects, cap.cap_amount or "")


def ceilings(case: Case) -> Iterator[Hit]:
    return _hits(case, _caps(case, CapType.LIABILITY_CAP, CapType.INDEMNITY_CAP))


def loss_waivers(case: Case) -> Iterator[Hit]:
    return _hits(case, _caps(case, CapType.DAMAGES_LIMITATION))


def nominal_ceilings(case: Case) -> Iterator[Hit]:
    caps = [c for c in _caps(case, CapType.LIABILITY_CAP) if c.currency in _MAJOR_CURRENCIES]
    return _hits(case, [cap for cap in caps if (cap.cap_amount_numeric or 0) <= _NOMINAL])


def ceilings_that_leave_out_indemnities(case: Case) -> Iterator[Hit]:
    caps = _caps(case, CapType.LIABILITY_CAP)
    if _caps(case, CapType.INDEMNITY_CAP):
        caps = []
    return _hits(case, [c for c in caps if any(map(_INDEMNITY.search, c.exceptions))])


def words_against_digits(case: Case) -> Iterator[Hit]:
    statements = case.once(Statements)
    text = statements.lowered
    for digits in _FIGURE_IN_BRACKETS.finditer(text):
        words = _WORDS_BEFORE.search(text, max(0, digits.start() - _WORDS_REACH), digits.start())
        if not words or _PART_OF_A_FIGURE.search(text[max(0, words.start() - 12) : words.start()]):
            continue
        spelt, figure = read_number(words[1]), read_number(digits[1])
        if spelt.value != figure.value and not figure.doubtful and not _YEAR.match(digits[0]):
            span = Span(words.start(), digits.end())
            for statement in statements.touching(span)[:1]:
                yield Hit(statement, detail=" ".join(case.cut(span).split()))


CHECKS: dict[str, Callable[[Case], Iterator[Hit]]] = {
    check.__name__: check
    for check in (
        ceilings,
        loss_waivers,
        nominal_ceilings,
        ceilings_that_leave_out_indemnities,
        words_against_digits,
    )
}
