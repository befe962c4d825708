"""What lies outside the clauses and still bears on the action."""

from veridict.analysis.particulars.instruments.records import PRINCIPAL, Signing
from veridict.deal.dates.arithmetic import written
from veridict.deal.room import Paper
from veridict.documents.model import FlagKind
from veridict.results.dates import Life
from veridict.results.families import Family, LackKind
from veridict.results.positions import Action

_LACKS = {
    LackKind.FINAL_TEXT: "Only a draft or a markup is in the room.",
    LackKind.LEGIBLE_COPY: "Part of the contract could not be read.",
    LackKind.ONLINE_TERMS: "The contract takes in online terms that are not in the room.",
}
_FLAGS = {
    FlagKind.MARKUP: "The copy in the room is a markup, read as if its changes were accepted.",
    FlagKind.SEVERAL_AGREEMENTS: "The file holds several agreements, which were read as one.",
}
_NOT_SIGNED = (Signing.UNSIGNED, Signing.PARTLY_SIGNED)


def has_ended(family: Family) -> str | None:
    """The reason for leaving it off the schedule, if it has."""
    term = family.term
    if term.status not in (Life.EXPIRED, Life.TERMINATED):
        return None
    how = "expired" if term.status is Life.EXPIRED else "was terminated"
    when = f" on {written(term.expiry)}" if term.expiry else ""
    return f"The contract {how}{when}. Check for surviving terms and continued trading."


def lacks_agreement(family: Family) -> str | None:
    """An order or an amendment that is silent says nothing of the agreement that it hangs on."""
    if not family.missing or any(member.kind in PRINCIPAL for member in family.members):
        return None
    return "The agreement that holds the terms is not in the room, so there is no reading to go on."


def gap_in(family: Family, papers: list[Paper], action: Action) -> str | None:
    """What the room lacks that could change this action."""
    if family.missing:
        return f"The room lacks {family.missing[0].removesuffix('.')}, which could change this."
    unsigned = any(m.binding and m.signing in _NOT_SIGNED for m in family.members)
    if unsigned and action is not Action.NONE:
        return "The copy in the room is not fully signed."
    lacking = (_LACKS.get(lack.kind) for lack in family.lacks)
    flagged = (_FLAGS.get(flag.kind) for paper in papers for flag in paper.file.flags)
    return next(filter(None, (*lacking, *flagged)), None)
