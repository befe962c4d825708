"""Finds each "shall" or "agrees to" of a sentence, and tells main clauses from conditions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from veridict.analysis.agents.obligations.actors import Actors
from veridict.analysis.agents.obligations.statements import ITEM, Statement
from veridict.analysis.agents.obligations.subjects import SUBORDINATE, Head, read_head
from veridict.analysis.terms.patterns import pattern

_MODAL = pattern(r"""
    \b(?=[acimprsuw])(?<!-)(?:shall|(?<!at )will|must
    |(?<!\bin )(?<!\bof )may(?! \d)|cannot|can't|won't
    |(?:agrees?|undertakes?|covenants?|promises?|commits?)
        (?=(?:,[^;]{1,160}?,)?(?: not| forthwith| \w+ly)?(?: to\b|:))
    |(?:is|are|remains?)(?= (?:\w+ly |also )?(?:responsible for|prohibited from
        |(?:required|obliged|obligated|not permitted|not allowed) to)\b))\b
""")
_ENDS_IN_SIDE_CLAUSE = pattern(r"""
    \b(?:that (?:it|they|he|she)|which|who|unless|if)\b[^,;]* (?:and|or) $
""")
_REPORTED = pattern(r"""
    \b(?:agree[sd]?|covenants?|undertakes?|warrants?|understood|understands?|acknowledges?
    |provided|providing|except|however|further|promises?|save)
    (?:,[^;]{0,140}|(?: (?:with|to|and) (?:[\w'-]+ ){0,5}?[\w'-]+))?,? that,? (?:• )?$
""")
_OPEN_CONDITION = re.compile(r"\b(?:if|unless|in the event|until|when)\b[^,;:]* (?:and|or) $")
_LISTS_CONDITIONS = pattern(r"""
    (?:\b(?:if|unless|until|when|in the event(?: that| of)?|so long as|means
        |(?:ensure|such|to provide) that),?
    |\b(?:following (?:\w+ )?(?:events|conditions|circumstances)|events? of default
        |any of the following (?:shall )?(?:occur|happen))[^•:]{0,200}):? •
""")
_PROMISES = ("agree", "undertake", "covenant", "promise", "commit")
_SUPPOSED = re.compile(r"(?:fail|occur|be unable|desire|wish|have (?:been|\w+ed))\b")
_CONDITION = re.compile(r"\b(?:if|in the event|in case|unless)\b")
_CONDITION_AND_ASIDE = re.compile(r"\b(?:if|in the event(?: that)?), [^,;]{1,120}, $")
_THING_IN_SIDE_CLAUSE = pattern(r"""
    (?:\b(?:if|in the event|unless|until|when|so long as)\b(?:(?!\bthen\b)[^,;:•])*
    |\b(?:which|whose) (?:[^\s,;]+ ){1,4})$
""")
_PROCURED = re.compile(r"\b(?:ensure|procure|so|such) that\b(?:(?! and $)[^,;:•])*$")
# In "shall ensure that its agent will pay and will not sell", either could be the seller.
_ALSO_PROCURED = re.compile(r"\b(?:ensure|procure) that [^,;•]*\b(?:shall|will) [^;•]*[^,;] and $")
_UP_TO_THEN = re.compile(
    r"(?:(?!\b(?:[Ii]f|in the event|provided)\b)[^;]){0,600}, then (?:the )?[A-Z]"
)
_WHICH_THING = re.compile(r", which (?!consent|approval)\w+ $")
_RELATIVE_TIME = re.compile(r"\b(?:at|during|by|upon) which (?!case|event)(?:\w+,? )?$")
_REACH = 220


@lru_cache(maxsize=64)
def heads(statement: Statement, actors: Actors) -> Sequence[Head]:
    found: list[Head] = []
    bare = statement.bare
    conditions = ITEM in bare and _LISTS_CONDITIONS.search(bare)
    for modal in _MODAL.finditer(bare):
        previous = found[-1] if found else None
        main = next((head for head in reversed(found[-6:]) if not head.subordinate), None)
        head = read_head(statement, modal, main or previous, actors)
        # In "shall not sell or agree to sell", the agreeing is what is forbidden.
        if modal[0] in _PROMISES and (head.borrowed or not head.subject):
            continue
        listed = (
            conditions
            and conditions.end() <= head.start
            and not re.search(r"\b(?:then|provided)\b", bare[conditions.end() : head.start])
        )
        supposed = main is None and _before_then(statement, head)
        subordinate = listed or supposed or _is_subordinate(bare, head, previous)
        found.append(replace(head, subordinate=bool(subordinate)))
    return found


def _before_then(statement: Statement, head: Head) -> bool:
    """Whether the head stands between an "if" and its "then"."""
    condition = _CONDITION.search(statement.bare, 0, head.modal[0])
    if not condition or " then " in statement.bare[condition.end() : head.modal[0]]:
        return False
    return _UP_TO_THEN.match(statement.cased, head.modal[1]) is not None


def _shares_relative(bare: str, previous: Head, head: Head) -> bool:
    """As in "which lease will run a year and shall grant"."""
    named = _WHICH_THING.search(bare, max(0, previous.modal[0] - 30), previous.modal[0])
    return bool(named) and not re.search("[,;•]", bare[previous.modal[1] : head.start])


def _describes_item(bare: str, head: Head, previous: Head | None) -> bool:
    """As in "(b) review the budget, at which time the board shall": the item is told whole."""
    item = bare.rfind(ITEM, 0, head.start)
    first_in_item = item >= 0 and (previous is None or previous.modal[0] < item)
    return first_in_item and bool(_RELATIVE_TIME.search(bare, max(0, head.start - 40), head.start))


def _is_subordinate(bare: str, head: Head, previous: Head | None) -> bool:
    if head.borrowed and bare.startswith("cannot", head.modal[0]):
        return True
    if head.borrowed:
        since = previous.modal[1] if previous else head.start
        alike = previous and previous.subordinate and previous.as_subject == head.subject
        alike = alike or (previous and _shares_relative(bare, previous, head))
        procured = _ALSO_PROCURED.search(bare, max(0, head.start - 2 * _REACH), head.start)
        return bool(alike or procured or _ENDS_IN_SIDE_CLAUSE.search(bare, since, head.start))
    if _describes_item(bare, head, previous):
        return True
    low = max(0, head.start - _REACH)
    if not head.obligor and _THING_IN_SIDE_CLAUSE.search(bare, low, head.modal[0]):
        return True
    if previous and _PROCURED.search(bare, previous.modal[1], head.start):
        return True
    if SUBORDINATE.search(bare, max(0, head.start - 30), head.start):
        return not _REPORTED.search(bare, low, head.start)
    supposed = (
        head.verb and _SUPPOSED.match(bare, head.verb) and _CONDITION.search(bare, 0, head.start)
    )
    unable = bare.startswith("cannot", head.modal[0]) and not head.obligor
    if supposed or unable or _CONDITION_AND_ASIDE.search(bare, low, head.start):
        return True
    if head.start == head.modal[0] and not head.subject:
        return True
    return previous is None and bool(_OPEN_CONDITION.search(bare, low, head.start))
