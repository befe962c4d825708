"""Limits on liability."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import tokens
from veridict.analysis.terms.parties import EACH
from veridict.analysis.terms.passage import Passage, Sentence
from veridict.analysis.terms.patterns import phrase
from veridict.analysis.terms.quantities.money import sums
from veridict.analysis.terms.quantities.numbers import (
    NUMBER,
    Figure,
    is_redacted,
    percentages,
    read_pair,
)
from veridict.analysis.terms.quantities.periods import periods
from veridict.analysis.terms.readers.cap_carve_outs import carve_outs
from veridict.analysis.terms.readers.cap_ceilings import (
    FEES,
    Ceiling,
    find_ceilings,
    protected,
    sounds_like_a_ceiling,
    unworded_ceilings,
)
from veridict.analysis.terms.readers.currency import currency_of
from veridict.analysis.terms.record import Record

_GREATER = phrase(r"""
    (?:greater|higher|larger|greatest|highest|bigger) of|if (?:\w+ \w+ )?(?:greater|higher|more)
    |whichever\b[\w ]{0,20}(?:greater|higher|more|larger|bigger)|(?:minimum|floor) of
""")
_LESSER = phrase(r"""
    (?:lesser|lessor|lower|smaller|least|lowest) of|if (?:\w+ \w+ )?(?:less|lower|smaller)
    |whichever\b[\w ]{0,20}(?:less|lower|smaller)|(?:up to|subject to) a (?:maximum|ceiling) of
""")
_FLOOR = phrase(r"but (?:\w+ ){0,3}less than")
_ROOF = phrase(r"(?:but|and) (?:never|not|in no (?:event|case)) (?:\w+ )?(?:more than|exceed)")
_KINDS_OF_LOSS = phrase(r"""
    consequential|indirect\b|incidental|punitive|exemplary|special(?:,| or| damages)|knock-on
    |(?:lost|loss of)(?: \w+)? (?:profit|revenue|business|data|goodwill|sales|income|use|saving)
    |only (?:\w+ ){0,4}direct (?:damages|loss)
""")
_DENIES = phrase(r"""
    (?:not?|neither|never|none|cannot|irrecoverable|waives?|disclaims?|exclude[sd]?|only
        |gives? up)\b
""")
_OWES = phrase(r"liab|damages|recover|responsib|owes?\b|pay\b|claim|loss|answer")
_MULTIPLE = re.compile(
    rf"\b(?:(?P<twice>twice|double)|({NUMBER})(?: ?\(({NUMBER})x?\))? ?(?:times|x)\b)"
)
_ONE_YEAR = phrase(r"""
    (?:preceding|previous|prior|last|past|that|current|relevant|same|the|first)
        (?: contract(?:ual)?| calendar| fiscal)? year\b
    |(?:annual|yearly) (?:\w+ )?(?:fees?|charges|rent|price)
""")
_ONE_MONTH = phrase(r"(?:preceding|previous|prior|last) month\b|in the month (?:before|preceding)")
_OVERALL_CAP = re.compile(r"liability[^.;]{0,300}\b(?:exceed|(?<!not )limited to|capped)")
_PRICE = phrase(r"(?:purchase|contract|total) (?:price|sum|consideration)|the price|merger consid")


@dataclass(slots=True)
class Cap(Record):
    protects: tuple[str, ...] = ()
    basis: str | None = None
    amount: float | None = None
    currency: str | None = None
    fee_months: float | None = None
    carve_outs: tuple[str, ...] = ()
    super_cap_amount: float | None = None
    fee_percent: float | None = None
    price_percent: float | None = None
    excludes_consequential: bool = False


def read_cap(passage: Passage) -> Cap:
    terms = Cap()
    ceilings = find_ceilings(passage, passage.wide)
    if not ceilings and (ceilings := find_ceilings(passage, passage.elsewhere(_OVERALL_CAP))):
        terms.doubt("basis", "protects")
    exclusions = [s for s in passage.wide if _excludes_loss(s.text)]
    terms.excludes_consequential = bool(exclusions)
    if not ceilings and (ceilings := unworded_ceilings(passage)):
        terms.doubt_all()
    general = [c for c in ceilings if not c.special] or ceilings
    if general:
        limits = [general[0].sentence]
        _read_formula(terms, passage, general[0])
        _read_protected(terms, passage, general)
        _read_other_caps(terms, passage, general, ceilings)
    else:
        limits = exclusions or passage.close[:1]
        _read_exclusion(terms, passage, limits)
    passage.rely_on(*limits)
    higher = [c.sentence for c in ceilings if c not in general]
    terms.carve_outs, unsure = carve_outs(passage, limits, higher, exclusions)
    terms.doubt("carve_outs", when=unsure)
    return terms


def _excludes_loss(text: str) -> bool:
    return bool(_KINDS_OF_LOSS.search(text) and _DENIES.search(text) and _OWES.search(text))


def _read_exclusion(terms: Cap, passage: Passage, limits: list[Sentence]) -> None:
    terms.basis = "exclusion_only"
    whose = [token for s in limits for token in protected(passage.cast, s.text)]
    _set_protected(terms, passage, whose, limits)
    rest = [s for s in passage.core if s not in limits]
    unread = any(FEES.search(s.text) or is_redacted(s.text) for s in rest) or any(
        sounds_like_a_ceiling(s.text) for s in passage.close
    )
    terms.doubt("basis", "amount", "fee_months", when=unread)
    if not terms.excludes_consequential:
        terms.doubt_all()


def _read_formula(terms: Cap, passage: Passage, cap: Ceiling) -> None:
    formula, money = cap.formula, cap.money
    after = cap.sentence.text.partition(formula)[2]
    bound = _FLOOR.match(after.lstrip(", ")) or _ROOF.match(after.lstrip(", "))
    money = money or (sums(after) if bound else [])
    if money:
        terms.amount = money[0].figure.number
        terms.currency, unsure = currency_of(money[0], passage)
        terms.doubt("amount", when=money[0].figure.doubtful or len({m.figure for m in money}) > 1)
        terms.doubt("currency", when=unsure)
    fees = FEES.search(formula)
    choice = f"{cap.scope[-40:]}{formula}{after[:40]}"
    if _GREATER.search(choice) or _LESSER.search(choice) or (bound and money):
        terms.basis = (
            "greater_of" if _GREATER.search(choice) or _FLOOR.search(choice) else "lesser_of"
        )
        terms.doubt("amount", "currency", when=not money and is_redacted(formula))
        terms.doubt("basis", when=not (money and fees))
    elif terms.amount is not None:
        terms.basis = "fixed"
        terms.doubt("basis", "fee_months", when=fees)
    elif money or not fees:
        terms.basis, terms.currency = "redacted", None
        terms.doubt("amount", "currency")
    else:
        terms.basis = "fees"
    if fees and terms.basis != "fixed":
        _read_fee_months(terms, formula)
        _read_share(terms, formula)


def _read_fee_months(terms: Cap, formula: str) -> None:
    stated = [period for period in periods(formula) if period.unit]
    if stated:
        terms.fee_months = stated[0].months
        terms.doubt("fee_months", when=not stated[0].sure_in_months)
    elif "monthly" in formula and (times := _MULTIPLE.search(formula)) and times[2]:
        terms.fee_months = read_pair(times[2], times[3]).number
        terms.doubt("fee_months", "fee_percent")
    elif _ONE_YEAR.search(formula) or _ONE_MONTH.search(formula):
        terms.fee_months = 12 if _ONE_YEAR.search(formula) else 1
    else:
        terms.doubt("fee_months", when=is_redacted(formula) or re.search("month|year", formula))


def _read_share(terms: Cap, formula: str) -> None:
    if share := next(percentages(formula), None):
        percent = share.figure
    elif times := _MULTIPLE.search(formula):
        factor = read_pair("2" if times["twice"] else times[2], times[3])
        percent = Figure(factor.value and factor.value * 100, factor.doubtful)
    else:
        return
    if _PRICE.search(formula):
        terms.price_percent = percent.number
    else:
        terms.fee_percent = percent.number
    terms.doubt("price_percent", "fee_percent", when=percent.doubtful)


def _read_protected(terms: Cap, passage: Passage, general: list[Ceiling]) -> None:
    cast = passage.cast
    whose = [
        t for c in general for t in protected(cast, c.scope) or protected(cast, c.sentence.text)
    ]
    _set_protected(terms, passage, whose, [ceiling.sentence for ceiling in general])


def _set_protected(terms: Cap, passage: Passage, whose: list[str], limits: list[Sentence]) -> None:
    terms.doubt("protects", when=not whose)
    first_named = [token for sentence in limits for token in tokens(sentence.text)][:1]
    terms.protects = terms.parties("protects", whose or first_named or [EACH], passage.cast)


def _read_other_caps(
    terms: Cap, passage: Passage, general: list[Ceiling], every: list[Ceiling]
) -> None:
    """A higher cap for special claims; and doubt where general caps differ from one another."""
    for other in (ceiling for ceiling in every if ceiling is not general[0]):
        passage.rely_on(other.sentence)
        rival = Cap()
        _read_formula(rival, passage, other)
        whose = passage.cast.named(protected(passage.cast, other.scope))
        own = not whose or len(terms.protects) == 1
        higher = rival.amount is not None and rival.amount > (terms.amount or 0)
        if higher and (other not in general or own):
            terms.super_cap_amount = rival.amount
            terms.doubt("super_cap_amount", when=other in general or rival.doubts("amount"))
            terms.currency = terms.currency or rival.currency
        elif other in general:
            differing = [
                n
                for n in ("basis", "amount", "fee_months")
                if getattr(rival, n) != getattr(terms, n)
            ]
            terms.doubt(*differing)
        else:
            terms.doubt("super_cap_amount")
    read = {ceiling.sentence for ceiling in every}
    unread = [s for s in passage.following(general[0].sentence) if s not in read and sums(s.text)]
    terms.doubt("super_cap_amount", when=any("insurance" not in s.text for s in unread))
    terms.doubt("super_cap_amount", when=len(general[0].money) > 1)
