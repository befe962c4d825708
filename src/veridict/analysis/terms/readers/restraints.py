"""Exclusivity and non-competes: who is held back, and how far that reaches."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, Act, acts, tokens, without_brackets
from veridict.analysis.terms.parties import OTHER, THAT
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, joined, pattern, phrase
from veridict.analysis.terms.quantities.periods import Period, periods
from veridict.analysis.terms.readers.reach import reaches_affiliates
from veridict.analysis.terms.record import Record

_DEAL = phrase(r"""
    (?:(?:sell|suppl|appoint|grant|licen[cs]|market|distribut|promot|engag|compet|develop|manufactur
    |purchas|buy|obtain|sourc|procur|provid|offer|enter|operat|own|carr|solicit|endors|render
    |perform
    |work|us|permit|allow|authori[sz]|enabl|conduct|mak|deal|act|serv|represent|hold|open|run|set
    |start
    |launch|stock|advertis|acquir|invest|participat|hav|tak|join|do|advis|contract|commerciali[sz]
    |import
    |produc|hir|retain|leas|let|establish|assist|display|plac|trad|becom|build|design|handl
    |research|order)
    (?:e|es|s|y|ies|ing)?|be (?:\w+ly )?
        (?:engaged|involved|interested|concerned|employed|connected))\b
""")
_STAY_OUT = phrase(r"(?:stay|keep)s? (?:out|away|clear)|refrain|abstain|cease|steer clear")
_EXCLUSIVE = r"(?<!non-)(?<!non )(?<!non- )(?<!not )\b(?:exclusiv(?:e|ely|ity)|sole|solely|only)\b"
_NOT_DEALING = joined(r"""
    (?![ ](?:and exclusive )?(?:remed|jurisd|venue|of\b|property|owner|discretion|respons|cost
        |expense|liab|risk|purpose))
""")
_EXCLUSIVELY = re.compile(_EXCLUSIVE + _NOT_DEALING)
_GRANT = phrase(r"""
    (?:grant(?:s|ed)?|appoint(?:s|ed)?|gives?|given|engages|designates?|retains|licenses|names
        |makes)\b
""")
_IS_SOLE = phrase(rf"""
    ({PARTIES})(?:,[^,]{{0,80}},)? +(?:\w+ ){{0,2}}?
        (?:is|be|becomes?|acts? as|serves? as|remains?|has|have|holds?|accepts?)
    {gap(40)}{_EXCLUSIVE}{_NOT_DEALING}
    |only ({PARTIES}) (?:may|can|shall|will)|({PARTIES}) alone
""")
_TRADE = phrase(r"""
    (?:purchas|buy|obtain|sourc|procur|order|sell|suppl|us|work|deal|provid|tak|get|acquir
        |distribut|promot|manufactur|ship|stock|plac|rout|send)(?:e|es|s|y|ies)?\b
""")
_ALL_NEEDS = phrase(rf"""
    (?:all|100 ?%|entire|whole|every\w*)\b{gap(70)}\b
        (?:requirements?|needs?|output|production|from @|to @|through @)
""")
_AFTERWARDS = pattern(r"""
    (?: period)?\)?,? (?:immediately )?
        (?:thereafter|after(?:wards?)?\b|following|from (?:the )?(?:\w+ of )?
    (?:termin|expir|end|closing|completion)|beyond|post|subsequent to|more\b|once\b
    |of (?:the )?(?:termin|expir)|later)
""")
_FROM_START = re.compile(
    r"[^,;]{0,14}?the (?:effective|commencement|start|launch|date (?:of this|hereof)|first)"
)
_ENDING = phrase(r"terminat|expir|ends?\b|ended|leav|ceas|closing|completion")
_AFTER_END_FOR = phrase(r"""
    (?:(?:after|upon|following|on)\b[^;]{0,40}(?:terminat|expir|ends)[^;]{0,200}for|plus
    |thereafter,? for)(?: a period of| a further)? $
""")
# "Shall not be required to buy" forbids nothing.
_NO_DUTY = phrase(r"""
    (?:not|no) (?:be )?(?:required|obligated|obliged|obligation|prevent|restrict|prohibit|liab
        |respons)
""")
_PERIOD_TERM = re.compile(r"(?:restrict\w+|non-?compet\w+|restraint) (?:period|term)")


@dataclass(slots=True)
class Exclusivity(Record):
    bound: tuple[str, ...] = ()
    binds_affiliates: bool = False


@dataclass(slots=True)
class NonCompete(Exclusivity):
    tail_months: float | None = None


Restraint = tuple[Sentence, tuple[str, ...]]


def read_exclusivity(passage: Passage) -> Exclusivity:
    terms = Exclusivity()
    _read_bound(terms, passage, lambda text: _exclusive(passage, text) or _forbidden(text))
    return terms


def read_non_compete(passage: Passage) -> NonCompete:
    terms = NonCompete()
    restraints = _read_bound(terms, passage, _forbidden)
    stated = [sentence for sentence, _ in restraints] or passage.close[:1]
    lasting = [n for s in stated for n in passage.following(s) if _goes_on(n.text)]
    if any(_PERIOD_TERM.search(s.text) for s in stated):
        lasting += filter(None, [passage.definition(_PERIOD_TERM)])
    tails = [(s, tail) for s in [*stated, *lasting] for tail in _tails(s.text)]
    if tails:
        sentence, tail = tails[0]
        passage.rely_on(sentence)
        terms.tail_months = tail.months
        terms.doubt(
            "tail_months", when=not tail.sure_in_months or len({t.months for _, t in tails}) > 1
        )
    else:
        terms.doubt(
            "tail_months", when=any(p.unit for s in [*stated, *lasting] for p in periods(s.text))
        )
    return terms


def _goes_on(text: str) -> bool:
    return bool(
        re.search(r"(?:this|that|the|these) (?:restri|covenant|promise|obligation|ban|bar)", text)
    )


def _read_bound(
    terms: Exclusivity, passage: Passage, bound_by: Callable[[str], tuple[str, ...]]
) -> list[Restraint]:
    found = [(s, who) for s in passage.close if (who := bound_by(s.text))]
    shown = [r for r in found if r[0].nearness is Nearness.EVIDENCE]
    restraints = shown or found
    bound = [token for _, who in restraints for token in who]
    terms.bound = terms.parties("bound", bound, passage.cast)
    anyone = passage.cast.named(token for _, who in found for token in who)
    terms.doubt("bound", when=anyone != terms.bound)
    passage.rely_on(*(sentence for sentence, _ in restraints))
    terms.binds_affiliates, unsure = reaches_affiliates(passage, restraints)
    terms.doubt("binds_affiliates", when=unsure)
    return restraints


def _named(act: Act) -> tuple[str, ...]:
    return tuple(token for token in act.actors if token not in (OTHER, THAT))


def _forbidden(text: str) -> tuple[str, ...]:
    """The parties that the sentence forbids to deal or compete."""
    if re.match(r"nothing|.{0,40}\bnothing (?:in|here)", text):
        return ()
    barred = [act for act in acts(text, _DEAL) if act.negated and not _frees(text, act)]
    barred += [act for act in acts(text, _STAY_OUT) if not act.negated]
    if not barred and re.search(
        r"(?:ensure|procure|cause|see to it|make sure)\b.{0,60}?\b(?:neither|no|not|none)\b", text
    ):
        barred = list(acts(text, phrase("ensure|procure|cause|see to it|make sure")))
    return tuple(dict.fromkeys(token for act in barred for token in _named(act)))


def _frees(text: str, act: Act) -> bool:
    return bool(_NO_DUTY.search(text, act.head, act.start + 40))


def _exclusive(passage: Passage, text: str) -> tuple[str, ...]:
    """The parties that give somebody exclusive rights or promise to deal with one party only."""
    bare = without_brackets(text)
    sole = _EXCLUSIVELY.search(bare)
    if sole and (
        grants := [
            a for a in acts(text, _GRANT) if not a.negated and a.start < sole.start() and _named(a)
        ]
    ):
        return _named(grants[0])
    if holder := _IS_SOLE.search(bare):
        return passage.cast.others(tokens(holder[0])[:1])
    for act in acts(text, _TRADE):
        if act.negated or act.modal in ("may", "can") or not _named(act):
            continue
        only = re.compile(r"exclusively|solely|only\b|exclusive basis|as its (?:sole|exclusive)")
        if only.search(bare, act.head, act.end + 200) or _ALL_NEEDS.search(
            bare, act.end, act.end + 160
        ):
            return _named(act)
    return ()


def _tails(text: str) -> list[Period]:
    return [period for period in periods(text) if _runs_after_term(text, period)]


def _runs_after_term(text: str, period: Period) -> bool:
    if "anniversary" in text[period.start : period.end]:
        return bool(_ENDING.search(text, period.end, period.end + 50))
    if _AFTERWARDS.match(text, period.end):
        return not _FROM_START.match(text, period.end)
    return bool(period.unit and _AFTER_END_FOR.search(text[: period.start][-300:]))
