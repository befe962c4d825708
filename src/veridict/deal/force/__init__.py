"""The terms in force: each provision as it stands after all of a family's members."""

from veridict.analysis.particulars.instruments.records import Kind
from veridict.deal.force.succession import Succession
from veridict.deal.room import Room
from veridict.results.families import Family, LackKind


def with_terms_in_force(family: Family, room: Room) -> Family:
    members = [member for member in family.members if member.version_of is None]
    binding = [member for member in members if member.binding] or members
    restatements = [member for member in binding if member.kind is Kind.RESTATEMENT]
    base = restatements[-1] if restatements else binding[0]
    at = members.index(base)
    succession = Succession(base, members[at + 1 :], room.papers)
    if base.kind is Kind.RESTATEMENT:
        succession.restates(members[:at])
    # A missing member comes before the first that names it.
    gaps = {lack.path for lack in family.lacks if lack.kind is LackKind.MEMBER}
    for member in members[at + 1 :]:
        if member.path in gaps:
            succession.doubt_all()
        succession.follow(member)
    if (base.path in gaps and base.kind is not Kind.RESTATEMENT) or (family.missing and not gaps):
        succession.doubt_all()
    return family.model_copy(
        update={"provisions": succession.provisions(), "history": succession.history()}
    )
