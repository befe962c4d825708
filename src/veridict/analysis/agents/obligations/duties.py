"""Decides which of a sentence's clauses lay a duty on somebody, and which words state each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from veridict.analysis.agents.obligations.actors import ACTORS, JOINT, Actors
from veridict.analysis.agents.obligations.excerpts import capitalised
from veridict.analysis.agents.obligations.heads import heads
from veridict.analysis.agents.obligations.limbs import limbs
from veridict.analysis.agents.obligations.phrases import Range
from veridict.analysis.agents.obligations.statements import ITEM, Statement
from veridict.analysis.agents.obligations.subjects import Head
from veridict.analysis.agents.obligations.verbs import verb_after
from veridict.analysis.agents.obligations.wording import (
    ANNOUNCES_A_LIST,
    NO_DUTY,
    PARTICIPLES,
    RELEASE,
    VERBS,
)
from veridict.analysis.terms.patterns import pattern

_DENIAL = pattern(r"""
    ^[ :•]*(?:\w+ly |also |hereby |further )?(?:not\b(?! later| less| more| only)|never|neither
        |(?:in|at|under) no (?!event later))
    |\b(?:not|never)(?: to)?(?: \w+ly)?[ :•]*$
""")
_PROHIBITS = re.compile(r"(?:is|are|be) (?:\w+ )?(?:prohibited|barred|precluded|not)\b|refrain")
_PASSIVE = pattern(rf"""
    be (?:\w+ly )?(?:(?:due and )?(?P<participle>\w+)(?: and \w+| out| for)?(?: \w+ly)?
    (?: (?:to|in|on|at) (?:[\w'-]+ ){{0,3}}?[\w'-]+)? by
    |(?:the (?:\w+ ){{0,3}}(?:responsibility|obligation)|at the (?:\w+ ){{0,3}}expense) of) {ACTORS}
""")
_UNABLE = re.compile(r"can(?:not|'t) (?:and do|guarantee|estimate|predict|assure|promise|know)")
_WHICHEVER = re.compile(r"the party \w+ing(?: (?:such|the|those) \w+| them| it)?")
_NOT_OWED = re.compile(r"be (?:payable|borne|paid|reimbursed|the |at the )")
_SHARED_ENDING = re.compile(r"\bin (?:each|either|any such) case\b|; provided\b")
_GENERAL = re.compile(r"in each case|; provided[a-z, ]{0,20} that,? (?:the foregoing|nothing)\b")
_WANTS_A_VERB = pattern(r"""
    (?<!limited)(?<!relating)(?<!related)(?<!respect)(?<!subject)(?<!pursuant)(?<!equal) to:? ?$
""")
_BARE_AGREEMENT = re.compile(r"(?:agree|covenant|undertake)s?:")
_ALTERNATIVES = re.compile(r"\beither\b|[;,] or\b|\bor,? •|\boption\b")
_NO_PROMISE = re.compile(r"(?:the|this|that|these|such|an?|all|any|its|be bound|waive)\b")
_NOT_BEFORE_ITEM = re.compile(r"\b(?:not|never|nor|neither)(?: to)?[:,]? $")
_ITEM = re.compile(ITEM)
_DEFINITION = re.compile(r'"[^"]{1,60}" (?:means|shall mean)')
_FIRST_WORD = re.compile(r"[a-z-]+")


@dataclass(frozen=True, slots=True)
class Duty:
    obligor: str
    forbids: bool
    front: Range
    """What comes before the subject: conditions, exceptions, times."""
    stem: tuple[Range, ...]
    """The subject and the modal."""
    predicate: Range
    verb: int
    aside: Range | None = None
    """The duty's own opening words, where it shares a condition with the duty before."""
    ending: Range | None = None
    """A proviso further on that holds for this duty too."""


def duties(statement: Statement, actors: Actors) -> Iterator[Duty]:
    bare = statement.bare
    if _DEFINITION.match(bare, statement.own):
        return
    for limb in limbs(statement, heads(statement, actors)):
        head = limb.head
        if duty := _duty(statement, head, limb.front, limb.end, actors):
            duty = replace(duty, aside=limb.aside)
            for item in _by_item(statement, duty, head):
                own = item.predicate[1] > statement.own
                if own and _binds(statement, item, head) and not _empowers(bare, duty, item):
                    yield item


def _duty(statement: Statement, head: Head, front: Range, end: int, actors: Actors) -> Duty | None:
    bare, verb = statement.bare, head.verb
    if verb is None:
        return None
    obligor = head.obligor or _agent(statement, (verb, end), actors)
    if not obligor:
        return None
    forbids = head.nobody or bool(_DENIAL.search(bare[head.modal[1] : verb]))
    forbids = forbids or bare.startswith(("cannot", "can't", "won't"), head.modal[0])
    if _UNABLE.match(bare, head.modal[0]):
        return None
    if forbids and not head.obligor and _NOT_OWED.match(bare, verb):
        return None
    if bare.startswith("may", head.modal[0]) and not forbids:
        return None
    if _BARE_AGREEMENT.match(bare, head.modal[0]) and not bare.endswith(" to ", 0, verb):
        return None
    stem = [(head.start, head.modal[1])]
    if head.borrowed and head.subject:
        stem.insert(0, head.subject)
    shared = _SHARED_ENDING.search(bare, end)
    near = shared and ";" not in bare[end : shared.start()] and _GENERAL.match(bare, shared.start())
    ending = (shared.start(), len(bare)) if shared and near else None
    return Duty(obligor, forbids, front, tuple(stem), (head.modal[1], end), verb, ending=ending)


def _agent(statement: Statement, predicate: Range, actors: Actors) -> str | None:
    """Who acts in "shall be paid by Buyer"."""
    verb, end = predicate
    passive = _PASSIVE.match(statement.cased, verb)
    if passive and passive["participle"] in (None, *PARTICIPLES):
        if whichever := _WHICHEVER.match(statement.bare, passive.start("who")):
            return capitalised(statement.words(*whichever.span()))
        # In "paid by Buyer, and Seller shall", the second name opens another clause.
        who = passive["who"]
        return actors.name(JOINT.split(who)[0] if passive.end() > end else who)
    return None


def _by_item(statement: Statement, duty: Duty, head: Head) -> Iterator[Duty]:
    """One duty for each item where "shall" leads into a list of acts; else the duty itself."""
    bare, (start, end) = statement.bare, duty.predicate
    marks = [mark.start() for mark in _ITEM.finditer(bare, start, end)]
    if not marks or not _lists_acts(bare, duty, marks[0]):
        # A list of things is reported once, with the clause that introduces it.
        if head.modal[0] >= statement.own:
            yield duty
        return
    if start < statement.own:
        marks = [max((at for at in marks if at < statement.own), default=marks[0])]
    elif not _separable(bare, duty, marks):
        yield duty
        return
    shared = _SHARED_ENDING.search(bare, marks[-1], end)
    for first, last in pairwise([*marks, end]):
        if (verb := verb_after(bare, first + 1)) is not None and verb < last:
            yield replace(
                duty,
                forbids=duty.forbids or bool(_DENIAL.search(bare[first:verb])),
                stem=(*duty.stem, (start, marks[0])),
                predicate=(first + 1, last),
                verb=verb,
                ending=(shared.start(), end) if shared and last < end else duty.ending,
            )


def _lists_acts(bare: str, duty: Duty, mark: int) -> bool:
    return duty.verb > mark or bool(_WANTS_A_VERB.search(bare, max(0, mark - 16), mark))


def _separable(bare: str, duty: Duty, marks: list[int]) -> bool:
    """One of "(a) repair or (b) replace" by itself would overstate the duty."""
    choice = not duty.forbids and _ALTERNATIVES.search(bare, *duty.predicate)
    # In "(a) sell and not (b) lend", the "not" would be left behind.
    if any(_NOT_BEFORE_ITEM.search(bare, max(0, at - 12), at) for at in marks[1:]):
        return False
    return len(marks) > 1 and not choice and all(_starts_with_act(bare, at) for at in marks)


def _starts_with_act(bare: str, mark: int) -> bool:
    verb = verb_after(bare, mark + 1)
    word = _FIRST_WORD.match(bare, verb) if verb else None
    return bool(word and word[0] in VERBS)


def _empowers(bare: str, whole: Duty, item: Duty) -> bool:
    """As the lead-in "shall have power to:" does for each of its items."""
    return whole.verb < item.stem[-1][1] and bool(NO_DUTY.match(bare, whole.verb))


def _binds(statement: Statement, duty: Duty, head: Head) -> bool:
    bare, verb = statement.bare, duty.verb
    predicate = bare[verb : duty.predicate[1]]
    complete = statement.items or (" " in predicate and not ANNOUNCES_A_LIST.search(predicate))
    if not complete or _NO_PROMISE.match(bare, verb):
        return False
    if not head.obligor or _PROHIBITS.match(bare, verb):
        return not (head.nobody and head.obligor)
    return not NO_DUTY.match(bare, verb) and not (duty.forbids and RELEASE.match(bare, verb))
