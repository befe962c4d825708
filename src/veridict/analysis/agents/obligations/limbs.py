"""Divides a sentence into its main clauses, each with the words that govern it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from veridict.analysis.agents.obligations.phrases import Range
from veridict.analysis.agents.obligations.statements import ITEM, Statement
from veridict.analysis.agents.obligations.subjects import Head
from veridict.analysis.agents.obligations.triggers import opens_condition
from veridict.analysis.terms.patterns import pattern

_PROVISO = pattern(r"""
    \b(?:provided|except|but|however|unless|save|failing which)\b
    (?:,? (?:however|further|always|that))*,? (?:• )?$
""")
_HAS_PROVISO = re.compile(
    r"\bprovided(?:,? (?:however|further|always))+,?(?: that)?|\b(?:provided,?|except) that"
)
_NEW_LIMB = re.compile(rf"(?:; )?(?:{_HAS_PROVISO.pattern}),? |; (?:and |but |or )?(?:• )?")
_OWN_OPENING = pattern(r"""
    (?:[,;]? (?:and|or|but),? (?:• )?|, • )
    (?=(?:if|in the event|in case|upon|within|at|after|when|unless
    |save|except|subject to|to the extent|following|no later|prior to|during|for so long)\b
    (?:(?!, and |•)[^;])*(?:,|then) $)|,? (?:and|or|but), (?=[^,;]+, $)
""")
_UNMARKED_OPENING = pattern(r"""
    (?:,| •) (?=(?:if|in the event|upon|after)\b[^;]*(?:,|then) $)|: (?=[^;:]*, $)
""")
_OPENS_PROVISO = re.compile(r"(?:provided|except|unless|save|however)\b")
_CLEAN_BREAK = re.compile(r"(?:[,;:.•]|\b(?:and|but|then)) $")
_EARLIER_ITEMS = re.compile(r"(?<=[:,] )• [^;]*;.*• $")
_AFTERTHOUGHT = pattern(r"""
    [,;] (?:provided(?:,? (?:however|further))*,? that|except that)|(?<=.{40}), (?:and|but) (?!if)$
""")
_IN_WHICH_CASE = re.compile(r"\bin which (?:case|event),? $")
_MAY_LIMIT_BOTH = re.compile(
    r"\b(?:to the extent|unless|except|in (?:the )?(?:case|event)|arising)\b"
)
_PLAIN_JOINT = re.compile(r", and (?:• )?$")
_PLAIN_OR_LISTED_JOINT = re.compile(rf"{_PLAIN_JOINT.pattern}| and • $")
_SPELLS_OUT = re.compile(r"\b(?:as follows|the following):")
_BEFORE_THE_CASE = re.compile(r".*(?:; | except | unless )(?=.{9})")
_LIMITS_ALL = pattern(r"""
    .*\b(?:except|unless|subject to|during|so long as|until|throughout
    |from and after|for a period)\b
""")
_DANGLES = re.compile(r" (?:of|for|to|with|by|from|on|is|are|that)(?:,? and )?$")
_LACKS_OBJECT = re.compile(r"\w+(?: (?:and|or) \w+)? and $")
_OR_ELSE = re.compile(r"\bor $")
_PERMITS = re.compile(r"may (?!not)")
_SHORTEST = 3
_REACH = 400


@dataclass(frozen=True, slots=True)
class Limb:
    head: Head
    front: Range
    aside: Range | None
    end: int


def limbs(statement: Statement, found: Sequence[Head]) -> Iterator[Limb]:
    bare, own = statement.bare, statement.own
    main = _main_heads(bare, found)
    front: Range = (0, 0)
    aside: Range | None = None
    for previous, head, after in zip([None, *main], main, [*main[1:], None], strict=False):
        if previous and previous.modal[0] < own < head.start and not head.borrowed:
            opening = (_last_afterthought(bare, own, head.start), head.start)
            front, aside = (front, opening) if opens_condition(bare, front) else (opening, None)
        elif previous is main[0] and _is_within_opening(bare, main[0], head):
            front, aside = (0, head.start), None
        elif previous and aside and not _joint(bare, previous, head):
            pass  # Joined by a bare "and", the clause stands under the same conditions.
        else:
            front, aside = _fronts(bare, head, previous, front)
        if not (previous and _is_alternative(bare, previous, head)):
            yield Limb(head, front, aside, _end(bare, head, after) if after else len(bare))


def _is_within_opening(bare: str, first: Head, head: Head) -> bool:
    """As in "Except as listed (provided that Seller will update the list), Seller shall"."""
    spliced = bare.endswith(", ", 0, head.start) and not _joint(bare, first, head)
    in_proviso = _HAS_PROVISO.search(bare, 0, first.start) and _LIMITS_ALL.match(
        bare, 0, first.start
    )
    return bool(spliced and in_proviso and not head.borrowed)


def _is_alternative(bare: str, previous: Head, head: Head) -> bool:
    """In "shall repair it or shall replace it", the first duty states both."""
    duty = previous.obligor and not bare.startswith("may", previous.modal[0])
    return bool(duty and _OR_ELSE.search(bare, max(0, head.start - 4), head.start))


def _main_heads(bare: str, found: Sequence[Head]) -> list[Head]:
    """In "shall not, and shall cause its staff not to, sell", the second head is an aside."""
    main: list[Head] = []
    for head in found:
        last = main[-1] if main else None
        unfinished = last and bare.count(" ", last.modal[1], head.start) <= _SHORTEST + 1
        if last and last.verb is not None and last.verb > head.start:
            unfinished = True
        fallback = last and bare.startswith(", and", last.modal[1])
        if not head.subordinate and not (unfinished and (head.borrowed or head.nobody or fallback)):
            main.append(head)
    return main


def _fronts(
    bare: str, head: Head, previous: Head | None, shared: Range
) -> tuple[Range, Range | None]:
    """What governs a clause from before it; and its own opening, if that is something else."""
    if previous is None:
        end = head.subject[0] if head.borrowed and head.subject else head.start
        start = _last_afterthought(bare, 0, end)
        siblings = _EARLIER_ITEMS.search(bare, start, end)
        return (start, siblings.start() if siblings else end), None
    if _IN_WHICH_CASE.search(bare, max(0, head.start - 20), head.start):
        case = _BEFORE_THE_CASE.match(bare, previous.modal[1], head.start - len("in which case"))
        return (case.end() if case else previous.start, head.start), None
    joint = _joint(bare, previous, head)
    conditional = opens_condition(bare, shared)
    # In "Before Closing, (a) Seller shall ... and (b) Buyer shall", the opening governs each item.
    listed = bare.endswith("• ", *shared) and ITEM in bare[previous.modal[1] : head.start + 1]
    if joint and (
        _HAS_PROVISO.search(joint[0]) or (";" in joint[0] and not (conditional or listed))
    ):
        shared, conditional, listed = (head.start, head.start), False, False
    if not (
        conditional or listed or (head.borrowed and not joint) or _LIMITS_ALL.match(bare, *shared)
    ):
        shared = (head.start, head.start)
    if not joint or bare.count(" ", joint.end(), head.start) < 2:
        return shared, None
    own = (joint.end(), head.start)
    rival = opens_condition(bare, own) and bare.startswith(("if", "in the event"), own[0])
    both = not (rival and ";" in joint[0]) if conditional else listed and not rival
    return (shared, own) if both else (own, None)


def _last_afterthought(bare: str, start: int, end: int) -> int:
    return max((limb.end() for limb in _AFTERTHOUGHT.finditer(bare, start, end)), default=start)


def _joint(bare: str, head: Head, after: Head) -> re.Match[str] | None:
    """The words that end one clause, where the next has an opening of its own."""
    breaks = list(_NEW_LIMB.finditer(bare, head.modal[1], after.start))
    start = max(breaks[-1].start() if breaks else head.modal[1], after.start - _REACH)
    own = _OWN_OPENING.search(bare, start, after.start)
    joints = _PLAIN_JOINT if after.borrowed else _PLAIN_OR_LISTED_JOINT
    plain = joints.search(bare, max(start, after.start - 10), after.start)
    unmarked = None if after.borrowed else _UNMARKED_OPENING.search(bare, start, after.start)
    return own or plain or (breaks[-1] if breaks else unmarked)


def _end(bare: str, head: Head, after: Head) -> int:
    """A clause runs up to the next, unless that one qualifies or completes it."""
    joint = _joint(bare, head, after)
    end = joint.start() if joint else after.start
    link = joint[0] if joint else bare[after.start - 8 : after.start]
    close = after.borrowed and "," not in link and ";" not in link
    # Where a subject is no party, its start is a guess unless punctuation shows it.
    guessed = not after.subject and "," not in link and ";" not in link
    runs_on = (
        (not joint and (guessed or not _CLEAN_BREAK.search(link)))
        or _PROVISO.search(bare, max(0, after.start - 40), after.start)
        or _HAS_PROVISO.search(bare, head.modal[1], after.start)
        or _OPENS_PROVISO.match(bare, after.start)
        or (head.verb and _LACKS_OBJECT.fullmatch(bare, head.verb, end))
        or (after.borrowed and not joint and _PERMITS.match(bare, after.modal[0]))
        or bare.count("(", head.modal[1], end) > bare.count(")", head.modal[1], end)
        or _SPELLS_OUT.search(bare, head.modal[1], after.start)
        or _DANGLES.search(bare, max(0, end - 14), end)
        or re.search(r"\bor\b", link)
        or (after.verb and bare.startswith("not apply", after.verb - len("not ")))
        or (close and _MAY_LIMIT_BOTH.search(bare, after.start))
    )
    return len(bare) if runs_on else end - len("• ") * bare.endswith("• ", 0, end)
