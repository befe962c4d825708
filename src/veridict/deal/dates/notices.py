"""How notice is given to each party of a family, as last agreed."""

from veridict.analysis.particulars.durations.records import Address, Length
from veridict.analysis.terms.quantities.periods import Unit
from veridict.deal.dates.history import base_of, later_members
from veridict.deal.names import Likeness, compare_names
from veridict.deal.room import Room
from veridict.results.cells import Evidence
from veridict.results.dates import NoticeTerms
from veridict.results.families import Family


def notice_terms(family: Family, room: Room) -> tuple[NoticeTerms, ...]:
    """A later paper changes the rules, or one party's address, only where it gives them."""
    rules: NoticeTerms | None = None
    addresses: dict[str, tuple[Address, Evidence]] = {}
    for member in (base_of(family), *later_members(family)):
        paper = room.papers[member.path]
        if (notices := paper.particulars.duration.notices) is None:
            continue
        clause, receipt = paper.cite(notices.passage), notices.receipt
        if rules is None or (notices.methods and receipt):
            rules = NoticeTerms(
                party=None,
                methods=notices.methods,
                receipt_days=receipt.count if receipt else None,
                receipt_in_business_days=bool(receipt and receipt.unit is Unit.BUSINESS_DAYS),
                evidence=(clause,),
            )
        for address in reversed(notices.addresses):
            addresses[_party(address.party, family)] = address, clause
    if rules is None:
        return ()
    return tuple(
        rules.model_copy(
            update={
                "party": party,
                "address": address.address,
                "copy_to": address.copy_to,
                "evidence": tuple(dict.fromkeys((clause, *rules.evidence))),
            }
        )
        for party, (address, clause) in reversed(addresses.items())
    ) or (rules,)


def receipt_of(terms: NoticeTerms) -> Length | None:
    unit = Unit.BUSINESS_DAYS if terms.receipt_in_business_days else Unit.DAYS
    return Length(terms.receipt_days, unit) if terms.receipt_days else None


def _party(label: str, family: Family) -> str:
    """The party's name, if the label plainly stands for one."""
    by_role = [p for p in family.parties if (p.role or "").lower() == label.lower()]
    named = by_role or [
        p for p in family.parties if compare_names(label, p.name) is not Likeness.DIFFERENT
    ]
    return named[0].name if len(named) == 1 else label
