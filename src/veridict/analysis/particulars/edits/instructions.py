"""What one sentence tells the reader to do to another document."""

import re
from dataclasses import replace
from itertools import pairwise

from veridict.analysis.particulars.edits.quotations import Reading
from veridict.analysis.particulars.edits.quoted import with_quotes
from veridict.analysis.particulars.edits.records import Operation, Place, Target
from veridict.analysis.particulars.edits.revaluations import revaluation
from veridict.analysis.particulars.edits.steps import Step, place_of
from veridict.analysis.particulars.edits.targets import read_target, within
from veridict.analysis.particulars.edits.wording import says, verbs_in, words
from veridict.analysis.terms.patterns import pattern

_NEXT_STEP = pattern(r"""
    ;(?! (?:and )?(?:replac|substitut))|(?:,| and) (?=\(\w{1,3}\) (?:by )?\w+ing\b)
    |(?<="),? and (?=(?:by )?(?:strik|delet|replac|chang)ing |"_+" (?:with|by|to|is|shall) )
    |,? and (?=(?:that )?(?:in )?(?:sections?|clauses?) \d[^;]{0,80}? (?:is|are|shall|will)\b)
""")
_REFERS = re.compile(r"\breferences? to\b")
_SWAP = re.compile(r'" (?:with|by|to|becomes) "')
_INTRODUCES = re.compile(r"\bas follows\b|\bfollowing\b|\bset (?:out|forth) below\b|:\s*$")


def read_steps(text: str, reading: Reading, context: Target) -> list[Step]:
    """Empty for a sentence that gives no instruction."""
    steps: list[Step] = []
    for start, end in pairwise(_cuts(reading.masked)):
        part = reading.part(start, end)
        target = within(read_target(part.masked, text[part.span.start : part.span.end]), context)
        if step := _step(text, part, target):
            steps.append(_cautious(step, part.masked))
            context = replace(target, sentence=None, part=False)
    return steps


def _cuts(masked: str) -> list[int]:
    cuts = [0]
    for joint in _NEXT_STEP.finditer(masked):
        before = masked[cuts[-1] : joint.start()]
        if verbs_in(before) and not (before.endswith('"') and _is_half(before, joint[0])):
            cuts.append(joint.end())
    return [*cuts, len(masked)]


def _is_half(before: str, joint: str) -> bool:
    """As 'inserting "X"' is of 'inserting "X" and deleting "Y"'."""
    return ";" not in joint and before.count('"') < 4 and not re.search("delet|strik", before)


def _cautious(step: Step, masked: str) -> Step:
    """Dropping "the renewal discount" does not drop the renewal."""
    takes_away = step.operation in (Operation.DELETE, Operation.WAIVE) and not step.awaits
    by_subject = not step.target.is_named and step.target.amendment is None
    narrow = says("aspect", masked) or "expiration_date" in step.target.subjects
    return Step(Operation.UNCLEAR, step.target) if takes_away and by_subject and narrow else step


def _step(text: str, reading: Reading, target: Target) -> Step | None:
    masked, verbs = reading.masked, verbs_in(reading.masked)
    if "add" in verbs and not re.search(r"replac|substitut|lieu|place|stead|delet", masked):
        verbs.discard("replace")  # "A new section is added to read as follows".
    if len(reading.quotes) == 2 and (_REFERS.search(masked) or _SWAP.search(masked)):
        verbs.add("replace")
    whole = masked.endswith(":") and ("entirety" in masked or target.sentence is not None)
    if verbs and not whole and (step := with_quotes(text, reading, target, verbs)):
        return step
    awaits = _INTRODUCES.search(masked) is not None
    aimed = bool(target.is_named or target.amendment is not None or target.subjects)
    if says("waive", masked) and aimed and not says("override", masked):
        return Step(Operation.WAIVE, target)
    if not awaits and (step := revaluation(text, reading, target, verbs)):
        return step
    if verbs and (aimed or (awaits and ("delete" in verbs or says("the_agreement", masked)))):
        return _by_verb(masked, target, verbs, awaits) or _loosely(reading, target)
    if "add" in verbs and awaits:
        return Step(Operation.ADD, target, place=Place.NEW, awaits=True)
    if says("override", masked) and (target.is_named or says("the_agreement", masked)):
        partly = "not apply" in masked
        return Step(Operation.UNCLEAR if partly else Operation.OVERRIDE, target, reading.span)
    hints = any(says(phrase, masked) for phrase in ("release", "in_future", "qualifies"))
    return _loosely(reading, target) if aimed and hints else None


def _by_verb(masked: str, target: Target, verbs: set[str], awaits: bool) -> Step | None:
    if "replace" in verbs or {"delete", "add"} <= verbs:
        if awaits or target.exhibit:
            return Step(Operation.REPLACE, target, awaits=awaits)
    elif "delete" in verbs:
        rest = masked[next(words("delete").finditer(masked)).end() :]
        if awaits and re.search(r"\bfollowing (?:words|language|sentence|text|phrase)", masked):
            return Step(Operation.SUBSTITUTE, target, awaits=True)
        if says("goes_on", rest):
            return None
        if not re.match(r" (?:to|in relation|in respect|with respect|for|where|if|insofar) ", rest):
            return Step(Operation.DELETE, target, awaits=awaits and not target.is_named)
    elif "add" in verbs and awaits:
        return Step(Operation.ADD, target, place=place_of(masked), awaits=True)
    elif awaits:
        return Step(Operation.UNCLEAR, target, awaits=True)
    return None


def _loosely(reading: Reading, target: Target) -> Step:
    """The change is described, as in "is amended to allow", and its words are not given."""
    masked = reading.masked
    if says("release", masked) and not says("aspect", masked) and target.subjects:
        return Step(Operation.WAIVE, replace(target, right=target.is_named))
    plain = re.search(r"\bso that\b|\bto provide that\b", masked) or not target.is_named
    return Step(Operation.OVERRIDE if plain else Operation.UNCLEAR, target, reading.span)
