"""Which party to a contract is the target, and which way the contract runs for it."""

from collections.abc import Iterable, Sequence

from veridict.analysis.particulars.instruments.records import Kind
from veridict.deal.names import Likeness, company_key
from veridict.deal.positions.group import Group, Tier
from veridict.deal.room import Room
from veridict.results.cells import Cell
from veridict.results.documents import Party
from veridict.results.families import Family
from veridict.results.positions import Sides, Stance

# Each stance with the roles that show it: the target's own, and then the other side's.
_SELLING = """supplier vendor provider seller contractor consultant manufacturer carrier host agency
    producer warehouseman"""
_BUYING = """customer client buyer purchaser subscriber distributor reseller dealer user depositor
    shipper hirer"""
_ROLES = {
    Stance.TENANT: ("tenant lessee subtenant", "landlord lessor sublandlord"),
    Stance.BORROWER: ("borrower guarantor obligor", "lender"),
    Stance.LICENSEE: ("licensee franchisee", "licensor franchisor"),
    Stance.LICENSOR: ("licensor franchisor", "licensee franchisee"),
    Stance.EMPLOYER: ("employer", "employee executive"),
    Stance.SUPPLIER: (_SELLING, _BUYING),
    Stance.CUSTOMER: (_BUYING, _SELLING),
}
_BY_TYPE = {"Employment": Stance.EMPLOYER, "Credit": Stance.BORROWER}
_NEVER_BY_TYPE = ("lender", "bank", "agent", "employee", "executive")


class Roster:
    """The parties to one family, sorted into the target's and the rest."""

    def __init__(self, family: Family, room: Room, group: Group) -> None:
        self._family = family
        papers = [room.papers[member.path] for member in family.members if member.binding]
        self._by_path = {paper.path: paper.file.parties for paper in papers}
        self._all = [*family.parties, *(p for paper in papers for p in paper.file.parties)]
        likeness = {party: group.likeness(party.name) for party in self._all}
        self._best = max(likeness.values(), default=Likeness.DIFFERENT)
        # Beside a party that is surely the target, one with a like name is another company,
        # unless it is only how another paper of the family spells the target.
        self._ours = {
            party
            for parties in (family.parties, *self._by_path.values())
            for party in parties
            if Likeness.DIFFERENT < likeness[party] == max(map(likeness.__getitem__, parties))
        }
        self.target = max(self._all, key=likeness.__getitem__) if self._ours else None
        self.tier = group.tier(self.target.name) if self.target else Tier.UNKNOWN
        self._assigned = any(m.kind is Kind.ASSIGNMENT and m.binding for m in family.members)
        self.sides = self._sides()

    @property
    def is_internal(self) -> bool:
        """Whether it is between companies of the target's group alone."""
        companies = {company_key(party.name) for party in self._ours}
        return len(companies) > 1 and not self.sides.counterparties

    @property
    def doubt(self) -> str | None:
        if self.target is None:
            return "None of the target's names is among the parties that were read."
        if self._best is not Likeness.SAME:
            return f"{self.target.name} is taken to be the target, but the name differs."
        if self._assigned:
            return "The contract has been assigned, so check who now holds it."
        return None

    def includes_target(self, labels: Iterable[str], cell: Cell) -> bool | None:
        """Whether a cell's labels take in the target. None if one of them is nobody known."""
        source = self._by_path.get(cell.evidence[0].path, ()) if cell.evidence else ()
        answers = {self._is_target(label, source) for label in labels} or {None}
        return True if True in answers else None if None in answers else False

    def _is_target(self, label: str, source: Sequence[Party]) -> bool | None:
        """By the paper that uses the label, as "Company" may mean the other side in the next."""
        for parties in (source, self._all):
            named = [party for party in parties if label in (party.role, party.name)]
            if any(party in self._ours for party in named):
                return True
            if named and self._ours.intersection(parties):
                return False
            if named:
                return None if self._assigned else False
        return None

    def _sides(self) -> Sides:
        ours = [party for party in self._all if party in self._ours]
        theirs = [party for party in self._all if party not in self._ours]
        named = {company_key(party.name): party.name for party in reversed(theirs)}
        taken = {party.role for party in theirs} - {p.role for p in ours[:1]}
        labels = (label for party in ours for label in (party.role, party.name) if label)
        return Sides(
            target=self.target.name if self.target else None,
            target_roles=tuple(dict.fromkeys(label for label in labels if label not in taken)),
            stance=_stance(ours, theirs, self._family.contract_type) if ours else Stance.UNKNOWN,
            counterparties=tuple(
                named[key] for key in dict.fromkeys(company_key(party.name) for party in theirs)
            ),
            settled=self.doubt is None,
        )


def _stance(ours: list[Party], theirs: list[Party], contract_type: str) -> Stance:
    for side, parties in enumerate((ours, theirs)):
        for role in (party.role.lower().split()[-1] for party in parties if party.role):
            for stance, roles in _ROLES.items():
                if role.removesuffix("s") in roles[side].split():
                    return stance
    unusual = any((party.role or "").lower() in _NEVER_BY_TYPE for party in ours)
    return Stance.UNKNOWN if unusual else _BY_TYPE.get(contract_type, Stance.UNKNOWN)
