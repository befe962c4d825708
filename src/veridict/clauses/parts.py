"""Finds where numbering starts afresh within an exhibit: at its parts, or after its end."""

import re
from collections.abc import Sequence
from itertools import pairwise

from veridict.clauses.labels import Scheme
from veridict.clauses.openings import Opening

_OWN_PREAMBLE = re.compile(
    r"""(?:This|THIS)\ (?:[A-Z][\w&-]*\ ){0,6}(?i:agreement|deed|lease|contract)\b
    (?:\ \([^()]{0,60}\))?,?\ (?:is\ )?(?:made|dated|entered\ into)\b""",
    re.VERBOSE,
)
_FIRST = ((1,), (1, 1))


def find_parts(text: str, openings: Sequence[Opening]) -> list[int]:
    """The positions of a schedule's "Part" headings, if each part counts from 1 again."""
    parts = [
        position
        for position, opening in enumerate(openings)
        if opening.label
        and opening.label.scheme is Scheme.ARTICLE
        and text.startswith(("Part", "PART"), opening.start)
        and not (opening.run_in or opening.wrapped)
    ]
    firsts = (
        next((o.label.path for o in openings[start + 1 : end] if o.label and o.label.path), ())
        for start, end in pairwise([*parts, len(openings)])
    )
    return parts if sum(path in _FIRST for path in firsts) > 1 else []


def next_agreement(text: str, openings: Sequence[Opening]) -> int:
    """Where an exhibit gives way to another agreement that was scanned behind it, or its length.

    A preamble before the exhibit's numbering is that of a form which the exhibit sets out.
    """
    is_numbered = False
    for position, opening in enumerate(openings):
        if opening.label:
            is_numbered = is_numbered or bool(opening.label.path[1:])
        elif is_numbered and not opening.run_in and _OWN_PREAMBLE.match(text, opening.start):
            numbers = (o.label.path for o in openings[position:] if o.label and o.label.path)
            if next(numbers, ()) in _FIRST:
                return position
    return len(openings)
