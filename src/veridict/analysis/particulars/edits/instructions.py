"""What one sentence tells the reader to do to another document."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from veridict.analysis.particulars.edits.quotations import Reading
from veridict.analysis.particulars.edits.records import Operation, Place, Target
from veridict.analysis.particulars.edits.targets import read_target, within
from veridict.analysis.particulars.edits.values import Measure, Value, values_in
from veridict.analysis.particulars.edits.wording import fold, says, subjects_of, words
from veridict.analysis.terms.patterns import pattern
from veridict.documents.model import Span

_NEXT_STEP = pattern(r"""
    ;(?! (?:and )?(?:replac|substitut))|(?:,| and) (?=\(\w{1,3}\) (?:by )?\w+ing\b)
    |(?<=deleted|ntirety|o apply|_{6}"),? and (?=(?:sections?|clauses?) \d)
""")
_NEW_COMES_FIRST = pattern(r"""
    (?: (?:is|are|shall be) (?:hereby )?(?:substituted|inserted))? (?:for|in (?:place|lieu) of|instead of)\b
    | (?:shall )?replaces?\b
""")
_ANCHOR = re.compile(r"\b(?:(after|following)|before|preceding|prior to)(?: the \w+| each)? $")
_AT_START = re.compile(r"\b(?:at|to) the (?:beginning|start)\b")
_INTO_CLAUSE = re.compile(r"\bat (?:the|its) end\b|\bto the end\b|\bsentence\b|\bthe words\b")
_NEW_CLAUSE = re.compile(r"\bnew\b|\b(?:after|before|following) (?:section|clause|paragraph)")
_REFERS = re.compile(r"\breferences? to\b")
_OLD_VALUE = re.compile(
    r"\b(?:from|instead of|rather than|not|was|currently|previously|of) (?:the )?$"
)
_NEW_VALUE = pattern(r"""
    \b(?:to|until|through|now|be|becomes?|is|are|at|on|with|read)
    (?: (?:an?|the|laws?|of|state|period|amount|sum|aggregate|total|at least|not less than)){0,5} $
""")
_EFFECTIVE = re.compile(r"\b(?:effective|effect|as of|from|dated|after)(?: (?:as )?o[nf]| from)? $")
_INTRODUCES = re.compile(r"\bas follows\b|\bfollowing\b|\bset (?:out|forth) below\b|:\s*$")
_SHORT = 120


@dataclass(frozen=True, slots=True)
class Step:
    operation: Operation
    target: Target
    wording: Span | None = None
    old: str | None = None
    place: Place = Place.END
    awaits: bool = False
    """Its wording, or a list of further steps, comes after the sentence."""


def read_steps(text: str, reading: Reading, context: Target) -> list[Step]:
    """Empty for a sentence that gives no instruction."""
    cuts = [0, *(m.end() for m in _NEXT_STEP.finditer(reading.masked)), len(reading.masked)]
    steps: list[Step] = []
    for start, end in pairwise(cuts):
        part = reading.part(start, end)
        target = within(read_target(part.masked, text[part.span.start : part.span.end]), context)
        if step := _step(text, part, target):
            steps.append(step)
            context = replace(target, sentence=None, part=False)
    return steps


def _step(text: str, reading: Reading, target: Target) -> Step | None:
    masked = reading.masked
    verbs = {verb for verb in ("delete", "replace", "add", "amend") if says(verb, masked)}
    if "add" in verbs and not re.search(r"replac|substitut|lieu|place|stead|delet", masked):
        verbs.discard("replace")  # "A new section is added to read as follows".
    if _REFERS.search(masked) and len(reading.quotes) == 2:
        verbs.add("replace")
    quotes = [q for q in reading.quotes if not reading.after(q).startswith(_CLAUSE_WORDS)]
    whole = "entirety" in masked or target.sentence is not None
    if (
        verbs
        and quotes
        and not (whole and masked.endswith(":"))
        and (step := _with_quotes(text, reading, quotes, target, verbs))
    ):
        return step
    awaits = _INTRODUCES.search(masked) is not None
    aimed = target.is_named or target.amendment is not None
    if says("waive", masked) and (aimed or target.subjects) and not says("override", masked):
        return Step(Operation.WAIVE, target)
    if not awaits and (step := _revaluation(text, reading, target, verbs)):
        return step
    if verbs and (aimed or target.subjects or (awaits and says("the_agreement", masked))):
        return _by_verb(masked, target, verbs, awaits) or _loosely(reading, target)
    if "add" in verbs and awaits:
        return Step(Operation.ADD, target, place=Place.NEW, awaits=True)
    if says("release", masked) and (aimed or target.subjects):
        return _loosely(reading, target)
    if says("override", masked) and (aimed or says("the_agreement", masked)):
        return Step(Operation.OVERRIDE, target, reading.span)
    return None


_CLAUSE_WORDS = (" clause", " section", " provision", " paragraph")


def _is_partial(masked: str) -> bool:
    """ "No longer needs consent to assign to an affiliate" lifts only some of a restriction."""
    return bool(
        re.search(r"\baffiliate|\bgroup\b|\bsubsidiar|\bexcept\b|\bunless\b|\boutside\b", masked)
    )


def _by_verb(masked: str, target: Target, verbs: set[str], awaits: bool) -> Step | None:
    if "replace" in verbs or {"delete", "add"} <= verbs:
        if awaits or target.exhibit:
            return Step(Operation.REPLACE, target, awaits=awaits)
    elif "delete" in verbs:
        rest = masked[next(words("delete").finditer(masked)).end() :]
        if awaits and re.search(r"\bfollowing (?:words|language|sentence|text|phrase)", masked):
            return Step(Operation.SUBSTITUTE, target, awaits=True)
        if not re.match(r" (?:to|in relation|in respect|with respect|for|where|if|insofar) ", rest):
            return Step(Operation.DELETE, target, awaits=awaits and not target.is_named)
    elif "add" in verbs and awaits:
        return Step(Operation.ADD, target, place=_place(masked), awaits=True)
    elif awaits:
        return Step(Operation.UNCLEAR, target, awaits=True)
    return None


def _loosely(reading: Reading, target: Target) -> Step:
    """The change is described, as in "is amended to allow", and its words are not given."""
    if says("release", reading.masked) and not _is_partial(reading.masked) and target.subjects:
        return Step(Operation.DELETE, replace(target, right=target.is_named))
    plain = re.search(r"\bso that\b|\bto provide that\b", reading.masked)
    return Step(Operation.OVERRIDE if plain else Operation.UNCLEAR, target, reading.span)


def _place(masked: str) -> Place:
    if _AT_START.search(masked):
        return Place.START
    return (
        Place.NEW if _NEW_CLAUSE.search(masked) and not _INTO_CLAUSE.search(masked) else Place.END
    )


def _with_quotes(
    text: str, reading: Reading, quotes: list[Span], target: Target, verbs: set[str]
) -> Step | None:
    def cut(span: Span) -> str:
        return text[span.start : span.end]

    first, last = quotes[0], quotes[-1]
    replaces = "replace" in verbs or {"delete", "add"} <= verbs
    words_of = replace(target, part=False)
    anchors = {q: m for q in quotes if (m := _ANCHOR.search(reading.before(q)[-40:]))}
    if len(quotes) > 1 and anchors and not replaces and "add" in verbs:
        anchor, side = next(iter(anchors.items()))
        place = Place.AFTER if side[1] else Place.BEFORE
        return Step(Operation.ADD, words_of, last if anchor == first else first, cut(anchor), place)
    quotes = [quote for quote in quotes if quote not in anchors] or quotes
    first, last = quotes[0], quotes[-1]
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
        if words("placeholder").fullmatch(fold(cut(first))):
            return Step(Operation.DELETE, target)
        return Step(Operation.SUBSTITUTE, words_of, old=cut(first))
    return Step(Operation.ADD, target, first, place=_place(reading.masked))


def _is_value(text: str, span: Span) -> bool:
    values = values_in(text, span)
    rest = span.end - span.start - sum(v.span.end - v.span.start for v in values)
    return len(values) == 1 and rest < 16


def _revaluation(text: str, reading: Reading, target: Target, verbs: set[str]) -> Step | None:
    masked = reading.masked
    about_notice = "notice" in masked and not target.subjects and not target.is_named
    if about_notice and re.search(
        r"notice period|period of notice|notice (?:needed|required)", masked
    ):
        target = replace(target, subjects=("termination_for_convenience", "renewal_term"))
    if not (target.is_named or target.subjects) or says("override", masked):
        return None
    stated = re.match(
        r"\W*(?:[^,]{0,60}, )?(?:we agree that )?(?:the|your|our) [^,]{0,80}\b(?:period|cap|law|limit|date|term)\b",
        masked,
    )
    if not (verbs or says("revalue", masked) or says("in_future", masked)) or not (
        verbs or stated or says("changing", masked)
    ):
        return None
    values = [v for v in values_in(text, reading.span) if _is_meant(reading, v)]
    new = [value for value in values if _NEW_VALUE.search(_before(reading, value))]
    old = [v for v in values if v not in new and _OLD_VALUE.search(_before(reading, v))]
    future = says("in_future", masked) and (len(values) == 1) and bool(target.numbers or stated)
    new = new or [value for value in values if value not in old and (old or future)]
    if not new or (len(new) > 1 and new[0].measure is new[1].measure and not old):
        return None
    was = next((value.span for value in old if value.measure is new[0].measure), None)
    return Step(Operation.REVALUE, target, new[0].span, was and text[was.start : was.end])


def _is_meant(reading: Reading, value: Value) -> bool:
    if value.measure is Measure.PLACE:
        return "governing_law" in subjects_of(reading.masked)
    before = _before(reading, value)
    starts = _EFFECTIVE.search(before) and not says("changing", before[-25:])
    return not (value.measure is Measure.DATE and starts)


def _before(reading: Reading, value: Value) -> str:
    end = value.span.start - reading.span.start
    return reading.masked[max(0, end - 60) : end]
