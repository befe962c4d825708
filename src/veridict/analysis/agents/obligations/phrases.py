"""Where a phrase of time or condition ends, and whether it belongs to the main verb."""

import re

from veridict.analysis.agents.obligations.wording import VERBS
from veridict.analysis.terms.patterns import pattern

Range = tuple[int, int]

LIMB_END = pattern(r"""
    ;|\.$|,? (?:provided(?:,| that| however)|unless|except|in which|but(?! not lim))\b
    |(?<!limited), to (?!the|an?\b|any|its)|$
""")
_SIDE_CLAUSE = pattern(r"""
    \b(?:which|that|who|if|unless|except|provided|where|when|whereby|including|so long as
    |in the event|in order|to enable|(?<!and )(?:shall|will)(?! cause| procure)
    |(?<!be )(?<!as )(?!specified|designated)(?:made|\w+ed) (?:in \w+ \w+ )?by)\b|;
""")
_PAUSE = pattern(r"""
    [;:•]|\.$|,(?!\d| \d{4})
    | (?:as provided|as set|provided|unless|except|if|but|in the event|to allow|to enable
    |accompanied by|by (?:wire|check|cheque)|via|in accordance|together with
    |in order|in the amount|whether(?! or)|and to
    |for the (?:\w+ )?purposes? of
    |so that|at the address|setting forth|showing|specifying|using)\b
""")
_WORD = re.compile(r"(?<= )(?:and|or) (?:shall |will )?(?:\w+ly )?(\w+)\b")
_IN_A_SERIES = re.compile(r"(?:,(?: [\w'-]+){1,2}){1,6},? (?:and/or|or|and) ")
_UNFINISHED = re.compile(
    r"\b(?:of|the|to|after|following|from|than|either|before|upon|or|and):? ?$"
)
_NEW_CLAUSE = pattern(r"""
    [ ](?:and|or) (?:(?!(?:and|or|that|which|who|as|if|when)\b)[^\s,;]+ ){0,12}
    (?:shall|will|must|may(?! \d))\b(?! have (?:been|\w+ed)\b)
""")
_FIRST_OF_TWO_SUBJECTS = re.compile(r"\b(?:that|which|when|whether) (?:the )?\w+$")


def main_end(bare: str, verb: int, end: int) -> int:
    side = _SIDE_CLAUSE.search(bare, verb, end)
    return side.start() if side else end


def joined_acts(bare: str, start: int, end: int) -> list[re.Match[str]]:
    return [joint for joint in _WORD.finditer(bare, start, end) if joint[1] in VERBS]


def joins(bare: str, verb: int, phrase: int) -> bool:
    """Whether another act is joined on before a phrase, which may then belong to that alone."""
    acts = joined_acts(bare, verb + 24, phrase + 24)
    return "•" in bare[verb:phrase] or any(act.start() < phrase for act in acts)


def phrase_end(bare: str, start: int, end: int) -> int:
    pause = _PAUSE.search(bare, start, end)
    while pause and (series := _IN_A_SERIES.match(bare, pause.start(), end)):
        if series[0].split()[1] in VERBS:
            break
        pause = _PAUSE.search(bare, series.end(), end)
    if pause and _UNFINISHED.search(bare, pause.start() - 12, pause.start()):
        pause = LIMB_END.search(bare, pause.end(), end)
    end = pause.start() if pause else end
    end = _next_clause(bare, start, end)
    return next((act.start() for act in joined_acts(bare, start, end) if act[0][0] == "a"), end)


def _next_clause(bare: str, start: int, end: int) -> int:
    """As in "of delivery and Buyer's right will lapse", but not "that Buyer and Seller will"."""
    for joint in _NEW_CLAUSE.finditer(bare, start, end):
        if not _FIRST_OF_TWO_SUBJECTS.search(bare, max(0, joint.start() - 40), joint.start()):
            return joint.start()
    return end
