"""What lies outside the clauses and still bears on the action."""

from veridict.deal.dates.arithmetic import written
from veridict.results.dates import Life
from veridict.results.families import Family, LackKind
from veridict.results.positions import Action

_LACKS = {
    LackKind.FINAL_TEXT: "Only a draft or a markup is in the room.",
    LackKind.LEGIBLE_COPY: "Part of the contract could not be read.",
    LackKind.ONLINE_TERMS: "The contract takes in online terms that are not in the room.",
}


def has_ended(family: Family) -> str | None:
    """The reason for leaving it off the schedule, if it has."""
    term = family.term
    if term.status not in (Life.EXPIRED, Life.TERMINATED):
        return None
    how = "expired" if term.status is Life.EXPIRED else "was terminated"
    when = f" on {written(term.expiry)}" if term.expiry else ""
    return f"The contract {how}{when}. Check for surviving terms and continued trading."


def gap_in(family: Family, action: Action) -> str | None:
    """What the room lacks that could change this action."""
    if family.missing:
        return f"The room lacks {family.missing[0].removesuffix('.')}, which could change this."
    kinds = {lack.kind for lack in family.lacks}
    if LackKind.SIGNATURE in kinds and action is not Action.NONE:
        return "The copy in the room is not fully signed."
    return next((words for kind, words in _LACKS.items() if kind in kinds), None)
