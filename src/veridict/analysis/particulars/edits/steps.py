"""One thing that a sentence asks for, before its wording has been gathered."""

import re
from dataclasses import dataclass

from veridict.analysis.particulars.edits.records import Operation, Place, Target
from veridict.documents.model import Span

_AT_START = re.compile(r"\b(?:at|to) the (?:beginning|start)\b")
_INTO_CLAUSE = re.compile(r"\bat (?:the|its) end\b|\bto the end\b|\bsentence\b|\bthe words\b")
_NEW_CLAUSE = re.compile(r"\bnew\b|\b(?:after|before|following) (?:section|clause|paragraph)")


@dataclass(frozen=True, slots=True)
class Step:
    operation: Operation
    target: Target
    wording: Span | None = None
    old: str | None = None
    place: Place = Place.END
    awaits: bool = False
    """Its wording, or a list of further steps, comes after the sentence."""


def place_of(masked: str) -> Place:
    if _AT_START.search(masked):
        return Place.START
    return (
        Place.NEW if _NEW_CLAUSE.search(masked) and not _INTO_CLAUSE.search(masked) else Place.END
    )
