"""A small finished review, shared by the tests of the chart and the report."""

from datetime import date

from tests.support.reviews import Room
from veridict.analysis.findings import Doubt
from veridict.documents.model import Flag, FlagKind
from veridict.results.documents import Party, Status

CONTROL = "Customer may terminate within sixty (60) days after a change of control of Supplier."
CAP = "Supplier's liability shall not exceed two hundred thousand dollars ($250,000)."
AUDIT = "Customer may inspect the books of Supplier once a year."
TERRITORY = "Distributor shall sell no competing goods in the Territory."
FILLER = [f"Paragraph {number} says nothing of note." for number in range(60)]


def small_room():
    """Three contracts that between them have every kind of cell, and three other files."""
    room = Room()
    supply = room.contract(
        "Customers/Supply agreement.pdf",
        ["Dated 10 February 2024.", *FILLER],
        [CAP, AUDIT],
        [CONTROL],
        title="Supply Agreement",
        contract_type="Supply",
        parties=(Party(name="Société Pellwick", role="Customer"),),
        agreement_date=date(2024, 2, 10),
    )
    terms = {"subject": ("Supplier",), "effect": "termination_right", "days": 60}
    supply.finds("change_of_control", CONTROL, section="14.2", terms=terms)
    terms = {"basis": "fixed", "amount": 200_000, "currency": "USD"}
    supply.finds("cap_on_liability", CAP, section="9", terms=terms, open_terms=("amount",))
    supply.finds("audit_rights", AUDIT, section="10", unmeasured=(Doubt.FEW_LABELS,))

    distribution = room.contract(
        "Distribution.html",
        ["Effective 03/04/2025.", *FILLER, TERRITORY],
        format="html",
        contract_type="Distribution",
        effective_date=date(2025, 3, 4),
        open_facts=("effective_date",),
    )
    distribution.facts["fact_evidence"] = {"effective_date": (distribution.quote("03/04/2025"),)}
    distribution.doubts("non_compete", TERRITORY, section="3", probability=0.7)
    distribution.doubts("exclusivity", TERRITORY, FILLER[1], probability=0.3)
    distribution.doubts("insurance", FILLER[2], probability=0.9)

    flag = Flag(FlagKind.UNREAD_PAGES, "One page gave no text.", (2,))
    lease = room.contract("Lease.pdf", ["A lease."], None, ["Signed."], flags=(flag,))
    lease.doubts("anti_assignment", probability=0.02, unmeasured=(Doubt.UNREAD_TEXT,))

    room.file("Finance/Credit.pdf", Status.UNREADABLE, "It needs a password.")
    room.file("Minutes.docx", Status.NOT_CONTRACT, "Board minutes.")
    room.file("Copy.pdf", Status.DUPLICATE, "The same as Lease.pdf.", duplicate_of="Lease.pdf")
    return room
