"""The words of one sentence that rule out kinds of loss."""

import re
from collections.abc import Iterator

from veridict.analysis.agents.caps.limits import Limit, end_of, limb_start
from veridict.analysis.agents.records import CapType
from veridict.analysis.terms.grammar import without_brackets
from veridict.analysis.terms.patterns import gap, pattern, phrase

_LOSSES = phrase(r"""
    (?:consequential|indirect|incidental|punitive|exemplary|special|speculative|treble)\b
        [ ,/;.]+(?:[\w-]+[ ,/]+){0,12}?(?:damages?|loss(?:es)?)\b
    |(?:lost|loss(?:es)? of) (?:\w+ ){0,2}?(?:profits?|revenues?|goodwill)\b
""")
_EXCLUDES = phrase(rf"""
    (?:not|no|neither|never|nor|none)\b(?! limited){gap(330)}\b
        (?:(?:be|is|are) (?:held )?(?:liable|responsible)|ha(?:ve|s) any (?:\w+ ){{0,2}}liability
        |(?:entitled|right) to(?: recover| claim| seek)?|recover|seek|assert
        |(?:shall|will|may) claim|owes?
        |liability\b{gap(100)}\binclude|award)\b
    |no (?:\w+ or )?(?:liability|responsibility)|not (?:liable|responsible)
    |(?:waives?|disclaims?|excludes?)\b{gap(80)}\b(?:rights?|claims?|liabilit(?:y|ies)|any|all)\b
    |following\b{gap(60)}\b(?:are|is) (?:\w+ )?excluded
    |(?:damages|losses)"? (?:shall|will|do|does) not include
""")
_EXCLUDED_AFTER = pattern(r"""
    [^;]{0,120}?\b(?:(?:are|is) (?:\w+ ){0,2}(?:excluded|waived|disclaimed|not recoverable)
    |(?:shall|will|may) not be (?:recover|award))
""")
_LOSSES_END = pattern(r"""
    ,? \(?(?:even if|even though|whether|regardless|however|howsoever|irrespective|except|unless
        |provided|(?<!damages )other than|save |notwithstanding|in each case
        |(?:and )?(?:on|under) any (?:\w+ )?theory
        |and agrees? that|and @each|(?:are|is) (?:\w+ ){0,2}(?:excluded|waived|disclaimed))
    |,? (?:and|or|nor) (?:\(\w\) )?(?:in no |neither |the (?:\w+ ){0,2}liability
        |@\w+(?:'s (?:\w+ ){0,3}(?:liab|remed)| shall| will))
    |; (?!(?:and |or )?(?:\w{1,3}\)
        |\s++(?!@|in no|neither|(?:\w+ ){0,3}liab|[^;]*\b(?:shall|will))))
    |(?<=[a-z]{5})\. |$
""")
_SPARES = phrase(r"nothing\b|not (?:apply|limit|exclude|preclude)\b")
_FOR = pattern(r"""
    \b(?:for|under any theory for)\b:? (?!any (?:reason|cause)|the avoid|and |or |negligence)
""")
_OCCASION = phrase(r"(?:by reason of|on account of|because of|upon) (?:\w+ )?(?:terminat|expir)")
_CLAIM_VERBS = ("recover", "claim", "seek", "include", "excluded")
_CLAIMED_FROM = pattern(r"(?: from @\w+)?")


def exclusions_in(text: str, amounts: list[Limit]) -> Iterator[Limit]:
    floor = 0
    for losses in _LOSSES.finditer(text):
        at = losses.start()
        if at < floor:
            continue
        start, end = limb_start(text, at, floor), end_of(text, losses.end(), _LOSSES_END)
        denial = _EXCLUDES.search(text, start, at)
        # "No liability for direct or indirect loss above $1m" is a cap, and excludes nothing.
        capped = any(at < a.mark < end and a.start <= at for a in amounts)
        spared = _SPARES.search(text, denial.start() if denial else start, at)
        if (denial or _EXCLUDED_AFTER.match(text, losses.end())) and not (capped or spared):
            head = _head(text, denial, at) if denial else at
            yield Limit(CapType.DAMAGES_LIMITATION, start, at, (head, end))
            floor = end


def _head(text: str, denial: re.Match[str], losses: int) -> int:
    """Where the list of losses opens, which may be before the first kind that we know."""
    opening = _FOR.search(without_brackets(text), denial.end(), losses)
    if opening:
        occasion = _OCCASION.search(text, denial.end(), opening.start())
        return occasion.start() if occasion else opening.end()
    asked = _CLAIMED_FROM.match(text, denial.end())
    return asked.end() if asked and denial[0].endswith(_CLAIM_VERBS) else losses
