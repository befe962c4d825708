"""A room with amendments, a gap and decisions, through the real jury and playbook."""

from tests.support.amendments import agreement, amendment
from tests.support.desk import TARGET, Desk
from veridict.deal.engagement import Engagement
from veridict.deal.profile import DealProfile
from veridict.reports.deliver import write_deliverables

CONSENT = (
    "Supplier shall not undergo a Change of Control without the prior written consent of Customer."
)
REPLACING = (
    "Section 6.2 of the Agreement is deleted in its entirety and replaced with the following: "
    f'"6.2 Change of Control. {CONSENT}"'
)
DELETING = "Section 4 of the Agreement is deleted in its entirety."


def paper(text, customer):
    return text.replace("Tarnwick Instruments, Inc.", TARGET).replace("Oxbarrow", customer)


def amended_desk(structure="stock_purchase"):
    """Alder's clause on control is replaced. Birch lacks Amendment 1. One decision is stale."""
    files = {"alder.txt": paper(agreement(), "Alder"), "birch.txt": paper(agreement(), "Birch")}
    files["birch 2.txt"] = paper(amendment(DELETING, number=2), "Birch")
    desk = Desk(files, structure)
    desk.decide("confirm", "alder.txt", "governing_law", note="Read in full.")
    desk.decide("confirm", "birch.txt", "cap_on_liability")
    desk.files["birch.txt"] = files["birch.txt"].replace("500,000", "900,000")
    desk.files["alder 1.txt"] = paper(amendment(REPLACING, DELETING), "Alder")
    return desk.run()


def deliver_desk(desk, folder):
    profile = desk.structure and DealProfile(target=[TARGET], structure=desk.structure)
    review = desk.review.model_copy(update={"changes": tuple(desk.changes)})
    write_deliverables(review, desk._texts, folder, profile and Engagement(profile))
    return folder
