"""Whether a paper and the one that it may belong to are between the same parties."""

from enum import IntEnum

from veridict.deal.families.entities import any_alike
from veridict.deal.families.matching import Fit, Node


class Parties(IntEnum):
    OTHERS = -1
    IN_DOUBT = 0
    ENOUGH = 1
    SAME = 2


def party_fit(
    node: Node, named: frozenset[str], other: Node, found: Fit, common: frozenset[str]
) -> Parties:
    """`named` is whoever the paper names, and `common` whoever is party to much of the room."""
    cast = other.parties | other.successors
    shared, strangers, absent = named & cast, node.parties - cast, other.parties - named
    differ = bool(strangers and absent)
    if len(shared) >= 2 and (shared - common or not differ):
        return Parties.SAME
    if found.reference > 0 and found.date >= 0:
        return Parties.ENOUGH if shared - common or (shared and not differ) else Parties.IN_DOUBT
    if shared <= common:
        may_be = shared and found.identifies and (not differ or any_alike(strangers, absent))
        return Parties.IN_DOUBT if may_be else Parties.OTHERS
    if not differ:
        return Parties.ENOUGH
    # The counterparty is the same, so the other name may be another of the target's.
    if strangers <= common or absent <= common:
        if found.identifies:
            return Parties.ENOUGH
        return Parties.IN_DOUBT if found.title == 1 else Parties.OTHERS
    may_be = found.identifies and (common or any_alike(strangers, absent))
    return Parties.IN_DOUBT if may_be else Parties.OTHERS
