"""Sentences of an amending document that change nothing in the agreement."""

from veridict.analysis.particulars.edits.targets import read_target
from veridict.analysis.particulars.edits.wording import says, verbs_in


def is_inert(masked: str) -> bool:
    """A recital, a savings clause, or a term of the amending document itself."""
    acts = bool(verbs_in(masked) - {"amend"})
    edits = acts or says("waive", masked)
    if says("law", masked) and not edits and not says("changing", masked):
        return not says("law_of_agreement", masked) or says("savings", masked)
    if says("recital", masked):
        return not edits or masked.startswith(("whereas", "you asked", "you have asked"))
    own = says("own_terms", masked) and not says("override", masked)
    return (says("savings", masked) or own) and not (acts and read_target(masked, masked).is_named)
