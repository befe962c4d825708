"""What follows when a party changes hands."""

import re
from dataclasses import dataclass

from veridict.analysis.terms.grammar import acts, limbs, tokens, without_brackets
from veridict.analysis.terms.parties import EACH, OTHER, THAT
from veridict.analysis.terms.passage import Nearness, Passage, Sentence
from veridict.analysis.terms.patterns import gap, phrase
from veridict.analysis.terms.quantities.periods import Period, periods
from veridict.analysis.terms.readers import control_events as events
from veridict.analysis.terms.readers.wording import CONSENT, END, NOTICE, notice_periods
from veridict.analysis.terms.record import Record

_END = phrase(END)
_ENDS_ITSELF = phrase(r"""
    (?:automatically|immediately and automatically) (?:be )?(?:terminat|end|expire|lapse|cease)
    |(?:terminates?|ends?|expires?|lapses?|ceases?) (?:\w+ ){0,2}(?:automatically|at once|forthwith)
    |(?:agreement|licen[cs]e|lease|contract) (?:shall |will )?(?:\w+ly )?
        (?:terminates?|ends?|lapses?)\b
""")
_TERMINATION = phrase(r"""
    (?:right|option) (?:of|to) terminat|termination event|(?:event of|an?|material) default
    |(?:cause|grounds?) for (?:\w+ )?termination
""")
_CONSENT_NEEDED = phrase(rf"""
    (?:requir(?:es?|ing)|needs?|subject to|obtain|get|seek|only with|only if
        |unless)\b{gap(50)}\b{CONSENT}
    |(?:not|no|neither|nor|cannot)\b[^;]{{0,500}}?\b
        (?:without|except with|until)\b{gap(50)}\b{CONSENT}
    |{CONSENT}{gap(40)}\b(?:is|be) (?:required|needed|obtained)
""")
_DEEMED = phrase(rf"""
    (?:deemed|treated|considered|constitutes?|counts?|regarded|construed|is|be|amounts? to)
        (?: to be| as| to constitute)? an? "?(?:\w+ )?(?:assignment|transfer)
    |(?:assignment|transfer|assign)"? {gap(50)}\bincludes?\b
""")
_PAY = phrase(r"""
    (?:pay|pays|repay|prepay|refund|owes?|receives?(?! noti| written)|vests?|payable|due
        |accelerates?
    |entitled to (?:an?|the) (?:\w+ ){0,2}(?:payment|bonus|fee|sum))\b
""")
_NOTIFY = phrase(rf"""
    (?:notif(?:y|ies|ied)|tell|inform|advise|let|(?:give|provide|send|deliver){gap(60)}{NOTICE})\b
""")
_FREE = phrase(rf"""
    without{gap(40)}\b{CONSENT}|no (?:such |prior |written )*{CONSENT}|(?:is|are) (?:permitted|free)
    |(?:not|no|neither|nothing|never)\b{gap(120)}
        \b(?:assignment|{CONSENT}|terminat|affect|effect|right|breach|restrict|trigger|prevent)
    |unaffected|continues? (?:in force|unchanged|regardless)
""")
_DENIAL = phrase(r"(?:not|no|neither|nor|never|nothing)\b(?! (?:later|less|more|limited))")
_COMPETITOR = phrase(r"competit|competes?\b|competing|rival")
_SECOND_TRIGGER = phrase(r"""
    dismiss|good reason|resigns?|(?:employment|@\w+) is terminated
    |terminat\w+ (?:\S+ ){0,3}employment
    |(?:is|are) (?:let go|fired|made redundant)|loses? (?:his|her|their) job|without cause
""")
_WINDOW_BEFORE = re.compile(
    r"\b(?:within|during|no later than|on or before|for|has|have|in|up to)"
    r"(?: the| a period of| the next| the following)? $"
)
_PRIOR = phrase(r"prior (?:to|written|notice)|before|in advance|advance (?:written )?notice|ahead")
_TO_WHOM = phrase(
    r"(?:notify|notifies|tell|inform|advise|pay|pays|repay|give|provide|to|owes?|let) (@\w+)"
)
_CONSENTER = phrase(r"""
    (?:consent|approval|permission|agreement)(?: in writing)? (?:of|from|by) (@\w+)
    |(@\w+)'s (?:\w+,? ){0,4}(?:consent|approval|permission|agreement|sign-?off)
    |(?:unless|until|only if) (@\w+) (?:\w+ )?(?:agree|consent|approv)
    |approved (?:in writing )?by (@\w+)
""")
_STRENGTH = ("consent", "termination_right", "payment", "notice", "none")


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


@dataclass(frozen=True, slots=True)
class _Consequence:
    effect: str
    sentence: Sentence
    text: str
    """The sentence, less the items of a list that are about something else."""
    holders: tuple[str, ...] = ()
    actors: tuple[str, ...] = ()
    """Who must ask, tell or pay, and so is probably the party that changes hands."""
    automatic: bool = False


def read_control(passage: Passage) -> ChangeOfControl:
    terms = ChangeOfControl()
    about = _about_control(passage)
    found = [c for sentence, text in about for c in _consequences(passage, sentence, text)]
    terms.effects = tuple(e for e in _STRENGTH if any(c.effect == e for c in found))
    leading = [c for c in found if c.effect == terms.effects[0]]
    texts = [c.text for c in leading] or [text for _, text in about]
    event = events.read_event(passage, texts, [text for _, text in about])
    terms.triggers, terms.indirect = event.triggers, event.indirect
    terms.threshold_percent = event.threshold
    terms.doubt("threshold_percent", when=event.threshold_unsure)
    terms.doubt("triggers", when=not event.triggers)
    _read_parties(terms, passage, leading, event.subjects)
    if not leading:
        terms.doubt("effect", "effects", "holder", "days", "condition")
        return terms
    passage.rely_on(*(c.sentence for c in leading))
    terms.effect = terms.effects[0]
    terms.doubt("effect", when={"consent", "termination_right"} <= {*terms.effects})
    terms.automatic_termination = any(c.automatic for c in leading)
    terms.deemed_assignment = terms.effect == "consent" and any(map(_DEEMED.search, texts))
    _read_condition(terms, texts, event.definition)
    _read_timing(terms, passage, leading[0], found)
    return terms


def _about_control(passage: Passage) -> list[tuple[Sentence, str]]:
    """Sentences that name the event, and those that go on to say what follows from it."""
    named = [s for s in passage.close if events.EVENT.search(s.text)] or [
        s for s in passage.close if s.nearness is Nearness.EVIDENCE
    ]
    after = [n for s in named for n in passage.following(s, 1) if events.THEN.search(n.text)]
    also = [s for s in passage.wide if events.BY_NAME.search(s.text)]
    return [(s, _relevant(s.text)) for s in dict.fromkeys([*named, *after, *also])]


def _relevant(text: str) -> str:
    items = limbs(text)
    kept = [item for item in items if events.EVENT.search(item)]
    return " ".join(kept) if 0 < len(kept) < len(items) else text


def _affirms(text: str, words: re.Pattern[str]) -> bool:
    match = words.search(text)
    if match is None:
        return False
    before = re.split(r"[;:]|\bbut\b|\bthen\b", text[max(0, match.start() - 45) : match.start()])[
        -1
    ]
    return not _DENIAL.search(before) and not re.search(r"\b(?:needs?|requires?) no\b", match[0])


def _consequences(passage: Passage, sentence: Sentence, text: str) -> list[_Consequence]:
    found = []
    ending = [act for act in acts(text, _END) if act.permitted and act.modal]
    rights = [act for act in ending if act.actors or act.modal in ("may", "can")]
    if _SECOND_TRIGGER.search(text) and _PAY.search(text):
        rights = []
    if rights:
        found.append(_Consequence("termination_right", sentence, text, rights[0].actors))
    elif _affirms(text, _ENDS_ITSELF):
        found.append(_Consequence("termination_right", sentence, text, automatic=True))
    elif _affirms(without_brackets(text), _TERMINATION) and not _FREE.search(text):
        found.append(_Consequence("termination_right", sentence, text))
    if not found and (consent := _consent(passage, sentence, text)):
        found.append(consent)
    for effect, verb in (("payment", _PAY), ("notice", _NOTIFY)):
        for act in acts(text, verb):
            if not act.negated and act.modal not in ("may", "can") and (act.modal or verb is _PAY):
                to = _TO_WHOM.search(text, act.start)
                receives = text.startswith(("receive", "entitled"), act.start)
                holders = act.actors if receives else tokens(to[1]) if to else ()
                found.append(
                    _Consequence(effect, sentence, text, holders, () if receives else act.actors)
                )
                break
    if not found and _FREE.search(text):
        found.append(_Consequence("none", sentence, text))
    return found


def _consent(passage: Passage, sentence: Sentence, text: str) -> _Consequence | None:
    deemed = _affirms(text, _DEEMED)
    rule = re.split(r"\b(?:provided|except(?! with)|but)\b", text)[0]
    needed = _affirms(text if not events.EVENT.search(rule) and deemed else rule, _CONSENT_NEEDED)
    if not deemed and not (needed and events.EVENT.search(rule)):
        return None
    if not deemed and re.search(r"\b(?:not|neither \S+) (?:need|require)", rule):
        return None
    texts = [text, *(s.text for s in passage.wide if "assign" in s.text)]
    consenter = next(filter(None, map(_CONSENTER.search, texts)), None)
    return _Consequence("consent", sentence, text, tokens(consenter[0]) if consenter else ())


def _read_parties(
    terms: ChangeOfControl, passage: Passage, leading: list[_Consequence], named: tuple[str, ...]
) -> None:
    cast = passage.cast
    holders = tuple(dict.fromkeys(token for c in leading for token in c.holders))
    actors = tuple(token for c in leading for token in c.actors)
    mutual = bool({EACH, OTHER, THAT} & {*holders})
    subjects = named or actors or ((EACH,) if mutual else cast.others(holders) if holders else ())
    if subjects == (OTHER,) and holders and not mutual:
        subjects = cast.others(holders)
    terms.subject = terms.parties("subject", subjects, cast)
    if not leading or leading[0].effect == "none" or all(c.automatic for c in leading):
        return
    if not holders or holders == (OTHER,):
        terms.doubt("holder", when=not holders and len(terms.subject) < 2 and not cast.complete)
        holders = cast.others(subjects) or (OTHER,)
    roles = cast.named(holders)
    terms.holder = roles[0] if len(roles) == 1 else None
    terms.holder_is_other_party = len(roles) > 1
    own_change = terms.holder in terms.subject
    terms.doubt("subject", "holder", when=own_change)


def _read_condition(terms: ChangeOfControl, texts: list[str], definition: str) -> None:
    if terms.effect == "payment" and any(map(_SECOND_TRIGGER.search, texts)):
        terms.condition = "double_trigger"
    elif terms.effect != "none":
        conditional = [bool(_COMPETITOR.search(text)) for text in texts]
        regardless = any(re.search(r"whether or not[^;]{0,50}compet", text) for text in texts)
        if (all(conditional) or _COMPETITOR.search(definition)) and not regardless:
            terms.condition = "acquirer_is_competitor"
        terms.doubt("condition", when=any(conditional) and not all(conditional))


def _read_timing(
    terms: ChangeOfControl, passage: Passage, lead: _Consequence, found: list[_Consequence]
) -> None:
    notices = [c for c in found if c.effect == "notice"]
    if notices:
        terms.notice_timing = "prior" if _PRIOR.search(notices[0].text) else "later"
    if terms.effect == "termination_right":
        _read_window(terms, passage, lead)
    elif terms.effect in ("notice", "consent"):
        stated = [p for p in periods(lead.text) if p.unit] or notice_periods(lead.text)
        if stated:
            _set_days(terms, stated[0], "notice_period")
            terms.doubt("days", when=terms.effect == "consent" or len(stated) > 1)


def _read_window(terms: ChangeOfControl, passage: Passage, lead: _Consequence) -> None:
    right = next((act for act in acts(lead.text, _END) if act.permitted), None)
    duty = next((a for a in acts(lead.text, _NOTIFY) if a.modal in ("shall", "will", "must")), None)
    text = lead.text[right.head :] if right and duty and duty.start < right.head else lead.text
    later = [s.text for s in passage.following(lead.sentence, 1) if "right" in s.text]
    for candidate in (text, *later):
        for period in periods(candidate):
            if _WINDOW_BEFORE.search(candidate[: period.start][-40:]):
                _set_days(terms, period, "exercise_window")
                return
    if notices := notice_periods(text):
        _set_days(terms, notices[0], "notice_period")
        terms.doubt("days")


def _set_days(terms: ChangeOfControl, period: Period, meaning: str) -> None:
    terms.days, terms.period, terms.days_meaning = period.days, period.written, meaning
    terms.doubt("days", when=not period.sure_in_days)
    terms.doubt("period", when=period.figure.doubtful)
