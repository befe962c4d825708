"""Exclusivity and non-competes: who is held back, and how far that reaches."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from veridict.analysis.terms.grammar import PARTIES, Act, acts, modals, tokens, without_brackets
from veridict.analysis.terms.lists import limbs
from veridict.analysis.terms.parties import OTHER, THAT, Cast
from veridict.analysis.terms.passage import Nearness, Passage
from veridict.analysis.terms.patterns import gap, joined, pattern, phrase
from veridict.analysis.terms.readers.reach import reaches_affiliates
from veridict.analysis.terms.readers.tail import read_tail
from veridict.analysis.terms.record import Record, Statement
from veridict.analysis.terms.roll import SUPPLYING_ROLES

_RIVALRY = phrase(r"""
    compet|rival|similar|other\b(?! than the)|another|third[ -]part|any ?(?:one|body)
    |else(?:where)?\b
    |any (?:person|entity|business|compan)|itself|directly or indirectly
""")
_DEALING = phrase(r"""
    (?:sell|sale|suppl|appoint|grant|licen[cs]|market|distribut|promot|engag|develop|manufactur
        |purchas
    |buy|sourc|operat|own\b|carry|endors|work|open|run\b|set up|start|launch|stock|invest|advertis
    |business|commerciali[sz]|produc|trad|deal|releas|offer|provid|acqui|compet|serv|let\b|leas
    |publish|hir)
""")
_STAYS_OUT = pattern(r"""
    [^;]{0,80}?\b(?:(?:stay|keep)s? (?:\w+ )?(?:out|away|clear)|refrain|abstain|cease|steer clear
        |stop|avoid
    |wait|no ?one but|nobody but
    |(?:ensure|procure|cause|see to it|make sure)\b[^;]{0,60}?\b(?:neither|no|not|none)\b)
""")
# "Shall not be required to buy" forbids nothing.
_NO_DUTY = phrase(r"""
    (?:not|no) (?:be |have )?(?:required|obligated|obliged|obligation|prevent|restrict|prohibit|liab
    |respons|deemed|construed|unreasonably|apply|limit|longer|guarant|any (?:right|oblig|liab))
    |(?:prevent|restrict|prohibit|limit|preclude)s? @|need not
""")
_EXCLUSIVE = joined(r"""
    (?<!non-)(?<!non )(?<!non- )(?<!not )(?<!not an )(?<!not the )
    \b(?:exclusiv(?:e|ely|ity)|sole|(?<=the )only|(?<=its )only|(?<=one and )only|(?<='s )only)\b
    (?! (?:and \w+ )?(?:remed|jurisd|venue|of\b|property|owner|discretion|respons|cost|expense|liab
    |risk|purpose|option|control))
""")
_EXCLUSIVELY = re.compile(_EXCLUSIVE)
_GRANT = phrase(r"""
    (?:grant(?:s|ed)?|appoint(?:s|ed)?|gives?|given|engages|designates?|retains|licenses|names|makes
    |provides|hires|awards|chooses|selects)\b
""")
_COMMITS = phrase(r"commits|dedicates|buys|purchases|sources")
_HOLDER = phrase(rf"""
    (?<!by )(?P<is>{PARTIES})(?:,[^,]{{0,80}},| and its \w+)? +(?:\w+ ){{0,2}}?
        (?:is|be|becomes?|acts? as|serves? as|remains?|has|have|holds?|accepts?|gets|enjoys?)\b
        {gap(40)}{_EXCLUSIVE}
    |(?P<owns>@\d+)'s (?:\w+ )?(?:rights?|licen[cs]e|appointment)\b{gap(120)}\b
        (?:is|are|be) {_EXCLUSIVE}
    |(?:only|(?:no ?one|nobody|no other \w+) (?:but|except|other than)) (?P<only>{PARTIES}) (?:may
        |can|shall|will|is|has)
    |(?P<alone>{PARTIES}) alone|(?:reserved|exclusive(?:ly)?) (?:to|for) (?P<reserved>{PARTIES})
    |exclusively \w+ed by (?P<by>{PARTIES})
""")
_ONE_SOURCE = phrase(rf"""
    exclusively|(?:solely|only|alone) (?:from|to|with|through|for|by|use|buy|sell|purchase)|only @
    |@\w+(?:'s \w+)? (?:alone|only)|exclusive basis|as its (?:sole|exclusive|only)
    |(?:nobody|no ?one) (?:else|but|other)
    |(?:all|100 ?%|entire|whole|every\w*)\b{gap(70)}
        \b(?:requirements?|needs?|demand|output|production|(?:from|to|through|with) @)
""")


@dataclass(slots=True)
class Exclusivity(Record):
    bound: tuple[str, ...] = ()
    binds_affiliates: bool = False


@dataclass(slots=True)
class NonCompete(Exclusivity):
    tail_months: float | None = None


Finder = Callable[[Cast, str], tuple[str, ...]]


def read_exclusivity(passage: Passage) -> Exclusivity:
    terms = Exclusivity()
    _read_bound(terms, passage, [_deals_exclusively, _barred_from_dealing])
    return terms


def read_non_compete(passage: Passage) -> NonCompete:
    terms = NonCompete()
    restraints = _read_bound(terms, passage, [_barred_from_dealing, _deals_exclusively])
    terms.tail_months, unsure = read_tail(passage, [sentence for sentence, _ in restraints])
    terms.doubt("tail_months", when=unsure)
    return terms


def _read_bound(terms: Exclusivity, passage: Passage, finders: list[Finder]) -> list[Statement]:
    cast = passage.cast
    found = next(filter(None, (_restraints(passage, finder) for finder in finders)), [])
    guessed = not found
    for fallback in (_barred, _grantor, _first_to_promise):
        found = found or _restraints(passage, fallback)
    restraints = [r for r in found if r[0].nearness is Nearness.EVIDENCE] or found
    terms.bound = terms.parties_across("bound", restraints, cast)
    anyone = cast.named(token for _, who in found for token in who)
    terms.doubt("bound", when=guessed or anyone != terms.bound)
    passage.rely_on(*(sentence for sentence, _ in restraints))
    terms.binds_affiliates, unsure = reaches_affiliates(passage, restraints)
    terms.doubt("binds_affiliates", when=unsure)
    return restraints


def _restraints(passage: Passage, finder: Finder) -> list[Statement]:
    operative = (s for s in passage.close if not s.text.startswith("whereas"))
    return [(s, who) for s in operative if (who := finder(passage.cast, s.text))]


def _named(act: Act) -> tuple[str, ...]:
    return tuple(token for token in act.actors if token not in (OTHER, THAT))


def _bans(text: str) -> list[tuple[Act, str]]:
    """Each prohibition, with the words that say what is prohibited."""
    return [
        (act, limb[act.head : act.end])
        for limb in dict.fromkeys([text, *limbs(text)])
        for act in modals(limb)
        if act.negated or (act.modal != "may" and _STAYS_OUT.match(limb, act.start))
        if not _NO_DUTY.search(limb, act.head, act.start + 30)
    ]


def _barred(_: Cast, text: str) -> tuple[str, ...]:
    return tuple(token for act, _ in _bans(text) for token in _named(act))


def _barred_from_dealing(_: Cast, text: str) -> tuple[str, ...]:
    return tuple(
        token
        for act, what in _bans(text)
        if _RIVALRY.search(what) or _DEALING.search(what) or _STAYS_OUT.match(what)
        for token in _named(act)
    )


def _grantor(cast: Cast, text: str) -> tuple[str, ...]:
    """An exclusive licence or appointment binds whoever gave it."""
    return cast.in_role(*SUPPLYING_ROLES) if _EXCLUSIVELY.search(text) else ()


def _first_to_promise(_: Cast, text: str) -> tuple[str, ...]:
    promisor = next((a.actors for a in modals(text) if a.actors and a.modal != "may"), ())
    return promisor or tokens(text)[:1]


def _deals_exclusively(cast: Cast, text: str) -> tuple[str, ...]:
    """The parties that give somebody exclusive rights or promise to deal with one party only."""
    shut_out = [t for act, what in _bans(text) if _RIVALRY.search(what) for t in _named(act)]
    bare = without_brackets(text)
    sole = _EXCLUSIVELY.search(bare)
    grants = [a for a in acts(text, _GRANT) if sole and not a.negated and a.start < sole.start()]
    if grantor := next(filter(None, map(_named, reversed(grants))), None):
        return (*grantor, *shut_out)
    if holder := _HOLDER.search(bare):
        return (*cast.others(tokens(holder[holder.lastgroup or 0])), *shut_out)
    committed = [
        token
        for act in (*modals(text), *(replace(a, end=len(text)) for a in acts(text, _COMMITS)))
        if not act.negated and (only := _ONE_SOURCE.search(bare, act.start, act.end))
        if act.modal not in ("may", "can") or "only" in only[0]
        for token in _named(act)
    ]
    return (*committed, *shut_out)
