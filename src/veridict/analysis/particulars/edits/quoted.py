"""An instruction that quotes the old words, the new ones or both."""

import re
from dataclasses import replace

from veridict.analysis.particulars.edits.quotations import Reading
from veridict.analysis.particulars.edits.records import Operation, Place, Target
from veridict.analysis.particulars.edits.steps import Step, place_of
from veridict.analysis.particulars.edits.values import values_in
from veridict.analysis.particulars.edits.wording import fold, words
from veridict.analysis.terms.patterns import pattern
from veridict.documents.model import Span

_NEW_COMES_FIRST = pattern(r"""
    (?: (?:is|are|shall be) (?:hereby )?(?:substituted|inserted))?
    [ ](?:for|in (?:place|lieu) of|instead of)\b
    |[ ](?:shall )?replaces?\b
""")
_ANCHOR = re.compile(r"\b(?:(after|following)|before|preceding|prior to)(?: the \w+| each)? $")
_SHORT = 120
_CLAUSE_WORDS = (" clause", " section", " provision", " paragraph")


def with_quotes(text: str, reading: Reading, target: Target, verbs: set[str]) -> Step | None:
    def cut(span: Span) -> str:
        return text[span.start : span.end]

    quotes = [q for q in reading.quotes if not reading.after(q).startswith(_CLAUSE_WORDS)]
    if not quotes:
        return None
    first, last = quotes[0], quotes[-1]
    replaces = "replace" in verbs or {"delete", "add"} <= verbs
    words_of = replace(target, part=False, right=False)
    anchors = {q: m for q in quotes if (m := _ANCHOR.search(reading.before(q)[-40:]))}
    if len(quotes) > 1 and anchors and not replaces and "add" in verbs:
        anchor, side = next(iter(anchors.items()))
        place = Place.AFTER if side[1] else Place.BEFORE
        return Step(Operation.ADD, words_of, last if anchor == first else first, cut(anchor), place)
    quotes = [quote for quote in quotes if quote not in anchors] or quotes
    first, last = quotes[0], quotes[-1]
    if len(quotes) > 2:
        return Step(Operation.UNCLEAR, target)
    if len(quotes) > 1 and (replaces or verbs == {"amend"}):
        swapped = _NEW_COMES_FIRST.match(reading.after(first))
        old, new = (last, first) if swapped else (first, last)
        return Step(Operation.SUBSTITUTE, words_of, new, cut(old))
    if replaces and reading.masked.rstrip().endswith(":"):
        return Step(Operation.SUBSTITUTE, words_of, old=cut(first), awaits=True)
    if replaces or verbs == {"amend"}:
        if first.end - first.start < _SHORT and _is_value(text, first):
            return Step(Operation.REVALUE, words_of, first)
        return (
            Step(Operation.REPLACE, target, first) if target.is_named or target.subjects else None
        )
    if "delete" in verbs:
        if words("placeholder").fullmatch(fold(cut(first))) or "deleted" in reading.before(first):
            return Step(Operation.DELETE, target)
        return Step(Operation.SUBSTITUTE, words_of, old=cut(first))
    return Step(Operation.ADD, target, first, place=place_of(reading.masked))


def _is_value(text: str, span: Span) -> bool:
    values = values_in(text, span)
    rest = span.end - span.start - sum(v.span.end - v.span.start for v in values)
    return len(values) == 1 and rest < 16
