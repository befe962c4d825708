"""An amendment of an earlier amendment."""

from collections.abc import Mapping, Sequence

from veridict.analysis.particulars.edits.records import Edit
from veridict.analysis.particulars.instruments.records import Kind
from veridict.analysis.particulars.passages import Passage
from veridict.deal.force.locating import number_key
from veridict.deal.force.weight import withdraws
from veridict.deal.room import Paper
from veridict.results.families import Member


def earlier_member(
    edit: Edit, member: Member, later: Sequence[Member], papers: Mapping[str, Paper]
) -> Member | None:
    """The member that an edit names in place of the agreement."""
    number = edit.target.amendment
    if number is None:
        return None
    before = [m for m in later[: later.index(member)] if m.kind is not Kind.ORDER and m.binding]
    ordinals = {papers[m.path].particulars.instrument.name.ordinal: m for m in before}
    # A first amendment often has no number, as no second is foreseen.
    unnumbered = ordinals.get(None) if number <= 1 else None
    return ordinals.get(number) or unnumbered or (before[-1] if before and not number else None)


def withdrawals(
    later: Sequence[Member], papers: Mapping[str, Paper]
) -> dict[tuple[str, Edit], tuple[str, Passage]]:
    """For each edit that a later member takes back, that member and its words."""
    found = {}
    for member in (member for member in later if member.binding):
        for edit in filter(withdraws, papers[member.path].particulars.edits.edits):
            if named := earlier_member(edit, member, later, papers):
                for undone in papers[named.path].particulars.edits.edits:
                    if _is_under(undone.instruction.section, edit.target.numbers):
                        found[named.path, undone] = (member.path, edit.instruction)
    return found


def _is_under(section: str | None, numbers: Sequence[str]) -> bool:
    own = number_key(section)
    keys = [number_key(number) for number in numbers]
    return not keys or any(own == key or own.startswith((f"{key}.", f"{key}(")) for key in keys)
