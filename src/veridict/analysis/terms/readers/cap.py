"""Limits on liability."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, acts, tokens, without_brackets
from veridict.analysis.terms.parties import EACH, OTHER
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, named_in, pattern, phrase
from veridict.analysis.terms.quantities.money import Money, sums
from veridict.analysis.terms.quantities.numbers import (
    NUMBER,
    is_redacted,
    percentages,
    read_pair,
    tidy,
)
from veridict.analysis.terms.quantities.periods import periods
from veridict.analysis.terms.readers.cap_carve_outs import (
    CARVE_OUTS,
    carve_outs,
    without_exceptions,
)
from veridict.analysis.terms.readers.currency import currency_of
from veridict.analysis.terms.record import Record

_LIABILITY = phrase(r"""
    liab|damages|recover|responsib|exposure|owes?\b|pay\b|claims?\b|indemni|losses|cap\b|limit
    |ceiling|compensat|remed
""")
_CEILING = phrase(rf"""
    exceeds?\b|(?:limited|restricted|confined) (?:\w+ ){{0,4}}?to\b|capped|in excess of
    |(?:more|greater|higher) than|up to|(?:cap|ceiling|limit|maximum) (?:of|is|rises to)\b
    |(?:the most|maximum|ceiling|cap on|limit (?:on|of))\b{gap(160)}\b(?:is|be)\b(?! liable)
    |(?:limits?|caps?) (?:its|@\w+'s){gap(60)}\b(?:to|at)\b|stops at|tops out at|beyond
    |above(?= \W|the)
""")
_NOT_A_CEILING = re.compile(r"(?:but|and|though) (?:is |are )?not $|without being $|, not $")
_NOT_A_CAP = phrase(r"insurance|unless and until|until|deductible|basket|per occurrence")
_FEES = phrase(r"""
    fees?\b|charges|paid|payable|payments?|price|compensation|remuneration|royalt|revenue|received
    |consideration|commissions?|invoice|rent\b|pays|owed|contract (?:value|sum)|value of|cost of
    |spent
    |billed|amounts? due|subscription|premium
""")
_GREATER = phrase(r"""
    (?:greater|higher|larger|greatest) of|whichever\b[\w ]{0,20}(?:greater|higher|more|larger)
    |if (?:greater|higher|more)
""")
_LESSER = phrase(r"""
    (?:lesser|lower|smaller|least) of|whichever\b[\w ]{0,20}(?:less|lower|smaller)
    |if (?:less|lower|smaller)
""")
_KINDS_OF_LOSS = phrase(r"""
    consequential|indirect\b|incidental|punitive|exemplary|special(?:,| or| damages)
    |(?:lost|loss of)(?: \w+)? (?:profit|revenue|business|data|goodwill|sales)|knock-on
""")
_LIABLE = phrase(r"(?:liable|responsible|(?:any |no )?liability|answerable|pay|owes?|answers?)\b")
_RECOVER = phrase(r"(?:recover|claim|entitled to|seek|waives?)\b")
_WHOSE = [
    phrase(rf"""
        ({PARTIES}(?:'s (?:and|or|nor) {PARTIES})?)(?:'s|s'|')
        (?:,? (?:\w+ ){{0,2}}?(?:and|or|nor) \S+ \S+)? (?:[\w,]+ ){{0,6}}?
        (?:liabilit|exposure|responsibilit|obligation)
    """),
    phrase(rf"(?:liabilit(?:y|ies)|exposure|obligations?) of (?:either )?({PARTIES})"),
]
_FORMULA_ENDS = pattern(r"""
    [,;] (?:provided|however|other than|rising|and (?:its|@\w+'s|for|the total))\b
    |,? (?:except|save|but)\b
""")
_AGAINST = phrase(rf"(?:from|against) ({PARTIES})")
_MULTIPLE = re.compile(
    rf"\b(?:(?P<twice>twice|double)|({NUMBER})(?: ?\(({NUMBER})x?\))? ?(?:times|x)\b)"
)
_ONE_YEAR = phrase(r"""
    (?:preceding|previous|prior|last|past|that|current|relevant|same|the|first)
        (?: contract| calendar| fiscal)? year\b
    |annual (?:\w+ )?(?:fees?|charges|rent|price)
""")
_PRICE = phrase(r"(?:purchase|contract|total) (?:price|sum|consideration)|the price|merger consid")
_DEFINED_CAP = re.compile(r"(?:\w+ )?(?:cap|liability limit|cap amount|maximum liability)")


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


@dataclass(frozen=True, slots=True)
class _Ceiling:
    sentence: Sentence
    scope: str
    """The words before the limit, which say whose liability and for what."""
    formula: str
    money: list[Money]

    @property
    def special(self) -> bool:
        """Whether it is for one kind of claim, such as a data breach."""
        scope = re.split(r"\bincluding\b|\bwhether\b", without_exceptions(self.scope))[0]
        return bool(named_in(scope, CARVE_OUTS))


def read_cap(passage: Passage) -> Cap:
    terms = Cap()
    ceilings = [c for sentence in passage.wide for c in _ceilings(passage, sentence)]
    exclusions = [s for s in passage.wide if _excludes_loss(s.text)]
    terms.excludes_consequential = bool(exclusions)
    general = [c for c in ceilings if not c.special] or ceilings
    if general:
        limits = [general[0].sentence]
        _read_formula(terms, passage, general[0])
        _compare(terms, passage, general, ceilings)
    elif exclusions:
        limits = exclusions
        terms.basis = "exclusion_only"
        protected = [token for s in exclusions for token in _protected(passage, s.text)]
        terms.protects = terms.parties("protects", protected, passage.cast)
        unread = any(sums(s.text) or _FEES.search(s.text) for s in passage.close if s not in limits)
        terms.doubt("basis", "amount", "fee_months", when=unread)
    else:
        terms.doubt_all()
        return terms
    passage.rely_on(*limits)
    higher = [c.sentence for c in ceilings if c not in general]
    terms.carve_outs, unsure = carve_outs(passage, limits, higher, exclusions)
    terms.doubt("carve_outs", when=unsure)
    return terms


def _excludes_loss(text: str) -> bool:
    denies = re.search(r"\b(?:not?|neither|never|cannot|waives?|disclaims?|exclude[sd]?)\b", text)
    return bool(denies and _KINDS_OF_LOSS.search(text) and _LIABILITY.search(text))


def _ceilings(passage: Passage, sentence: Sentence) -> list[_Ceiling]:
    text = sentence.text
    far = sentence.nearness is Nearness.SECTION
    if not _LIABILITY.search(text) or (far and not re.search(r"liab|\bcap\b", text)):
        return []
    marks = [
        m for m in _CEILING.finditer(text) if not _NOT_A_CEILING.search(text[: m.start()][-20:])
    ]
    found: list[_Ceiling] = []
    floor = 0
    for mark in marks:
        if mark.start() < floor or _NOT_A_CAP.search(
            without_exceptions(text[floor : mark.start()])
        ):
            continue
        formula = _formula(passage, text[mark.end() :])
        money = sums(formula)
        if money or _FEES.search(formula[:200]) or is_redacted(formula[:60]):
            found.append(_Ceiling(sentence, text[floor : mark.start()], formula, money))
            floor = mark.end() + len(formula)
    return found


def _formula(passage: Passage, rest: str) -> str:
    formula = _FORMULA_ENDS.split(rest)[0]
    if re.match(r" the (?:\w+ )?(?:cap|liability limit)\b", formula):
        defined = passage.definition(_DEFINED_CAP)
        if defined:
            passage.rely_on(defined)
            return defined.text
    return formula


def _protected(passage: Passage, text: str) -> tuple[str, ...]:
    text = without_brackets(without_exceptions(text))
    if owners := [who for words in _WHOSE for who in words.findall(text)]:
        return tuple(t for t in tokens(" ".join(owners)) if t != OTHER)
    if liable := next((act.actors for act in acts(text, _LIABLE) if act.actors), None):
        return liable
    if claimant := next((act.actors for act in acts(text, _RECOVER) if act.actors), None):
        against = _AGAINST.search(text)
        mutual = claimant == (EACH,)
        return (
            claimant if mutual else tokens(against[1]) if against else passage.cast.others(claimant)
        )
    return ()


def _read_formula(terms: Cap, passage: Passage, cap: _Ceiling) -> None:
    formula = cap.formula
    fees = _FEES.search(formula)
    if cap.money:
        money = cap.money[0]
        terms.amount = None if money.figure.value is None else tidy(money.figure.value)
        terms.doubt("amount", when=money.figure.doubtful)
        terms.currency, unsure = currency_of(money, passage)
        terms.doubt("currency", when=unsure)
    if _GREATER.search(formula) or _LESSER.search(formula):
        terms.basis = "greater_of" if _GREATER.search(formula) else "lesser_of"
        terms.doubt("amount", when=not cap.money and is_redacted(formula))
    elif terms.amount is not None:
        terms.basis = "fixed"
        terms.doubt("basis", when=fees)
        terms.doubt("amount", when=len({money.figure.value for money in cap.money}) > 1)
    elif cap.money or not fees:
        terms.basis = "redacted"
        terms.doubt("amount", "currency")
    else:
        terms.basis = "fees"
    if fees and terms.basis != "fixed":
        _read_fees(terms, formula)


def _read_fees(terms: Cap, formula: str) -> None:
    spans = [period for period in periods(formula) if period.unit]
    if spans:
        terms.fee_months = spans[0].months
        terms.doubt("fee_months", when=not spans[0].sure_in_months)
    elif _ONE_YEAR.search(formula):
        terms.fee_months = 12
    else:
        terms.doubt("fee_months", when=is_redacted(formula) or re.search("month|year", formula))
    share, times = next(percentages(formula), None), _MULTIPLE.search(formula)
    figure = share.figure if share else None
    percent = figure.value if figure else None
    if times and not share:
        figure = read_pair("2" if times["twice"] else times[2], times[3])
        percent = figure.value and figure.value * 100
    name = "price_percent" if _PRICE.search(formula) else "fee_percent"
    if figure:
        setattr(terms, name, percent and tidy(percent))
        terms.doubt(name, when=figure.doubtful)


def _compare(terms: Cap, passage: Passage, general: list[_Ceiling], every: list[_Ceiling]) -> None:
    """Whom the caps protect, whether they agree, and any higher cap for special claims."""
    main = general[0]
    whose = [_protected(passage, c.scope) or _protected(passage, c.sentence.text) for c in general]
    terms.protects = terms.parties("protects", [t for ts in whose for t in ts], passage.cast)
    for other in every:
        figure = other.money[0].figure if other.money else None
        higher = figure and (figure.value is None or figure.value > (terms.amount or 0))
        same_party = not (who := _protected(passage, other.scope)) or who == whose[0]
        if other is main:
            continue
        passage.rely_on(other.sentence)
        if figure and higher and (other not in general or same_party):
            terms.super_cap_amount = figure.value and tidy(figure.value)
            terms.doubt("super_cap_amount", when=figure.doubtful or other in general)
            terms.currency = terms.currency or currency_of(other.money[0], passage)[0]
        elif other in general:
            rival = Cap()
            _read_formula(rival, passage, other)
            for name in ("basis", "amount", "fee_months"):
                terms.doubt(name, when=getattr(rival, name) != getattr(terms, name))
