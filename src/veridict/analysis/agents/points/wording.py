"""A sentence as it is told in a point or a summary."""

import re

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations.actors import Actors
from veridict.analysis.agents.obligations.excerpts import (
    capitalised,
    limits_in,
    tidy,
    without_padding,
)
from veridict.analysis.agents.obligations.heads import heads
from veridict.analysis.agents.obligations.statements import Statement
from veridict.analysis.terms.patterns import pattern

_LIMB_END = pattern(r"""
    (?:;|,(?= (?:and |or )?\(\w{1,4}\) )|(?<=[a-z]{4})\.(?= [A-Z(\d]))
    (?! (?:provided|except|unless|but|save)\b)
""")
_COMMA = re.compile(", ")
_LENGTH = 1000
_WORTH_CUTTING = 200
_LONGEST = 3500


def told(case: Case, statement: Statement, focus: int = 0) -> str:
    """With its lead-in and its list. Only a long tail is cut, after the main verb and the focus."""
    own = statement.own
    found = [head for head in heads(statement, case.once(Actors)) if head.modal[0] >= own]
    main = next((head for head in found if not head.subordinate), None)
    lead_in = "" if statement.bare.startswith('"', own) else statement.words(0, own)
    stands_alone = main and main is found[0] and main.subject and not main.borrowed
    if stands_alone and statement.cased[own].isupper():
        lead_in = limits_in(lead_in)
    lead_in = without_padding(lead_in)
    items = case.cut(statement.items).split() if statement.items else []
    words = tidy(" ".join([lead_in, statement.words(own), *items]))
    needed = len(lead_in) + len(statement.words(own, max(own, focus, main.modal[1] if main else 0)))
    return capitalised(_without_tail(words, max(_LENGTH, needed)))


def _without_tail(words: str, kept: int) -> str:
    """Up to the first end of a limb past what must be kept, but never just before a proviso."""
    end = _first_outside_brackets(_LIMB_END, words, kept)
    if end > _LONGEST:
        end = min(end, _first_outside_brackets(_COMMA, words, max(kept, _LONGEST)))
    return f"{tidy(words[:end])} …" if len(words) - end > _WORTH_CUTTING else words


def _first_outside_brackets(marks: re.Pattern[str], words: str, start: int) -> int:
    ends = (mark.start() for mark in marks.finditer(words, start))
    closed = (end for end in ends if words.count("(", 0, end) <= words.count(")", 0, end))
    return next(closed, len(words))
