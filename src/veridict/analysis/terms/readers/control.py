"""What follows when a party changes hands."""

import re
from dataclasses import dataclass, replace

from veridict.analysis.terms.grammar import acts, modals
from veridict.analysis.terms.lists import limbs
from veridict.analysis.terms.parties import EACH, OTHER, THAT
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.quantities.periods import Period, periods
from veridict.analysis.terms.readers.consent import CONSENT
from veridict.analysis.terms.readers.control_effects import (
    DEEMED,
    ENDS,
    NOTIFIES,
    SECOND_TRIGGER,
    Consequence,
    consequences,
    hinted,
)
from veridict.analysis.terms.readers.control_events import BY_NAME, EVENT, read_event, subjects_of
from veridict.analysis.terms.readers.control_names import any_of, event_names
from veridict.analysis.terms.readers.wording import END, MIRRORED, notice_periods
from veridict.analysis.terms.record import Record

_STRENGTH = ("consent", "termination_right", "payment", "notice", "none")
_CARRIES_ON = phrase(r"""
    (?:such|that|this|the) (?:an? )?
        (?:event|case|change|notice|transaction|right|sale|transfer|deal|news)
    |then\b|if it does|that happens|doing so|instead|of one\b|if so|on that ground|being told
    |it hears
""")
_OTHER_GROUND = phrase(r"breach|insolven|bankrupt|convenience|without cause|any reason|assign")
_SUPERSEDED = phrase(
    r"no longer appl|(?:is|are) (?:hereby )?(?:deleted|removed|struck|revoked)(?! and replaced)"
)
_BY_MERGER = phrase(r"assign(?:ed)?\b[^;]{0,120}\b(?:by|through)\b[^;]{0,30}merger")
_DEFINES = re.compile(r"""["']([a-z][a-z -]{3,40})["'] (?:means|shall mean)\b""")
_ALARM = phrase(rf"{END}|{CONSENT}|breach|default|pay")
_COMPETITOR = phrase(r"competit|competes?\b|competing|rival")
# A limit in time, or a test of the acquirer or of harm, for which there is no value.
_QUALIFIED = phrase(r"""
    (?:occurs?|occurring|happens|takes place) (?:on or )?(?:before|prior to|within the first)
    |(?:during|in) the first \S+ (?:\S+ )?(?:years?|months)|adversely affects?|adverse effect
    |reasonably (?:believes|determines|considers)
""")
_REGARDLESS = r"(?:whether or not|even if|regardless of|no matter|need not)[^;,]{0,50}"
_WINDOW_BEFORE = pattern(r"""
    \b(?:within|during|no later than|not later than|on or before|for|has|have|in|up to|until)
    (?: the| a period of| the next| the following)? $
""")
_CURE = phrase(r"(?:un)?cur(?:e|ed)\b|(?:un)?remed|dismissed")
_PRIOR = phrase(r"prior (?:to|written|notice)|before|in advance|advance (?:written )?notice|ahead")


@dataclass(slots=True)
class ChangeOfControl(Record):
    subject: tuple[str, ...] = ()
    effect: str | None = None
    holder: str | None = None
    threshold_percent: float | None = None
    days: float | None = None
    condition: str | None = None
    effects: tuple[str, ...] = ()
    holder_is_other_party: bool = False
    automatic_termination: bool = False
    deemed_assignment: bool = False
    triggers: tuple[str, ...] = ()
    indirect: bool | None = None
    days_meaning: str | None = None
    period: str | None = None
    notice_timing: str | None = None
    other_side_effect: str | None = None


_Mention = tuple[Sentence, str]
"""A sentence, and the part of its text that is about control."""


def read_control(passage: Passage) -> ChangeOfControl:
    terms = ChangeOfControl()
    about = _about_control(passage)
    found = _consequences(passage, about)
    if not found and (uses := _uses_of_term(passage)):
        about = [*uses, *about]
        found = _consequences(passage, uses)
    if not found:
        terms.doubt("effect", "effects", "holder", "days", "condition")
        found = [c for sentence, text in about for c in hinted(sentence, text)]
    leading = _leading(found)
    related = [text for _, text in about]
    texts = [c.text for c in leading] or related
    event = read_event(passage, texts, related)
    terms.triggers, terms.indirect = event.triggers, event.indirect
    terms.threshold_percent = event.threshold
    terms.doubt("threshold_percent", when=event.threshold_unsure)
    terms.doubt("triggers", when=not event.triggers)
    _read_parties(terms, passage, leading, event.subjects)
    if leading:
        passage.rely_on(*(c.sentence for c in leading))
        _read_effect(terms, leading, found, about)
        trigger = [] if any(map(EVENT.search, texts)) else related
        _read_condition(terms, [" ".join([text, *trigger]) for text in texts], event.definition)
        _read_timing(terms, passage, leading[0], found)
        _read_other_side(terms, passage, found)
    return terms


def _about_control(passage: Passage) -> list[_Mention]:
    """Sentences that name the event, and those that go on to say what follows from it."""
    quoted = passage.core
    named = [s for s in passage.close if EVENT.search(s.text)] or quoted
    after = [
        later
        for sentence in named
        for later in passage.following(sentence)
        if _CARRIES_ON.search(later.text)
        or (later in quoted and not _OTHER_GROUND.search(later.text))
    ]
    also = [s for s in passage.wide if BY_NAME.search(s.text)]
    return [(s, _relevant(s.text)) for s in dict.fromkeys([*named, *after, *also])]


def _uses_of_term(passage: Passage) -> list[_Mention]:
    """Where the evidence only defines the event, the sentences that say what follows from it."""
    defined = [name.term for name in event_names(passage.contract)]
    quoted = " ".join(sentence.text for sentence in passage.core)
    terms = {t for t in defined if passage.cast.mask(t) in quoted} | {*_DEFINES.findall(quoted)}
    if not terms:
        return []
    words = any_of(sorted(terms))
    uses = (s for s in (*passage.wide, *passage.elsewhere(words)) if words.search(s.text))
    return [
        (replace(sentence, nearness=min(sentence.nearness, Nearness.CLAUSE)), sentence.text)
        for sentence in uses
        if not _DEFINES.search(sentence.text)
    ]


def _relevant(text: str) -> str:
    items = limbs(text)
    kept = [item for item in items if EVENT.search(item)]
    together = items[0].endswith(" and ")
    return " ".join(kept) if 0 < len(kept) < len(items) and not together else text


def _consequences(passage: Passage, about: list[_Mention]) -> list[Consequence]:
    found = [
        consequence
        for sentence, text in about
        if not _SUPERSEDED.search(text)
        for consequence in consequences(passage, sentence, text)
        or consequences(passage, sentence, sentence.text)
        if consequence.effect != "none" or sentence.nearness < Nearness.SECTION
    ]
    # An item cut off from its list takes the consequence that a lead-in before it gives.
    for sentence in passage.close if about and not found else ():
        lead_in, colon, _ = sentence.text.partition(":")
        if colon and sentence.span < about[0][0].span:
            return consequences(passage, sentence, f"{lead_in}: {about[0][1]}")
    return found


def _leading(found: list[Consequence]) -> list[Consequence]:
    """The strongest consequence, unless it comes only from a bar on assignment "by merger"."""
    own = [c for c in found if c.effect != "consent" or not _BY_MERGER.search(c.text)]
    ranked = own if any(c.effect == "termination_right" for c in own) else found
    effect = min((c.effect for c in ranked), key=_STRENGTH.index, default=None)
    strongest = [c for c in ranked if c.effect == effect]
    return [
        c for c in strongest if c.sentence.nearness < Nearness.SECTION or BY_NAME.search(c.text)
    ]


def _read_effect(
    terms: ChangeOfControl,
    leading: list[Consequence],
    found: list[Consequence],
    about: list[_Mention],
) -> None:
    terms.effect = leading[0].effect
    terms.effects = tuple(e for e in _STRENGTH[:-1] if any(c.effect == e for c in found))
    terms.automatic_termination = any(c.automatic for c in leading)
    terms.deemed_assignment = any(c.effect == "consent" and DEEMED.search(c.text) for c in found)
    unquoted = all(c.sentence.nearness is Nearness.SECTION for c in leading)
    terms.doubt("effect", when=unquoted or {"consent", "termination_right"} <= {*terms.effects})
    # A mild reading may clear a contract, so it stands only if nothing unread hints at worse.
    unread = [text for s, text in about if all(s is not c.sentence for c in found)]
    mild = terms.effect in ("none", "notice")
    terms.doubt(
        "effect", when=mild and any(_ALARM.search(t) and not _SUPERSEDED.search(t) for t in unread)
    )


def _read_parties(
    terms: ChangeOfControl, passage: Passage, leading: list[Consequence], named: tuple[str, ...]
) -> None:
    cast = passage.cast
    holders = tuple(dict.fromkeys(token for c in leading for token in c.holders))
    mutual = bool({EACH, OTHER, THAT} & {*holders})
    subjects = named or tuple(token for c in leading for token in c.actors)
    if not subjects and not mutual and leading:
        promisor = next((a.actors for a in modals(leading[0].text) if a.actors), ())
        subjects = cast.others(holders) if holders else promisor
    if subjects == (OTHER,) and holders and not mutual:
        subjects = cast.others(holders)
    terms.subject = terms.parties("subject", subjects or (EACH,) * mutual, cast)
    terms.doubt("subject", when=not named and len(terms.subject) > 1 and not mutual)
    if not leading or leading[0].effect == "none" or all(c.automatic for c in leading):
        return
    if not holders or holders == (OTHER,):
        guessed = leading[0].effect == "termination_right" or not cast.complete
        terms.doubt("holder", when=not holders and guessed)
        holders = cast.others(subjects) or (OTHER,)
    roles = terms.parties("holder", holders, cast)
    terms.holder = roles[0] if len(roles) == 1 else None
    terms.holder_is_other_party = len(roles) > 1
    # Seldom does a party's own change of control give it a right; more often we have misread.
    terms.doubt("subject", "holder", when=terms.holder in terms.subject)
    terms.doubt("holder", when=len(roles) > len(terms.subject))


def _read_other_side(terms: ChangeOfControl, passage: Passage, found: list[Consequence]) -> None:
    """A change of one party may need consent, while that of the other only calls for notice."""
    lesser = [
        c.effect
        for c in found
        if c.effect != "none" and {*passage.cast.named(subjects_of([c.text]))} - {*terms.subject}
    ]
    after = (s for c in found for s in (c.sentence, *passage.following(c.sentence, 1)))
    terms.doubt("subject", when=any(MIRRORED.search(s.text) for s in after))
    terms.other_side_effect = min(lesser, key=_STRENGTH.index, default=None)


def _read_condition(terms: ChangeOfControl, texts: list[str], definition: str) -> None:
    def depends_on(words: re.Pattern[str], text: str) -> bool:
        return bool(words.search(text)) and not re.search(_REGARDLESS + words.pattern, text)

    if terms.effect == "payment" and any(depends_on(SECOND_TRIGGER, text) for text in texts):
        terms.condition = "double_trigger"
    elif terms.effect != "none":
        conditional = [depends_on(_COMPETITOR, text) for text in texts]
        if all(conditional) or _COMPETITOR.search(definition):
            terms.condition = "acquirer_is_competitor"
        terms.doubt("condition", when=any(conditional) and not all(conditional))
        terms.doubt("condition", when=not terms.condition and any(map(_QUALIFIED.search, texts)))


def _read_timing(
    terms: ChangeOfControl, passage: Passage, lead: Consequence, found: list[Consequence]
) -> None:
    if notice := next((c for c in found if c.effect == "notice"), None):
        terms.notice_timing = "prior" if _PRIOR.search(notice.text) else "later"
    if terms.effect == "termination_right":
        _read_window(terms, passage, lead)
    elif terms.effect in ("notice", "consent"):
        stated = [p for p in periods(lead.text) if p.unit] or notice_periods(lead.text)
        if stated:
            _set_days(terms, stated[0], "notice_period")
            terms.doubt("days", when=terms.effect == "consent" or len(stated) > 1)
    elif terms.effect == "payment" and not terms.condition:
        terms.doubt("days", when=any(period.sure_in_days for period in periods(lead.text)))


def _read_window(terms: ChangeOfControl, passage: Passage, lead: Consequence) -> None:
    right = next((act for act in acts(lead.text, ENDS) if act.permitted), None)
    duty = next(
        (a for a in acts(lead.text, NOTIFIES) if a.modal in ("shall", "will", "must")), None
    )
    text = lead.text[right.head :] if right and duty and duty.start < right.head else lead.text
    later = [
        s.text
        for s in passage.following(lead.sentence, 1)
        if re.search("right|do so|exercis", s.text)
    ]
    windows = [
        period
        for candidate in (text, *later)
        for period in periods(candidate)
        if _WINDOW_BEFORE.search(candidate[: period.start][-40:]) or candidate in later
        if not _CURE.search(candidate, max(0, period.start - 60), period.end)
    ]
    if windows:
        _set_days(terms, windows[0], "exercise_window")
        terms.doubt("days", when=len(text) > 900 or len({w.days for w in windows}) > 1)
    elif notices := notice_periods(text):
        _set_days(terms, notices[0], "notice_period")
        terms.doubt("days")
    else:
        terms.doubt("days", when=any(period.unit for period in periods(text)))


def _set_days(terms: ChangeOfControl, period: Period, meaning: str) -> None:
    terms.days, terms.period, terms.days_meaning = period.days, period.written, meaning
    terms.doubt("days", when=not period.sure_in_days)
    terms.doubt("period", when=period.figure.doubtful)
