"""Decides which of a sentence's heads lay a duty on somebody, and which words state each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from veridict.analysis.agents.obligations.actors import ACTORS, Actors
from veridict.analysis.agents.obligations.circumstances import Range, opens_condition
from veridict.analysis.agents.obligations.heads import Head, heads, verb_after
from veridict.analysis.agents.obligations.statements import ITEM, Statement
from veridict.analysis.agents.obligations.wording import NO_DUTY, PARTICIPLES, RELEASE, VERBS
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
_PROVISO = pattern(r"""
    \b(?:provided|except|but|however|unless|save|failing which)\b
    (?:,? (?:however|further|always|that))*,? (?:• )?$
""")
_HAS_PROVISO = re.compile(
    r"\bprovided(?:,? (?:however|further|always))+,?(?: that)?|\b(?:provided,?|except) that"
)
_NEW_LIMB = re.compile(rf"(?:; )?(?:{_HAS_PROVISO.pattern}),? |; (?:and |but |or )?(?:• )?")
_OWN_OPENING = pattern(r"""
    [,;]? (?:and|or|but),? (?:• )?(?=(?:if|in the event|in case|upon|within|at|after|when|unless
    |save|except|subject to|to the extent|following|no later|prior to|during|for so long)\b
    (?:(?!, and )[^;])*(?:,|then) $)|,? (?:and|or|but), (?=[^,;]+, $)
""")
_EARLIER_ITEMS = re.compile(r"(?<=[:,] )• [^;]*;.*• $")
_AFTERTHOUGHT = pattern(r"""
    [,;] (?:provided(?:,? (?:however|further))*,? that|except that)|(?<=.{40}), (?:and|but) (?!if)$
""")
_IN_WHICH_CASE = re.compile(r"\bin which (?:case|event),? $")
_MAY_LIMIT_BOTH = re.compile(
    r"\b(?:to the extent|unless|except|in (?:the )?(?:case|event)|arising)\b"
)
_SHARED_ENDING = re.compile(r"\bin (?:each|either|any such) case\b|; provided\b")
_WANTS_A_VERB = re.compile(r"(?:\bto|\bnot|,|\bshall|\bwill|\bmust|ly|\bfollowing|\bfollows):? ?$")
_ALTERNATIVES = re.compile(r"\beither\b|[;,] or\b|\bor •|\boption\b")
_NO_PROMISE = re.compile(r"(?:the|this|that|these|such|an?|all|any|its|be bound|waive)\b")
_ITEM = re.compile(ITEM)
_DEFINITION = re.compile(r'"[^"]{1,60}" (?:means|shall mean)')
_PLAIN_JOINT = re.compile(r", and (?:• )?$")
_SPELLS_OUT = re.compile(r"\b(?:as follows|the following):")
_FIRST_WORD = re.compile(r"[a-z-]+")
_OPEN_A_CASE = ("; ", " except ", " unless ")
_SHORTEST = 3
_REACH = 400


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
    main = _main_heads(bare, heads(statement, actors))
    front = (0, 0)
    for previous, head, after in zip([None, *main], main, [*main[1:], None], strict=False):
        front, aside = _fronts(bare, head, previous, front)
        end = _end(bare, head, after) if after else len(bare)
        if duty := _duty(statement, head, front, end, actors):
            duty = replace(duty, aside=aside)
            for item in _by_item(statement, duty, head):
                own = item.predicate[1] > statement.own
                if own and _binds(statement, item, head) and not _empowers(bare, duty, item):
                    yield item


def _main_heads(bare: str, found: Sequence[Head]) -> list[Head]:
    """In "shall not, and shall cause its staff not to, sell", the second head is an aside."""
    main: list[Head] = []
    for head in found:
        last = main[-1] if main else None
        unfinished = last and bare.count(" ", last.modal[1], head.start) <= _SHORTEST + 1
        if last and last.verb is not None and last.verb > head.start:
            unfinished = True
        if not head.subordinate and not (unfinished and (head.borrowed or head.nobody)):
            main.append(head)
    return main


def _fronts(
    bare: str, head: Head, previous: Head | None, shared: Range
) -> tuple[Range, Range | None]:
    """What governs a clause from before it; and its own opening, if that is something else."""
    if previous is None:
        end = head.subject[0] if head.borrowed and head.subject else head.start
        start = max((limb.end() for limb in _AFTERTHOUGHT.finditer(bare, 0, end)), default=0)
        siblings = _EARLIER_ITEMS.search(bare, start, end)
        return (start, siblings.start() if siblings else end), None
    if _IN_WHICH_CASE.search(bare, max(0, head.start - 20), head.start):
        starts = (bare.rfind(word, 0, head.start - 20) + len(word) for word in _OPEN_A_CASE)
        return (
            max(previous.start, *(s for s in starts if s > previous.modal[1]), 0),
            head.start,
        ), None
    joint = _joint(bare, previous, head)
    conditional = opens_condition(bare, shared)
    if joint and (_HAS_PROVISO.search(joint[0]) or (";" in joint[0] and not conditional)):
        shared, conditional = (head.start, head.start), False
    if not joint or bare.count(" ", joint.end(), head.start) < 2:
        return shared, None
    own = (joint.end(), head.start)
    rival = opens_condition(bare, own) and bare.startswith(("if", "in the event"), own[0])
    return (shared, own) if conditional and not (rival and ";" in joint[0]) else (own, None)


def _joint(bare: str, head: Head, after: Head) -> re.Match[str] | None:
    """The words that end one clause, where the next has an opening of its own."""
    limbs = list(_NEW_LIMB.finditer(bare, head.modal[1], after.start))
    start = max(limbs[-1].start() if limbs else head.modal[1], after.start - _REACH)
    own = _OWN_OPENING.search(bare, start, after.start)
    plain = _PLAIN_JOINT.search(bare, max(start, after.start - 10), after.start)
    return own or plain or (limbs[-1] if limbs else None)


def _end(bare: str, head: Head, after: Head) -> int:
    """A duty runs up to the next main clause, unless that one qualifies it."""
    joint = _joint(bare, head, after)
    end = joint.start() if joint else after.start
    proviso = _PROVISO.search(bare, max(0, after.start - 40), after.start)
    link = joint[0] if joint else bare[after.start - 6 : after.start]
    if (
        proviso
        or _HAS_PROVISO.search(bare, head.modal[1], after.start)
        or re.search(r"\bor\b", link)
    ):
        return len(bare)
    lifts = after.verb and bare.startswith("not apply", after.verb - len("not "))
    if lifts or _SPELLS_OUT.search(bare, head.modal[1], after.start):
        return len(bare)
    close = after.borrowed and "," not in link and ";" not in link
    return len(bare) if close and _MAY_LIMIT_BOTH.search(bare, after.start) else end


def _duty(statement: Statement, head: Head, front: Range, end: int, actors: Actors) -> Duty | None:
    bare, verb = statement.bare, head.verb
    if verb is None:
        return None
    obligor = head.obligor or _agent(statement, verb, actors)
    if not obligor:
        return None
    forbids = head.nobody or bool(_DENIAL.search(bare[head.modal[1] : verb]))
    forbids = forbids or bare.startswith(("cannot", "can't", "won't"), head.modal[0])
    if bare.startswith("may", head.modal[0]) and not forbids:
        return None
    stem = [(head.start, head.modal[1])]
    if head.borrowed and head.subject:
        stem.insert(0, head.subject)
    shared = _SHARED_ENDING.search(bare, end)
    ending = (
        (shared.start(), len(bare)) if shared and ";" not in bare[end : shared.start()] else None
    )
    return Duty(obligor, forbids, front, tuple(stem), (head.modal[1], end), verb, ending)


def _agent(statement: Statement, verb: int, actors: Actors) -> str | None:
    """Who acts in "shall be paid by Buyer"."""
    passive = _PASSIVE.match(statement.cased, verb)
    if passive and passive["participle"] in (None, *PARTICIPLES):
        return actors.name(passive["who"])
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
    wanting = _WANTS_A_VERB.search(bare, max(0, mark - 16), mark)
    return duty.verb > mark or bool(wanting and " to" in f" {wanting[0]}")


def _separable(bare: str, duty: Duty, marks: list[int]) -> bool:
    """One of "(a) repair or (b) replace" by itself would overstate the duty."""
    choice = not duty.forbids and _ALTERNATIVES.search(bare, *duty.predicate)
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
    if not (" " in bare[verb : duty.predicate[1]] or statement.items) or _NO_PROMISE.match(
        bare, verb
    ):
        return False
    if not head.obligor or _PROHIBITS.match(bare, verb):
        return not (head.nobody and head.obligor)
    return not NO_DUTY.match(bare, verb) and not (duty.forbids and RELEASE.match(bare, verb))
