"""The right to end the contract without cause."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, acts, modals, tokens
from veridict.analysis.terms.lists import limbs
from veridict.analysis.terms.parties import EACH, OTHER, THAT
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, pattern, phrase
from veridict.analysis.terms.quantities.money import sums
from veridict.analysis.terms.quantities.periods import Period, Unit, periods
from veridict.analysis.terms.readers.lockout import read_lockout
from veridict.analysis.terms.readers.wording import END, NOTICE, notice_periods
from veridict.analysis.terms.record import Record

_END = phrase(rf"{END}|do (?:so|the same|likewise)\b")
_NO_REASON = phrase(r"""
    convenience|without (?:any |good |just )?cause|at will|no[ -]fault
    |(?:any|no|whatever) (?:or no )?reason
    |without (?:\w+ ){0,4}(?:reasons?|explanation|why|justification|grounds)|whenever
    |any or no cause
    |(?:need not|not need|not have to) (?:give|say|expl|a reason|state|show)
    |whether or not (?:\w+ ){1,4}(?:breach|fault)
""")
_CAUSE = phrase(r"""
    breach|default|insolven|bankrupt|(?<!without )(?<!or )for cause|fail(?:s|ure|ed)\b|force majeure
    |change (?:of|in) control|only (?:for|if|where|when)|mutual(?:ly)? (?:\w+ )?(?:agree|consent)
    |violat|liquidat(?!ed)|receiver|uncured|due to|non-?payment|no such right
    |pursuant to the provisions of|following (?:causes|reasons|events|grounds)
""")
_IF = phrase(r"""
    (?:if|in the event|where|should|upon the occurrence)\b
    (?! (?:it|they|@\w+) (?:gives|pays|wish|so|desires|decides|first|has given|chooses|wants|does))
""")
_WHO_ELSE = [
    phrase(rf"""
        (?:until|unless|when|after|if) (?:either )?({PARTIES}) (?:\w+ ){{0,2}}?
        (?:gives|provides|{NOTICE}|terminates|ends|cancels|decides|wishes|wants)
    """),
    phrase(rf"(?:^|: |\) |{END}{gap(80)}|notice{gap(40)})\b(?:by|from) (?:either )?({PARTIES})"),
    phrase(rf"({PARTIES}) (?:also )?(?:has|have|enjoys) (?:the same|an? \w+|that) right"),
    phrase(rf"({PARTIES})'s (?:right|option|convenience|election)"),
]
_SEPARATE_RIGHTS = re.compile(
    r"(?:; |,? (?:and|but|while|whereas) )(?=@\w+ (?:only|on\b|may|can|shall have|has))"
)
_ALTERNATIVE = pattern(r"""
    (?P<verb>terminate|end|cancel)
        (?P<first> [^;]{0,200}?),? (?:or|and) (?=without|for|at will|on |at any)
""")
_AT_RENEWAL = phrase(r"renew|(?:prior to|before) the (?:end|expir)")
_BY_NAME = re.compile(r"terminate this agreement\b[^.;]{0,60}(?:convenience|without cause)")
_FEE = phrase(rf"""
    (?:termination|cancell?ation|exit|break|break-?up|kill|wind-?down|buy-?out)
        [ -](?:fee|charge|payment|penalty|cost|sum|amount)
    |(?:pay|paying|pays|payment|owes?|forfeits?|reimburs\w+|repay\w*)\b{gap(70)}
        (?:remaining|remainder|unexpired|balance|rest of|would have|[$£€%]|per ?cent|unpaid|usd|eur
            |gbp|a fee
            |penalty|months?'
            |liquidated
        |unamorti|lost profit|compensation (?:of|equal))
    |(?:remaining|remainder|unexpired|rest of|balance){gap(70)}\b(?:due|payable)
""")
_NO_FEE = re.compile(
    r"\b(?:no|without|not|nor|free of|nothing)\b(?! less| later| fewer| earlier)[^;.]{0,40}$"
)
_PAYING = phrase(r"pay(?:s|ing|able|ment)?\b|fee\b|costs? @|compensat|forfeit|penalt")
_WORK_DONE = phrase(
    r"accrued|rendered|performed|done|incurred|up to|through the|prior to the|earned|refund"
)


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


def read_convenience(passage: Passage) -> Convenience:
    terms = Convenience()
    rights = _rights(passage)
    if not rights:
        rights = _best_guess(passage)
        terms.doubt("holders")
    passage.rely_on(*(right.sentence for right in rights))
    statements = [(right.sentence, right.holders) for right in rights]
    terms.holders = terms.parties_across("holders", statements, passage.cast)
    near = [
        s for r in rights for s in (*passage.following(r.sentence), *passage.preceding(r.sentence))
    ]
    aside = [s for s in dict.fromkeys(near) if all(s is not right.sentence for right in rights)]
    context = [r.text for r in rights] + [
        s.text for s in aside if not _for_cause(s.text) and "renew" not in s.text
    ]
    _read_notice(terms, rights, context)
    whole = [right.sentence.text for right in rights]
    terms.lockout_months, unsure = read_lockout(
        passage, [*context, *whole, *(s.text for s in aside if "renew" not in s.text)]
    )
    terms.doubt("lockout_months", when=unsure)
    _read_fee(terms, passage, rights, context)
    return terms


def _for_cause(text: str) -> bool:
    return bool(_CAUSE.search(text.replace("only if", "if"))) and not _NO_REASON.search(text)


def _rights(passage: Passage) -> list[_Right]:
    return [
        _Right(sentence, text, holders)
        for sentence in (*passage.wide, *passage.elsewhere(_BY_NAME))
        for text in _statements(sentence.text)
        if _needs_no_cause(sentence, text) and (holders := _holders(sentence, text))
    ]


def _best_guess(passage: Passage) -> list[_Right]:
    for sentence in sorted(passage.core, key=lambda s: _for_cause(s.text)):
        text = sentence.text
        named = (
            _holders(sentence, text)
            or next((a.actors for a in modals(text)), ())
            or tokens(text)[:1]
        )
        if named:
            return [_Right(sentence, text, named)]
    return [_Right(s, s.text, ()) for s in passage.close[:1]]


def _statements(text: str) -> list[str]:
    """One piece for each right that a sentence may hold."""
    items = limbs(text)
    if len(items) > 1 and _CAUSE.search(text):
        return items
    if _CAUSE.search(text) and (other := _ALTERNATIVE.search(text)):
        opening, tail = text[: other.end("verb")], text[other.end() :]
        return [opening + other["first"], f"{opening} {tail}"]
    pieces = _SEPARATE_RIGHTS.split(text)
    return pieces if all(re.search(r"\b(?:may|can|right|on)\b", p) for p in pieces) else [text]


def _needs_no_cause(sentence: Sentence, text: str) -> bool:
    express = _NO_REASON.search(text)
    conditional = _CAUSE.search(text) or _IF.search(text.partition("provided")[0])
    if sentence.nearness is not Nearness.EVIDENCE and _AT_RENEWAL.search(text):
        return False
    if sentence.nearness is Nearness.SECTION:
        return bool(express and not conditional)
    return bool(express or not conditional)


def _holders(sentence: Sentence, text: str) -> tuple[str, ...]:
    ending = list(acts(text, _END))
    rights = [
        act
        for act in ending
        if act.permitted and act.actors != (THAT,)
        if act.modal not in ("shall", "will")
        or re.search("right|entitled|option|able|free", text[act.head : act.end])
    ]
    if named := [token for act in rights for token in act.actors]:
        return tuple(named)
    if sentence.nearness is Nearness.SECTION or any(act.negated for act in ending):
        return ()
    other = next(filter(None, (words.search(text) for words in _WHO_ELSE)), None)
    if other and OTHER not in other[1] and (ending or re.search("terminat|right", text)):
        return tokens(other[1])
    return (EACH,) if ending and OTHER in text and sentence.nearness is Nearness.EVIDENCE else ()


def _in_scored_unit(period: Period) -> tuple[float | None, str | None]:
    if period.unit in (Unit.MONTHS, Unit.YEARS):
        return period.months, Unit.MONTHS.value
    unit = Unit.DAYS if period.unit is Unit.WEEKS else period.unit
    return period.days, unit.value if unit else None


def _read_notice(terms: Convenience, rights: list[_Right], context: list[str]) -> None:
    stated = [found[0] for right in rights if (found := notice_periods(right.text))]

    stated = stated or [period for text in context for period in notice_periods(text)][:1]
    if not stated:
        stated = [p for r in rights for p in periods(r.text) if p.unit is not Unit.YEARS][:1]
        numbered = any(re.search(rf"\d\)? (?:\w+ ){{0,2}}{NOTICE}", r.text) for r in rights)
        terms.doubt("notice", "notice_unit", when=stated or numbered)
    if stated:
        terms.notice, terms.notice_unit = _in_scored_unit(stated[0])
        lengths = {_in_scored_unit(period) for period in stated}
        terms.doubt("notice", when=len(lengths) > 1 or stated[0].figure.doubtful)
        terms.doubt("notice_unit", when=len({u for _, u in lengths}) > 1 or not terms.notice_unit)


def _charges_fee(text: str) -> bool:
    return any(not _NO_FEE.search(text[: fee.start()]) for fee in _FEE.finditer(text))


def _read_fee(
    terms: Convenience, passage: Passage, rights: list[_Right], context: list[str]
) -> None:
    if any(_charges_fee(text) or (sums(text) and _PAYING.search(text)) for text in context):
        terms.fee_payable = True
        return
    conditions = " ".join(re.findall(r"subject to [^,]*", " ".join(right.text for right in rights)))
    linked = [
        s for s in passage.wide if re.search("convenience|without cause|early termination", s.text)
    ]
    charging = [s for s in [*linked, *passage.cited(conditions)] if _charges_fee(s.text)]
    passage.rely_on(*charging)
    terms.fee_payable = bool(charging)
    talk = any(
        not _NO_FEE.search(text[: paying.start()])
        for text in context
        if not _WORK_DONE.search(text)
        for paying in _PAYING.finditer(text)
    )
    terms.doubt("fee_payable", when=talk and not charging)
