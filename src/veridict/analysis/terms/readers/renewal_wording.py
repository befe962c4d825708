"""The wording of a renewal: which sentences renew, whether by themselves, and for how long."""

import re

from veridict.analysis.terms.grammar import PARTIES, acts
from veridict.analysis.terms.passage import Nearness, Sentence
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.quantities.periods import Period, periods
from veridict.analysis.terms.readers.wording import notice_periods

_RENEW = phrase(r"""
    (?:renew(?:s|ed|able|ing)?|carries over|extend(?:s|ed|able|ible)?(?! term)|roll(?:s|ed)?
        |continues?
        |carr(?:y|ies) on
    |runs?(?= on| for (?:a further|another))|auto-?renews?|prolong(?:ed)?
    |(?:starts?|begins?) (?:again|over)
    |restarts?|repeats?|keeps? (?:going|running)|goes on|(?:is |be )(?:followed|added)
    |(?:stays?|remains?) in (?:force|effect)(?= for (?:cons|succ|furth|addit))|keep it)\b
""")
_FURTHER = phrase(r"""
    renew|exten[ds]|roll|successive|additional|further|thereafter|then\b|after|another|again
    |evergreen
    |(?:year|month)[ -]to[ -](?:year|month)|to the next|at a time|consecutive|subsequent|repeat
    |restart|unless
    |until|prolong|tacit|running|\w+ by
""")
_THEN = phrase(r"thereafter|then\b(?![ -]current)|after (?:that|which)")
_NEW_TERM = phrase(r"""
    renewal|extension|successive
    |(?:new|further|another|second|fresh|additional|extra) (?:\S+ ){0,2}(?:term|period|year|month)
    |more (?:years?|months?)|successor (?:franchise|term|lease)
""")
AUTOMATIC = phrase(r"automatic|auto-?renew|evergreen|tacit|by itself|renews itself|on its own")
_NOT_AUTOMATIC = phrase(r"""
    (?:not|no|never|nor)(?: be)?
        (?: renew\w*| extend\w*| roll over)? (?:automatic|by itself|on its own|tacit|auto-?renew)
    |nothing renews|(?:expires?|ends?|terminates?|lapses?) automatically
    |automatically (?:expire|end|terminate|lapse)
""")
_RENEWS_ITSELF = phrase(r"(?:shall|will) (?:be )?automatically (?:be )?(?:renew|extend|continue)")
_SILENCE = re.compile(
    r"(?:if|where|should) (?:neither|no|nobody|[^,]{0,40}\b(?:not|nothing|fails?|silent)\b)"
)
AGREED = phrase(rf"""
    mutual|(?:by|upon|on|with|subject to)(?: the| a)?
        (?: \w+)? (?:agreement|consent) (?:of|between|by|in)
    |by (?:written )?agreement
    |(?:@each|{PARTIES} and @\w+|both) (?:\w+ ){{0,2}}(?:agree|sign)\b(?! that)
""")
_OPTION = phrase(r"""
    option|elect(?:s|ion)?\b(?! not)|right to (?!give|term|canc|stop|end)
    |(?:may|can) (?:be )?(?:\w+ )?(?:renew|extend|ask|take|have|add|choose)
    |renewable|only (?:if|when|where)|request
""")
_LENGTH_BEFORE = pattern(r"""
    \b(?:for|by|of|successive|additional|further|consecutive|another|subsequent|renewal|rolling|new
    |more|extra|in|each|every|lasts?|lasting|is|be)(?: an?| the| up to)?[ ,]*$
""")
LENGTH_AFTER = pattern(r"""
    [ -]*(?:\w+ )?(?:terms?|periods?|renewals?|extensions?|each|at a time|increments?|blocks?
        |cycles?)\b(?! of noti)
""")
_NOT_LENGTH = re.compile(r"(?:initial|original|first|total|maximum|exceed)(?: \w+){0,3} $")
_FIRST_TERM = re.compile(r"[ -]*(?:initial|from the|after the|following the|in (?:total|all))")


def renewing_sentences(sentences: list[Sentence]) -> list[Sentence]:
    found = [
        s
        for s in sentences
        if (_RENEW.search(s.text) and _FURTHER.search(s.text)) or _NEW_TERM.search(s.text)
        if not re.match(r"(?:\S+ )?(?:prices|fees|charges|rates)", s.text)
        and not _only_first_term(s.text)
    ]
    quoted = any(s.nearness is Nearness.EVIDENCE for s in found)
    return [s for s in found if not quoted or s.nearness is Nearness.EVIDENCE or len(s.text) < 400]


def _only_first_term(text: str) -> bool:
    """ "Shall continue for three years unless terminated earlier" renews nothing."""
    verbs = _RENEW.findall(text)
    goes_on = re.search(r"after|then\b|following the initial|(?:year|month)[ -]to", text)
    return (
        all(v.startswith("continue") for v in verbs) and not goes_on and not _NEW_TERM.search(text)
    )


def is_automatic(text: str) -> bool | None:
    if _RENEWS_ITSELF.search(text):
        return not re.match(r"if @\w+ (?:notifies|gives|elects|exercises)(?![^,]*\bno)", text)
    if _NOT_AUTOMATIC.search(text):
        return False
    if AUTOMATIC.search(text) or (_SILENCE.match(text) and not re.search(r"\b(?:may|can)\b", text)):
        return True
    rule = re.sub(r"\bunless\b[^,]*(?:,|$)", "", text)
    if _OPTION.search(rule) or AGREED.search(rule):
        return False
    if re.search(
        r"(?:ends?|expires?|lapses?)\b[^;]*\bunless\b[^;]*(?:renew|exten[ds]|keep|further|another)",
        text,
    ):
        return False
    for act in acts(text, _RENEW):
        if act.negated or act.modal in ("may", "can"):
            return False
        if not text[: act.start].endswith("to ") and not text.startswith("if "):
            return True
    return None


def renewal_lengths(text: str) -> list[Period]:
    """The lengths of term that a sentence gives after it turns from the first term to renewal."""
    verbs = [verb for verb in _RENEW.finditer(text) if not _opens_first_term(text, verb)]
    turns = (*verbs, _THEN.search(text), _NEW_TERM.search(text))
    start = next((turn.start() for turn in turns if turn), 0)
    return [period for period in periods(text) if period.end > start and is_length(text, period)]


def _opens_first_term(text: str, verb: re.Match[str]) -> bool:
    """In "shall continue for three years and then renew", the first verb is not the renewal."""
    later = _RENEW.search(text, verb.end()) or re.match(
        r"[^;]*\b(?:thereafter|and then)", text[verb.end() + 12 :]
    )
    return (
        verb[0].startswith("continue")
        and bool(later)
        and not re.search(r"after|then|following", text[: verb.start()][-50:])
    )


def is_length(text: str, period: Period) -> bool:
    before, counted = text[: period.start][-60:], LENGTH_AFTER.match(text, period.end)
    if _FIRST_TERM.match(text, period.end):
        return False
    if not counted and (period in notice_periods(text) or _NOT_LENGTH.search(before)):
        return False
    return bool(counted or _LENGTH_BEFORE.search(before))
