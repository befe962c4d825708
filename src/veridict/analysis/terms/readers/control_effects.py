"""What a sentence says will follow from a change of control."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.analysis.terms.grammar import PARTIES, acts, modals, tokens, without_brackets
from veridict.analysis.terms.passage import Passage, Sentence
from veridict.analysis.terms.patterns import gap, phrase
from veridict.analysis.terms.readers.consent import CONSENT, consenter, demands_consent
from veridict.analysis.terms.readers.control_events import EVENT
from veridict.analysis.terms.readers.wording import END, NOTICE

ENDS = phrase(END)
NOTIFIES = phrase(rf"""
    (?:notif(?:y|ies|ied)|tell|told|inform(?:ed)?|advise|let(?= @\w+ know)|write to|warn|report
        |disclose
    |(?:give|provide|send|deliver|serve){gap(60)}{NOTICE})\b
""")
DEEMED = phrase(rf"""
    (?:deemed|treated|considered|constitutes?|counts?|regarded|construed|is|be|amounts? to
        |operates?)
        (?: to be| as| to constitute| for this purpose as)? an? "?(?:\w+ )?(?:assignment|transfer)
    |(?:taken|deemed|treated) (?:to|as) (?:have |having )?(?:assign|transfer)
    |(?:assignment|transfer|assign)"? {gap(50)}\bincludes?\b
    |(?:counts?|treated) as (?:handing|passing|assigning|transferring|one\b)
""")
SECOND_TRIGGER = phrase(r"""
    dismiss(?!ed within)|good reason|resigns?
    |(?:employment|services|engagement|@\w+) (?:is|are) (?:\w+ly )?terminated|redundan
    |terminat\w+ (?:\S+ ){0,3}employment|(?:is|be) (?:let go|fired|laid off|demoted|removed)
    |(?:fires|terminates|lets|sacks) @\w+(?![\w'])|loses? (?:his|her|their|the) (?:job|post)
    |ends (?:\S+ ){0,2}employment|employment (?:ends|is ended)
    |(?:qualifying|involuntary) termination|severance
""")

_ENDS_ITSELF = phrase(r"""
    automatically (?:be )?(?:terminat|end|expire|lapse|cease)
    |(?:terminates?|ends?|expires?|lapses?|ceases?) (?:\w+ ){0,2}(?:automatically|at once|forthwith)
    |(?:agreement|licen[cs]e|lease|contract) (?:shall |will )?(?:\w+ly )?
        (?:terminates?|ends?|lapses?|comes? to an end)\b
""")
_ELECTS = phrase(rf"""
    (?:if|when|should) ({PARTIES}) (?:so )?(?:elects|chooses|decides|says|wishes|gives|requires)
    |({PARTIES})'s? (?:option|election|request)|(?:option|election) of ({PARTIES})
    |(?:gives?|entitles?|allows?|lets?|permits?) ({PARTIES}) (?:\w+ ){{0,3}}?(?:to )?{END}
    |({PARTIES}) (?:has|have|gets) (?!no )[^,;]{{0,70}}\bto {END}
""")
# An item of a list that began "this Agreement may be terminated:".
_ITEM_BY = re.compile(rf"^(?:\S+ )?by (?:either )?({PARTIES}),? (?:if|upon|on|in the event)")
_TERMINATION = phrase(r"""
    (?:right|option) (?:of|to) (?:\w+ )?terminat|termination (?:event|right)
    |(?:event of|an?|material) (?:default|breach)|(?:cause|grounds?) for (?:\w+ )?termination
""")
_PAYS = phrase(r"""
    (?:pay|pays|repay|prepay|refund|owe[sd]?|receives?(?! noti| written)|vests?|(?:re)?payable
        |(?:falls?|becomes?|is|are) (?:\w+ )?due
    |accelerates?|gets|(?<=be )paid|(?<=is )paid
    |entitled to (?:an?|the) (?:\w+ ){0,2}(?:payment|bonus|fee|sum))\b
""")
_FREE = phrase(rf"""
    without{gap(40)}\b{CONSENT}|no (?:such |prior |written )*{CONSENT}|(?:is|are) (?:permitted|free)
    |(?:not|no|neither|nothing|never)\b(?! (?:later|less|cured)){gap(120)}
        \b(?:assignment|{CONSENT}|terminat|affect|effect|right|breach|restrict|trigger|prevent
            |apply to|say\b)
    |unaffected|(?:continues?|carries on|stays?|remains?) (?:in (?:full )?force|unchanged
        |regardless|as before)
    |freely|irrelevant|makes no difference
""")
_TURN = phrase(r"""
    (?:(?P<plain>except(?! with)|save(?! with)|other than|apart from)
    |but|provided|however|although)\b
""")
_PROVISO = phrase(r"""
    (?:provided|except(?! with)|but|however|(?:save|other than|apart from) (?:to|in connection))\b
""")
_MAY_ASSIGN = phrase(r"(?:may|can) (?:\w+ly )?(?:assign|transfer|do so)")
_CHANGES_HANDS = phrase(r"""
    (?:merge|consolidate|amalgamate|undergo
    |(?:suffer|permit|allow|effect|enter into)(?=[^;,]{0,30}(?:change|merger)))\b
""")
_DENIAL = phrase(r"(?:not|no|neither|nor|never|nothing)\b(?! (?:later|less|more|limited))")
_TO_WHOM = phrase(r"""
    (?:notify|notifies|tell|inform|advise|warn|pay|pays|repay|give|provide|send|to|owes?|let) (@\w+)
""")
_VESTING = phrase(
    r"(@\d+)'s (?:\w+ ){0,2}(?:options|awards|units|shares|equity)\b[^;]{0,40}\bvests?\b"
)
_HINTS = {
    "termination_right": phrase(rf"{END}|terminat"),
    "consent": phrase(CONSENT),
    "payment": phrase(r"pay|fee\b|bonus|[$£€]"),
    "notice": phrase(NOTICE),
}


@dataclass(frozen=True, slots=True)
class Consequence:
    effect: str
    sentence: Sentence
    text: str
    """The sentence, less the items of a list that are about something else."""
    holders: tuple[str, ...] = ()
    actors: tuple[str, ...] = ()
    """Who must ask, tell or pay, and so is probably the party that changes hands."""
    automatic: bool = False


def consequences(passage: Passage, sentence: Sentence, text: str) -> list[Consequence]:
    main = _termination(sentence, text) or _consent(passage, sentence, text)
    found = [*filter(None, [main]), *_duties(sentence, text)]
    free = _FREE.search(text) and not demands_consent(text)
    if not found and (free or _denies_deeming(text) or _is_excepted(text)):
        return [Consequence("none", sentence, text)]
    return found or _ban(sentence, text)


def _is_excepted(text: str) -> bool:
    """Whether the event is named only as an exception to a bar on assignment."""
    turn = _TURN.search(text)
    if turn is None:
        return False
    rule, exception = text[: turn.start()], text[turn.end() :]
    barred = "assign" in rule and demands_consent(rule) and not EVENT.search(rule)
    frees = turn["plain"] or _FREE.search(exception) or _MAY_ASSIGN.search(exception)
    return bool(barred and frees and EVENT.search(exception)) and not demands_consent(exception)


def _ban(sentence: Sentence, text: str) -> list[Consequence]:
    """What a party promises not to do, it can do only with consent."""
    banned = next((act for act in acts(text, _CHANGES_HANDS) if act.negated and act.actors), None)
    return [Consequence("consent", sentence, text, actors=banned.actors)] if banned else []


def hinted(sentence: Sentence, text: str) -> list[Consequence]:
    """The likeliest consequence where the grammar could not be followed."""
    for effect, words in _HINTS.items():
        if _affirms(text, words):
            return [Consequence(effect, sentence, text)]
    return []


def _affirms(text: str, words: re.Pattern[str]) -> bool:
    match = words.search(text)
    if match is None:
        return False
    before = text[max(0, match.start() - 45) : match.start()]
    return not _DENIAL.search(re.split(r"[;:]|\bbut\b|\bthen\b", before)[-1])


def _termination(sentence: Sentence, text: str) -> Consequence | None:
    ending = [act for act in acts(text, ENDS) if act.permitted and act.modal]
    rights = [act for act in ending if act.actors or act.modal in ("may", "can")]
    if SECOND_TRIGGER.search(text) and _PAYS.search(text):
        return None
    if rights:
        holders = next((act.actors for act in rights if act.actors), ())
        return Consequence("termination_right", sentence, text, holders)
    ends_itself = _affirms(text, _ENDS_ITSELF)
    if _affirms(text, _ELECTS) and (ends_itself or ENDS.search(text)):
        elector = _ELECTS.search(text)
        return Consequence(
            "termination_right", sentence, text, tokens(elector[0] if elector else "")[:1]
        )
    if by := _ITEM_BY.search(text):
        return Consequence("termination_right", sentence, text, tokens(by[1]))
    if ends_itself:
        return Consequence("termination_right", sentence, text, automatic=True)
    denied = _FREE.search(text) or demands_consent(text)
    if _affirms(without_brackets(text), _TERMINATION) and not denied:
        return Consequence("termination_right", sentence, text)
    return None


def _denies_deeming(text: str) -> bool:
    return any(act.negated for act in acts(text, DEEMED))


def _consent(passage: Passage, sentence: Sentence, text: str) -> Consequence | None:
    deemed = _affirms(without_brackets(text), DEEMED) and not _denies_deeming(text)
    rule, *provisos = _PROVISO.split(text)
    # In "no assignment without consent, except on a merger", the merger needs none.
    pieces = [rule, *provisos] if EVENT.search(rule) or not EVENT.search(text) else []
    if not deemed and not any(demands_consent(p.replace("mutual consent", "")) for p in pieces):
        return None
    texts = [text, *(s.text for s in passage.wide if "assign" in s.text)]
    return Consequence("consent", sentence, text, next(filter(None, map(consenter, texts)), ()))


def _duties(sentence: Sentence, text: str) -> Iterator[Consequence]:
    for effect, verb in (("payment", _PAYS), ("notice", NOTIFIES)):
        for act in acts(text, verb):
            unless = re.search(
                r"\b(?:if|fails? to|unless|as they)\b[^,;]{0,12}$", text[: act.start]
            )
            if act.negated or act.modal in ("may", "can") or unless:
                continue
            to = _TO_WHOM.search(text, act.start)
            if verb is _PAYS and (owner := _VESTING.search(text)) and not to:
                yield Consequence(effect, sentence, text, (owner[1],))
            elif text.startswith(("receive", "entitled", "gets", "owed", "paid"), act.start):
                yield Consequence(
                    effect, sentence, text, act.actors or tokens(text[: act.start])[-1:]
                )
            else:
                passive = next((m.actors for m in modals(text) if m.head == act.head), ())
                yield Consequence(
                    effect, sentence, text, tokens(to[1]) if to else (), act.actors or passive
                )
            break
