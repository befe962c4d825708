"""How long a restriction outlasts the contract."""

import re

from veridict.analysis.terms.passage import Passage, Sentence
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.quantities.periods import Period, periods

_AFTERWARDS = pattern(r"""
    (?: period)?\)?,? (?:immediately |next )?(?:thereafter|after(?:wards?)?\b|following|beyond|post
    |(?:from|of) (?:the )?(?:\w+ of )?(?:its )?(?:termin|expir|end|closing|completion)|subsequent to
    |(?:beginning|starting|commencing) (?:on|at|with|from) (?:the )?
        (?:termin|expir|end|closing|completion)
        |ha(?:s|ve) (?:passed|elapsed|gone by) (?:since|after|from)|more\b|once\b|later|longer
        |that follows?
        |which follows?|past\b|on top)
""")
_FROM_START = re.compile(
    r"[^,;]{0,14}?the (?:effective|commencement|start|launch|date (?:of this|hereof)|first)"
)
_ENDING = phrase(r"terminat|expir|ends?\b|ended|leav|ceas|closing|completion|last day")
_AFTER_END_FOR = phrase(r"""
    (?:(?:after|upon|following|on|when|once)\b[^;]{0,40}(?:terminat|expir|ends)[^;]{0,200}for|plus
    |(?:thereafter|afterwards),? for|(?:surviv|outlast|outliv)[^;]{0,60}(?:for|by)|a further
    |the following)
    (?: a period of| a further)? $
""")
_GOES_ON = phrase(r"""
    (?:this|that|the|these|those|such) (?:restri|covenant|promise|obligation|ban|bar|undertaking
        |applies|lasts)
    |(?:remain|continue)s? (?:subject|bound|to apply)|survive|the same|it lasts
""")
_PERIOD_TERM = re.compile(r"(?:restrict\w+|non-?compet\w+|restraint|post-term) (?:period|term)")


def read_tail(passage: Passage, restraints: list[Sentence]) -> tuple[float | None, bool]:
    """The months for which a restriction runs on, and whether that is in doubt."""
    stated = restraints or passage.close[:1]
    stated = [*stated, *(s for s in passage.close if s not in stated and _GOES_ON.search(s.text))]
    by_name = any(_PERIOD_TERM.search(s.text) for s in stated)
    if by_name and (defined := passage.definition(_PERIOD_TERM)):
        stated.append(defined)
    every = [(s, period) for s in stated for period in periods(s.text)]
    tails = [(s, period) for s, period in every if _runs_after_term(s.text, period)]
    if not tails:
        return None, by_name or any(period.unit for _, period in every)
    sentence, tail = tails[0]
    passage.rely_on(sentence)
    return tail.months, not tail.sure_in_months or len({t.months for _, t in tails}) > 1


def _runs_after_term(text: str, period: Period) -> bool:
    if "anniversary" in text[period.start : period.end]:
        return bool(_ENDING.search(text, period.end, period.end + 50))
    if re.search(r"\bthe term (?:and|plus) (?:for )?$", text[: period.start]):
        return True
    if _AFTERWARDS.match(text, period.end):
        return not _FROM_START.match(text, period.end)
    return bool(period.unit and _AFTER_END_FOR.search(text[: period.start][-300:]))
