"""Whose liability a limit protects."""

import re
from collections.abc import Sequence
from functools import partial

from veridict.analysis.agents.caps.carve_outs import without_exceptions
from veridict.analysis.agents.caps.limits import Limit
from veridict.analysis.agents.caps.statements import Statement
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations.actors import EACH_PARTY
from veridict.analysis.agents.records import CapType
from veridict.analysis.terms.grammar import PARTIES, acts, tokens, without_brackets
from veridict.analysis.terms.parties import EACH, Cast
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.readers.cap_ceilings import protected

_INDEMNIFY = phrase(r"indemnify\b")
_NAME = r"(?:the |an? |any |each |no )?((?:[\w@&.-]+ ){0,3}?[\w@&.-]+)"
_NAMED = [
    phrase(rf"""
        liability (?:(?:per|for) \w+ )?of (?:each of )?{_NAME}
        [ ](?:for|under|to|shall|will|arising|in|with)\b
    """),
    phrase(rf"(?:event|case|circumstances)\s+(?:shall|will) {_NAME}(?: be\b| have\b|'s? )"),
    pattern(rf"""
        (?:^|[,;] |that )\s{{0,400}}{_NAME}
        (?:'s? (?:\w+ ){{0,3}}liability| (?:shall|will) (?:not )?(?:be|have) )
    """),
]
_RELEASED = phrase(r"claims? against any ([a-z]+(?: [a-z]+)?),")
_DISCLAIMER = phrase(rf"({PARTIES}) (?:hereby |\w+ly )?disclaims\b")
_SPARED = phrase(rf"""
    (?:no (?:event|case|circumstances) (?:shall|will)|neither|none of|for which|the most(?: that)?)
    [ ]({PARTIES}(?:, {PARTIES})*)
""")
_NO_PERSON = phrase(r"""
    liab|damages|loss|claim|arbitra|tribunal|panel|amount|agreement|section|there|it\b|such|this
    |aggregate|total|maximum|award|foregoing|neither
""")


def protects(case: Case, statement: Statement, limit: Limit) -> tuple[str, ...]:
    """The parties' roles or, for someone who is not on the roll, the sentence's own words."""
    cast = case.parties
    named = partial(_roles, cast)
    text = without_exceptions(statement.text)[: limit.measure[0]]
    return (
        _named(statement, text, limit.start, [_RELEASED])
        or named(protected(cast, text[limit.start :]))
        or named(tokens(" ".join(_SPARED.findall(without_brackets(text), limit.start))))
        or _named(statement, text, limit.start, _NAMED)
        or named(_indemnitors(text, limit) or protected(cast, text))
        or named(tokens(" ".join(_DISCLAIMER.findall(text))))
    )


def _roles(cast: Cast, whose: Sequence[str]) -> tuple[str, ...]:
    roles = cast.named(whose)
    return (EACH_PARTY,) if EACH in whose and len(roles) < 2 else roles


def _indemnitors(text: str, limit: Limit) -> tuple[str, ...]:
    promises = acts(text, _INDEMNIFY) if limit.kind is CapType.INDEMNITY_CAP else ()
    return next((act.actors for act in promises if act.actors), ())


def _named(
    statement: Statement, text: str, start: int, ways: list[re.Pattern[str]]
) -> tuple[str, ...]:
    for words in ways:
        if found := words.search(without_brackets(text)[start:]):
            name = statement.quote(start + found.start(1), start + found.end(1))
            if name[:1].isupper() and not _NO_PERSON.search(found[1]):
                return tuple(re.split(r"(?i) (?:and|or) ", name))
    return ()
