"""The claims that a limit does not reach, in the contract's words."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter

from veridict.analysis.agents.caps.limits import Limit
from veridict.analysis.agents.caps.statements import Statement, Statements
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import CapType
from veridict.analysis.terms.grammar import without_brackets
from veridict.analysis.terms.patterns import gap, joined, pattern, phrase
from veridict.documents.model import Span

_EXCEPT = joined(r"""
    (?:except(?:ing)?(?! that)|other than|save(?! that)|excluding|exclusive of|apart from
    |unless|absent|with the exception of|in the absence of
    |without (?:affecting|prejudice to|limiting(?= (?:\S+ ){1,2}indemni)))\b
    (?: only)?(?: (?:for )?(?:in the (?:case|event) of|in cases? of|with (?:respect|regard) to
        |in (?:connection with|respect of|relation to)|as to)| for\b)?
""")
_MAIN_CLAUSE = joined(r"""
    (?:in no (?:event|case)|under no|neither\b|no @|nor shall|whether (?:arising|in|based)|even if
    |(?<=[,: ] )(?:@\w+(?:'s?)?(?:,? (?:and|or) [^,]{0,40}?)? (?:(?:shall|will|is)\b
            |hereby|waives
            |(?:\w+ly )?disclaims
            |total|aggregate|liability\b(?! for| under)|max|entire|cumul|sole)
        |the (?:total|aggregate|maximum|liability of|entire|cumul)|to the (?:\w+ )?extent permitted
        |(?:aggregate|total) (?:damages|liability)\b
        |(?:and )?(?:notwithstanding|regardless)|provided\b|in the event @|if @)
    |(?<=, )(?:@\w+|the|its)\b(?:(?! that | which )[^,;]){0,160}?
        \b(?:shall|will|waives?|(?:is|are) limited)\b)
""")
_BRACKETED = pattern(rf"\({_EXCEPT}((?:[^()]|\([^()]*\))*)\)")
_OPEN = pattern(rf"""
    \b{_EXCEPT}(.*?)(?=(?<!\w){_MAIN_CLAUSE}|; (?!(?:and |or )?\s\s)|\. [a-z]{{3}}|$)
""")
_NO_CLAIM = pattern(r"""
    [ ,]*(?:(?:as|to the extent|where) (?:may be |is )?(?:\w+ly |otherwise |above |herein ){0,3}
        (?:provided|set (?:forth|out)|stated|specified|agreed|prohibited|required)
        (?![^,]*\b(?:sections?|articles?|clauses?|paragraphs?) ?[\divx])
    |(?:\w+ly |otherwise ){1,2}(?:provided|stated|agreed)|and until|until|taxes|vat\b
    |reimburs\w+ expenses|expenses|(?:actual|direct) damages|any other (?:rights?|remed))
""")
_LIMITATION = joined(r"""
    (?:limitations?|limits?|exclusions?|caps?|waivers?|basket|deductible|foregoing
    |preceding sentence|(?:section|clause|article|paragraph)s?(?: [\d.]+)?)
""")
_LIFTED = phrase(rf"""
    (?P<subject>{_LIMITATION}\b{gap(160)}) (?:shall|will|do|does) (?:not|neither)[ ]
        (?:\(?\w+\)? ){{0,3}}?
        (?:apply|be applicable|limit|exclude|restrict)\b(?: or \w+)?
        (?: to(?: limit)?| for| in (?:the (?:case|event)|respect) of| with respect to
            | in connection with)?
    |(?P<nothing>(?:nothing|none of the {_LIMITATION})\b{gap(140)})
        \b(?:limit|exclude|restrict|appl(?:y|ies) to)s?\b
        (?:,? (?:or |and )?(?:limit|exclude|restrict)s?\b)*
    |(?P<neither>neither @\w+|@\w+ (?:does not|shall not)) (?:limit|exclude)s?(?: or \w+)?
""")
_CUES = (
    "construed to",
    "deemed to limit",
    "shall neither",
    "not affect",
    "not restrict",
    "not apply",
    "not be applicable",
    "not limit ",
    "nothing",
    "none of the",
    "exclude",
)
_CLAIMS = phrase(r"""
    liab|damages|indemn|fraud|negligen|misconduct|breach|loss|claims?\b|obligation|death|representat
""")
_AT_LARGE = phrase(r"nothing (?:contained )?(?:in this agreement|herein)|neither @")
_GRAVE_CLAIMS = phrase(rf"(?:liabilit|claim|remed|recover){gap(120)}(?:fraud|death|negligen)")
_ANOTHER_SECTION = phrase(r"(?<!this )(?:section|clause|article)s? \d")
_LOOKS_BACK = phrase(r"foregoing|preceding|above|such")
_OF_LIMITS = phrase(r"liab|limitations?\b|caps?\b|basket|deductible")
_OF_AMOUNTS = phrase(r"caps?\b|maximum|monetary|dollar")
_OF_FLOORS = phrase(r"basket|deductible|threshold")
_OF_LOSSES = phrase(r"consequential|waiver|(?<!and )(?<!or )exclusion\b(?! (?:and|or))")
_LIMIT_NAME = phrase(r"(?:cap|basket|deductible|threshold)\b")
_UNNAMED = phrase(r"limit|foregoing|section|clause|article")
_ITEM = re.compile(
    r"(?<![\w)])(?<!\d )\(?(?:[a-h]|[ivx]{1,4}|[xyz1-9])\)(?= (?!of |above|below|and |or ))"
)
_LIFT_ENDS = pattern(r"; (?!(?:and |or )?\(?\w{1,4}\))(?=@|provided|and |in no)|\. (?=[a-z]{3})|$")
_FULL_STOP = re.compile(r"[a-z]{5}\. ")
_NEAR = 5000
"""How far "the foregoing" or "this Section" is taken to reach, in characters."""
_MOST_LIFTS = 60


@dataclass(frozen=True, slots=True)
class _Lift:
    """A sentence, or a proviso, that takes claims out of limits stated elsewhere."""

    statement: Statement
    at: int
    subject: str
    claims: tuple[str, ...]
    cited: tuple[Span, ...]


def carve_outs(
    case: Case, statement: Statement, limit: Limit, every: list[Limit]
) -> tuple[str, ...]:
    own = _own_exceptions(statement, limit, every)
    lifts = (lift for lift in case.once(_lifts) if _reaches(case, lift, statement, limit))
    return tuple(dict.fromkeys([*own, *(claim for lift in lifts for claim in lift.claims)]))


def without_exceptions(text: str) -> str:
    """With spaces in their place, so that offsets hold."""
    for match in _exceptions(text):
        text = text[: match.start()] + " " * len(match[0]) + text[match.end() :]
    return text


def _exceptions(text: str) -> list[re.Match[str]]:
    opened = list(_OPEN.finditer(without_brackets(text)))
    bracketed = [
        match
        for match in _BRACKETED.finditer(text)
        if not any(outer.start() < match.start() < outer.end() for outer in opened)
    ]
    return sorted([*opened, *bracketed], key=re.Match.start)


def _own_exceptions(statement: Statement, limit: Limit, every: list[Limit]) -> Iterator[str]:
    text = statement.text
    end = min((o.start for o in every if o.start >= limit.measure[1]), default=len(text))
    for match in _exceptions(text):
        start, stop = match.span(1)
        opens = match.start() < 3 and not _FULL_STOP.search(text, stop, limit.mark)
        in_figure = limit.has_amount and limit.measure[0] <= start < limit.measure[1]
        holds_limit = any(match.start() <= other.mark < stop for other in every)
        placed = (opens or limit.start <= match.start() < end) and not in_figure
        if placed and not holds_limit and not _NO_CLAIM.match(text, start):
            yield from _items(statement, start, stop)


def _items(statement: Statement, start: int, end: int) -> list[str]:
    """One entry for each numbered item, or else the whole."""
    marks = list(_ITEM.finditer(statement.text, start, end))
    if len(marks) < 2 or marks[0].start() - start > 40:
        marks = []
    starts = [mark.end() for mark in marks] or [start]
    ends = [*(mark.start() for mark in marks[1:]), end]
    return [words for a, b in zip(starts, ends, strict=True) if (words := statement.quote(a, b))]


def _lifts(case: Case) -> list[_Lift]:
    found = (_lift(case, statement) for statement in case.once(Statements).with_any(*_CUES))
    return list(islice(filter(None, found), _MOST_LIFTS))


def _lift(case: Case, statement: Statement) -> _Lift | None:
    text = statement.text
    match = _LIFTED.search(text)
    if not match or text.startswith(" from ", match.end()) or not _CLAIMS.search(text, match.end()):
        return None
    end = next(_LIFT_ENDS.finditer(text, match.end())).start()
    subject = match[match.lastgroup or 0]
    claims = tuple(_items(statement, match.end(), end))
    return _Lift(statement, match.start(), subject, claims, tuple(_cited(case, statement, subject)))


def _cited(case: Case, statement: Statement, subject: str) -> Iterator[Span]:
    references = case.outline.references
    first, last = (
        bisect_left(references, at, key=attrgetter("span.start"))
        for at in (statement.span.start, statement.span.end)
    )
    for reference in references[first:last]:
        named = re.search(rf"(?<![\w.]){re.escape(reference.number.lower())}(?!\.?\w)", subject)
        if named and reference.target is not None:
            yield case.outline.clauses[reference.target].extent


def _reaches(case: Case, lift: _Lift, statement: Statement, limit: Limit) -> bool:
    if not _fits(lift.subject, limit.kind):
        return False
    if lift.statement is statement:
        return lift.at > limit.mark
    if lift.cited:
        return any(span.overlaps(statement.span) for span in lift.cited)
    if names := _defined_names(case, lift.subject):
        return not names.isdisjoint(_LIMIT_NAME.findall(statement.text))
    if _AT_LARGE.match(lift.subject) and _GRAVE_CLAIMS.search(lift.statement.text):
        return lift.statement.clause.part is statement.clause.part
    return not _ANOTHER_SECTION.search(lift.subject) and _is_beside(case, lift, statement)


def _defined_names(case: Case, subject: str) -> set[str]:
    """Where "the Cap" is a defined term, it means the limit of that name and no other."""
    names = set() if _UNNAMED.search(subject) else set(_LIMIT_NAME.findall(subject))
    return names if names <= case.once(_defined_terms) else set()


def _defined_terms(case: Case) -> set[str]:
    return {definition.term.lower() for definition in case.outline.definitions}


def _is_beside(case: Case, lift: _Lift, statement: Statement) -> bool:
    """Whether "the foregoing" or "this Section" can mean the limit in a nearby sentence."""
    clause, start = lift.statement.clause, lift.statement.span.start
    distance = start - statement.span.start
    if abs(distance) > _NEAR or (distance < 0 and _LOOKS_BACK.search(lift.statement.text, 0, 80)):
        return False
    if clause.extent.overlaps(statement.span):
        return True
    # A clause that opens with the exception speaks for its neighbours.
    opens = not case.text[clause.body_start : start].strip()
    parent = case.outline.clauses[clause.parent] if clause.parent is not None else None
    siblings = parent.extent.overlaps(statement.span) if parent else abs(distance) < _NEAR / 4
    return opens and siblings and bool(_OF_LIMITS.search(lift.statement.text))


def _fits(subject: str, kind: CapType) -> bool:
    """Whether words such as "the Basket" can mean this kind of limit."""
    named = {
        CapType.LIABILITY_CAP: _OF_AMOUNTS,
        CapType.INDEMNITY_CAP: _OF_AMOUNTS,
        CapType.DEDUCTIBLE: _OF_FLOORS,
        CapType.DAMAGES_LIMITATION: _OF_LOSSES,
    }
    meant = [key for key, words in named.items() if words.search(subject)]
    return not meant or kind in meant
