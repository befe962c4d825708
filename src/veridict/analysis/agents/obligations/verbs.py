"""Finds the verb that a "shall" governs."""

import re

from veridict.analysis.agents.obligations.wording import VERBS
from veridict.analysis.terms.patterns import pattern

_WORD = re.compile(r"[a-z][a-z-]*")
_BEFORE_VERB = pattern(r"""
    (?:[ :•]+(?:not|never|to|also|then|first|further|either|neither|hereby|only|always|thereafter
    |forthwith|itself|each|and|at all times|(?!apply|supply|comply|reply|rely)\w+ly)\b)*[ :•]*
""")
_ASIDE = pattern(r"""
    ,|(?:at|in|on|upon|within|during|for|from|as|with|without|under|by|no|later|prior|after|before
    |if|when|subject|the|throughout|through|or|of|any|a|an|its|this|such|all|time|except)\b
""")
_AFTER_ASIDE = re.compile(r",[^,;:•]{1,160}, (?=[a-z]+ [^:]*$)(?!and |to |not )")
_NOT_BEFORE_VERB = re.compile(r"\b(?:the|an?|its|any|such|of|this|written|\w+'s|each|or|may) $")
_REACH = 440


def verb_after(bare: str, start: int) -> int | None:
    """The verb that a modal governs, past adverbs and asides."""
    gap = _BEFORE_VERB.match(bare, start)
    at = gap.end() if gap else start
    if not _ASIDE.match(bare, at):
        return at if _WORD.match(bare, at) else None
    limb = bare.find("; provided", at, at + _REACH)
    for word in _WORD.finditer(bare, at, limb if limb > 0 else at + _REACH):
        if word[0] in VERBS and not _NOT_BEFORE_VERB.search(bare, word.start() - 24, word.start()):
            return word.start()
    unlisted = _AFTER_ASIDE.match(bare, at)
    return unlisted.end() if unlisted and not _ASIDE.match(bare, unlisted.end()) else None
