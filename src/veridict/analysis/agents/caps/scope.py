"""Whose liability a limit protects, and against which claims."""

import re

from veridict.analysis.agents.caps.carve_outs import without_exceptions
from veridict.analysis.agents.caps.limits import Limit
from veridict.analysis.agents.caps.statements import Statement
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.records import CapType
from veridict.analysis.terms.grammar import PARTIES, acts, tokens, without_brackets
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.readers.cap_ceilings import protected

_LIABILITY = phrase(
    r"(?<='s )liability|(?:the|its|such|total|aggregate|maximum|entire) liability|liable"
)
_SUBJECT = phrase(
    r"liab|indemni|(?:liquidated )?damages|recover|responsib|remed|contribute|obligation"
)
_PURPOSE = phrase(r"""
    (?<!whether )(?:for(?! (?:no|more|the first)\b)|arising|under(?! no )|in connection with
    |with respect to|in respect of|relat(?:ing|ed) to|resulting from|pursuant to|hereunder
    |in relation to|in any matter)\b
""")
_PURPOSE_ENDS = pattern(r"""
    ,? (?:shall|will|is|are|may|must)(?: not| never)?
        (?:,? (?:in (?:no|any|the) \w+|under \w+ \w+),?)?(?: be)?$
    |,? (?:(?:for |in )?(?:an?|any) (?:\w+ ){0,2}(?:amounts?|sums?)|for|which|that)
        (?: in the aggregate)?$
    |,? (?:whether|regardless|however caused|even if)\b|,? (?:shall|will)\b(?:,| not| apply)
    |\s{8}|$
""")
_INDEMNIFY = phrase(r"indemnify\b")
_GENERAL = {
    CapType.LIABILITY_CAP: "liability in general",
    CapType.INDEMNITY_CAP: "liability under the indemnity",
    CapType.DEDUCTIBLE: "claims up to the threshold",
}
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


def purpose(statement: Statement, limit: Limit) -> str:
    """What is limited, up to the verb: "liability for a breach of Section 4"."""
    text = without_exceptions(statement.text)[: limit.mark].rstrip()
    bare = without_brackets(text)
    subjects = [
        subject
        for subject in _LIABILITY.finditer(bare, limit.start)
        if "including" not in bare[: subject.start()][-20:]
    ]
    subject = subjects[-1] if subjects else _SUBJECT.search(bare, limit.start)
    own_noun = subject and subject[0] == "liquidated damages"
    opening = subject if own_noun else subject and _PURPOSE.search(bare, subject.start())
    if not opening:
        return _GENERAL[limit.kind]
    end = next(_PURPOSE_ENDS.finditer(text, opening.start())).start()
    words = statement.quote(opening.start(), end)
    if own_noun:
        return words
    return f"liability {words}" if len(words) > len("under") else _GENERAL[limit.kind]


def protects(case: Case, statement: Statement, limit: Limit) -> tuple[str, ...]:
    """The parties' roles or, for someone who is not on the roll, the sentence's own words."""
    cast = case.parties
    text = without_exceptions(statement.text)[: limit.measure[0]]
    return (
        _named(statement, text, limit.start, [_RELEASED])
        or cast.named(protected(cast, text[limit.start :]))
        or cast.named(tokens(" ".join(_SPARED.findall(without_brackets(text), limit.start))))
        or _named(statement, text, limit.start, _NAMED)
        or cast.named(_indemnitors(text, limit) or protected(cast, text))
        or cast.named(tokens(" ".join(_DISCLAIMER.findall(text))))
    )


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
