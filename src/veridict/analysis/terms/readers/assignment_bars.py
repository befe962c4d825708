"""Finds the sentences that restrict assignment, and whom they bind."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, Act, acts, modals, tokens, without_brackets
from veridict.analysis.terms.parties import EACH, OTHER, PARTY, THAT
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, phrase
from veridict.analysis.terms.readers.assignment_exceptions import (
    split_rule,
)
from veridict.analysis.terms.readers.consent import (
    CONSENT,
    consenter,
    demands_consent,
)

ASSIGN = phrase(r"""
    (?<!non-)(?<!non- )(?<!any )(?<!other )(?<!such )(?<!the )(?<!\ba )(?<!no )(?<!ment or )
    (?:(?<!and )(?<!permitted )(?<!or )assigns|assign(?:ed|able|ing)?|transfer(?:red|r?able|s|ring)?
    |novate[sd]?|(?:hand|pass|sign|make)(?:ed)?
        (?= (?:over|on |it |this |its |the (?:contract|benefit)))
    |do(?:ing)? (?:so|the same|likewise|that)|part with|dispose of|cede
    |(?:give|sell|move)(?= this (?:agreement|contract))
    |(?:make|effect|permit) (?:an|any) assignment)\b
""")
_WHAT = phrase(r"""
    agreement|contract|lease|rights?\b|obligations|hereunder|licen[cs]e|interests?\b|duties|it\b
    |do(?:ing)? (?:so|the same|likewise|that)|benefit|these terms|deed|franchise
""")
_CONSENT = phrase(CONSENT)
_ONLY_WITH = phrase(rf"""
    (?:only (?:with|if|after|upon|once|when|where)|subject to|with|upon|after|provided|if|once
    |so long as|as long as)\b(?:(?!without|not\b)[^;]){{0,60}}?\b{CONSENT}
""")
_NEEDS_CONSENT = phrase(rf"""
    (?:requires?|needs?|subject to|(?:must|shall|will) (?:first )?(?:obtain|get|seek|have|ask))
        \b{gap(50)}\b{CONSENT}
    |{CONSENT}{gap(40)}\b(?:is|be) (?:required|needed|obtained)
    |without{gap(50)}\b{CONSENT}{gap(120)}\b(?:void|breach|default|no effect|ineffective|prohibited)
""")
TRANSFER = phrase(r"assign(?!s\b|ee)|transfer|novat")
_ONLY_THE_STANDARD = re.compile(r"[^;]{0,80}\b(?:withh[eo]ld|refus|assignee|permitted assign)")
_BY_WHOM = phrase(rf"""
    (?:assignment|transfer|novation)s?\b{gap(80)}(?<!consent )(?<!approved )
        (?<!writing )\bby (?:either )?({PARTIES})
""")
_NO_ASSIGNMENT = phrase(rf"""
    no (?:\w+ or )?(?:assignment|transfer)\b{gap(200)}\b
        (?:without|unless|until|is (?:allowed|permitted))
    |(?:agreement|contract|rights?)\b{gap(40)}\b(?:is|are|be) (?:\w+ and )?non-? ?
        (?:assignable|transferr?able)
    |(?:assignment|transfer)s?\b{gap(80)}\b
        (?:is|are) (?:prohibited|forbidden|not (?:allowed|permitted))
    |(?:assignment|transfer)\b{gap(80)}\bonly (?:if|with|once|when)\b{gap(50)}\b{CONSENT}
""")
THE_CONTRACT = phrase(r"""
    assign,? (?:or )?(?:otherwise )?(?:transfer|this agreement|its rights)
    |agreement\b[^;]{0,90}\bbe assigned
""")
_PERSONAL = phrase(rf"""
    (?:personal to|(?<!for the )(?:rights|obligations) (?:granted(?: to)?|of)) (?:either )?
        ({PARTIES})
""")
_OWNER = phrase(rf"({PARTY})'s (?:\w+ ){{0,2}}(?:rights|interests?|obligations|duties)")
_NO_BAR = phrase(r"""
    (?:nothing|not)\b[^;]{0,80}\b
        (?:stops?|prevents?|prohibits?|restricts?|bars?|limits?)\b[^;]{0,40}$
""")


@dataclass(frozen=True, slots=True)
class Bar:
    """A sentence that restricts assignment."""

    sentence: Sentence
    bound: tuple[str, ...]
    inferred: bool = False


def bare_demands(passage: Passage) -> list[Bar]:
    """Evidence that calls for consent without saying to what: "Distributor must ask first"."""
    return [
        Bar(s, asker)
        if not consenter(s.text) and (asker := next((a.actors for a in modals(s.text)), ()))
        else inferred_bar(passage, s)
        for s in passage.core
        if demands_consent(s.text)
    ]


def on_topic(sentence: Sentence) -> bool:
    near = sentence.nearness <= Nearness.CLAUSE
    return bool(near or TRANSFER.search(sentence.heading) or THE_CONTRACT.search(sentence.text))


def find_bars(passage: Passage, sentences: list[Sentence]) -> list[Bar]:
    return [bar for s in sentences if on_topic(s) and (bar := _bar(passage, s))]


def _bar(passage: Passage, sentence: Sentence) -> Bar | None:
    text = sentence.text
    barred = [act for act in acts(text, ASSIGN) if _restricts(text, act)]
    bound = tuple(actor for act in barred for actor in act.actors)
    if not barred and not _needs_consent(text):
        return None
    if bound and bound != (THAT,):
        return Bar(sentence, bound)
    if named := next(filter(None, (w.search(text) for w in (_BY_WHOM, _PERSONAL, _OWNER))), None):
        return Bar(sentence, tokens(named[1]))
    if subject := next((act.actors for act in acts(text, _NEEDS_CONSENT) if act.actors), None):
        return Bar(sentence, subject)
    return inferred_bar(passage, sentence)


def inferred_bar(passage: Passage, sentence: Sentence) -> Bar:
    """Where no party is named as bound, it is whoever does not give the consent."""
    who = consenter(sentence.text) or (EACH,)
    others = (EACH,) if who[0] in (EACH, OTHER) else passage.cast.others(who)
    return Bar(sentence, others, inferred=True)


def _restricts(text: str, act: Act) -> bool:
    if not _WHAT.search(text, max(0, act.head - 200), act.end + 160) and act.end < len(text) - 60:
        return False
    rule = split_rule(text[act.start :])[0]
    if act.negated and (_NO_BAR.search(text[: act.start]) or _waives_consent(text, act)):
        return False
    return act.negated or (act.permitted and bool(_ONLY_WITH.search(without_brackets(rule))))


def _waives_consent(text: str, act: Act) -> bool:
    """In "no consent is needed to assign", the "no" lifts a restriction."""
    return bool(_CONSENT.search(text, 0, act.start)) and not demands_consent(text)


def _needs_consent(text: str) -> bool:
    if _NO_ASSIGNMENT.search(text):
        return True
    moves = TRANSFER.search(text) or ASSIGN.search(text) or "successor" in text
    return bool(moves and demands_consent(text) and not _ONLY_THE_STANDARD.match(text))
