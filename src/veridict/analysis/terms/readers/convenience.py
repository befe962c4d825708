"""The right to end the contract without cause."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, acts, limbs, tokens
from veridict.analysis.terms.parties import EACH, OTHER, THAT
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, pattern, phrase
from veridict.analysis.terms.quantities.numbers import tidy
from veridict.analysis.terms.quantities.periods import Period, Unit, periods
from veridict.analysis.terms.readers.wording import END, NOTICE, notice_periods
from veridict.analysis.terms.record import Record

_END = phrase(END)
_NO_REASON = phrase(r"""
    convenience|without (?:any |good |just )?cause|at will|no[ -]fault|(?:any|no) (?:or no )?reason
    |without (?:\w+ ){0,4}(?:reasons?|explanation|why|justification|grounds)
    |need not (?:give|say|expl)
    |whenever|(?:sole|absolute|its) discretion|any or no cause
""")
_CAUSE = phrase(r"""
    breach|default|insolven|bankrupt|(?<!without )(?<!or )for cause|fail(?:s|ure|ed)\b|force majeure
    |change (?:of|in) control|only (?:for|if|where|when|on)|mutual(?:ly)? (?:\w+ )?(?:agree|consent)
    |violat|liquidat|receiver|uncured
""")
_IF = phrase(
    r"(?:if|in the event|where|should|upon the occurrence)\b(?! (?:it|@\w+) (?:gives|pays|wish|so))"
)
_UNTIL = phrase(rf"""
    (?:until|unless|when|after) (?:either )?({PARTIES}) (?:\w+ ){{0,2}}?
        (?:gives|provides|{NOTICE}|terminates|ends|cancels)
""")
_BY = phrase(rf"by (?:either )?({PARTIES})")
_SAME = phrase(
    rf"({PARTIES}) (?:may|can|has) (?:also )?(?:do (?:so|the same|likewise)|the same right)"
)
_LOCK_BEFORE = pattern(r"""
    \b(?:after|following|from|once|until|before|prior to|during|within|in|for|earlier than|expiry of
    |end of|expiration of)(?: (?:the|its|an|this|end|expiry|expiration|of|first|initial|agreement
    |has|run|been|in|force|for|at|least|date|that|is|minimum|term|period|last|day))* $
""")
_SINCE_START = pattern(r"""
    (?: period)? (?:after|from|following|of) the (?:\w+ )?
        (?:effective|commencement|start|date (?:of this|hereof)|launch)
    | (?:have|has) (?:passed|elapsed|run)| (?:minimum|initial) (?:term|period)
""")
_FIRST_YEAR = phrase(
    r"(?:after|following|during|in|of) the (first|second|third) (?:contract |full )?year"
)
_AFTER_TERM = phrase(r"""
    (?:after|following|from) (?:the )?(?:(?:end|expir\w+) of the )?
        (?:initial|minimum) (?:term|period)
""")
_TERM = re.compile(r"(?:initial|minimum) (?:term|period)")
_FEE = phrase(rf"""
    (?:termination|cancell?ation|exit|break|break-?up|kill|wind-?down|buy-?out) (?:fee|charge
        |payment|penalty|cost|sum|amount)
    |(?:pay|paying|pays|payment|owes?|forfeits?)\b{gap(70)}
        (?:remain|unexpired|balance|rest of|would have|[$£€]|usd|eur|gbp|%|a fee|penalty|months'
            |liquidated)
""")
_NO_FEE = re.compile(r"\b(?:no|without|not|nor|free of|nothing)\b[^;.]{0,50}$")
_MONEY_TALK = phrase(r"pay|fee\b|reimburs|compensat")


@dataclass(slots=True)
class Convenience(Record):
    holders: tuple[str, ...] = ()
    notice: float | None = None
    notice_unit: str | None = None
    lockout_months: float | None = None
    fee_payable: bool = False


@dataclass(frozen=True, slots=True)
class _Right:
    sentence: Sentence
    text: str
    holders: tuple[str, ...]
    express: bool
    """Whether it says in so many words that no reason is needed."""


def read_convenience(passage: Passage) -> Convenience:
    terms = Convenience()
    rights = _rights(passage)
    if not rights:
        terms.doubt_all()
        rights = [_Right(s, s.text, (), False) for s in passage.close[:1]]
    passage.rely_on(*(right.sentence for right in rights))
    holders = [token for right in rights for token in right.holders]
    terms.holders = terms.parties("holders", holders, passage.cast)
    context = [r.text for r in rights] + [
        s.text
        for right in rights
        for s in passage.following(right.sentence)
        if not _CAUSE.search(s.text) and all(s is not r.sentence for r in rights)
    ]
    _read_notice(terms, rights, context)
    _read_lockout(terms, passage, context)
    _read_fee(terms, passage, rights, context)
    return terms


def _rights(passage: Passage) -> list[_Right]:
    found = [r for s in passage.wide for text in _statements(s.text) if (r := _right(s, text))]
    shown = [r for r in found if r.sentence.nearness is Nearness.EVIDENCE]
    express = [r for r in found if r.express]
    plain = [r for r in shown or found if r.sentence.nearness <= Nearness.CLAUSE]
    return list(dict.fromkeys([*(r for r in shown if r.express), *express, *plain]))


def _statements(text: str) -> list[str]:
    """One piece for each right that a sentence may hold."""
    items = limbs(text)
    if len(items) > 1 and _CAUSE.search(text):
        return items
    return re.split(r"(?:; |, (?:and|but|while|whereas) )(?=@\w+ (?:may|can|shall have|has))", text)


def _right(sentence: Sentence, text: str) -> _Right | None:
    express = bool(_NO_REASON.search(text))
    if same := _SAME.search(text):
        return None if _CAUSE.search(text) else _Right(sentence, text, tokens(same[1]), express)
    if not express and (_CAUSE.search(text) or _IF.search(text)):
        return None
    for act in acts(text, _END):
        if act.modal in ("shall", "will") and not re.search(
            "right|entitled|option|able|free", text
        ):
            continue
        if act.permitted and act.actors != (THAT,):
            by = _BY.search(text, act.end)
            named = act.actors or (tokens(by[1]) if by else (EACH,) if "@other" in text else ())
            return _Right(sentence, text, named, express)
    if sentence.nearness is Nearness.EVIDENCE and not any(a.negated for a in acts(text, _END)):
        named_by = _UNTIL.search(text) or (_END.search(text) and _BY.search(text))
        if named_by and OTHER not in named_by[1]:
            return _Right(sentence, text, tokens(named_by[1]), express)
    return None


def _in_scored_unit(period: Period) -> tuple[float | None, str | None]:
    if period.unit in (Unit.MONTHS, Unit.YEARS):
        return period.months, Unit.MONTHS.value
    return (
        period.days,
        Unit.DAYS.value if period.unit is Unit.WEEKS else period.unit and period.unit.value,
    )


def _read_notice(terms: Convenience, rights: list[_Right], context: list[str]) -> None:
    stated = [found[0] for right in rights if (found := notice_periods(right.text))]
    stated = stated or [period for text in context for period in notice_periods(text)][:1]
    if not stated:
        loose = [p for right in rights for p in periods(right.text)]
        terms.doubt("notice", "notice_unit", when=loose)
        return
    terms.notice, terms.notice_unit = _in_scored_unit(stated[0])
    lengths = {_in_scored_unit(period) for period in stated}
    terms.doubt("notice", when=len(lengths) > 1 or stated[0].figure.doubtful)
    terms.doubt("notice_unit", when=len({unit for _, unit in lengths}) > 1 or not terms.notice_unit)


def _read_lockout(terms: Convenience, passage: Passage, context: list[str]) -> None:
    for text in context:
        period = next((p for p in periods(text) if _locks(text, p)), None)
        if period is None and _AFTER_TERM.search(text):
            defined = passage.definition(_TERM)
            period = next(iter(periods(defined.text)), None) if defined else None
            terms.doubt("lockout_months")
        if period:
            terms.lockout_months = period.months
            terms.doubt("lockout_months", when=not period.sure_in_months)
            return
        if year := _FIRST_YEAR.search(text):
            terms.lockout_months = tidy(12 * (1 + ("first", "second", "third").index(year[1])))
            return


def _locks(text: str, period: Period) -> bool:
    before = _LOCK_BEFORE.search(text[: period.start][-80:])
    if before is None or period in notice_periods(text)[:1]:
        return False
    opens_a_window = re.match(r"during|within|in |for|before|prior|until", before[0])
    if opens_a_window and not re.search(r"\b(?:not|no|neither|cannot)\b(?! less| reason)", text):
        return False
    from_start = "anniversary" in text[period.start : period.end] or _SINCE_START.match(
        text, period.end
    )
    return bool(
        from_start
        or re.search("first|initial|minimum|run|force", before[0])
        or before[0] == "after "
    )


def _read_fee(
    terms: Convenience, passage: Passage, rights: list[_Right], context: list[str]
) -> None:
    elsewhere = [
        s for s in passage.wide if _NO_REASON.search(s.text) or "early termination" in s.text
    ]
    cited = [c for right in rights for c in passage.cited(right.text)]
    for text in [*context, *(s.text for s in [*elsewhere, *cited])]:
        for fee in _FEE.finditer(text):
            if not _NO_FEE.search(text[: fee.start()]):
                terms.fee_payable = True
                passage.rely_on(*(s for s in [*elsewhere, *cited] if s.text == text))
                return
    talk = [(text, m) for text in context for m in _MONEY_TALK.finditer(text)]
    terms.doubt("fee_payable", when=any(not _NO_FEE.search(text[: m.start()]) for text, m in talk))
