"""The kinds of document, their phases and their states, in a lawyer's words."""

from dataclasses import dataclass

from veridict.drafting.records.brief import DocumentType
from veridict.drafting.records.progress import Phase
from veridict.service.drafts.following import PhaseStatus
from veridict.store.firm.jobs import JobStatus


@dataclass(frozen=True, slots=True)
class Kind:
    type: DocumentType
    name: str
    about: str
    example: str = ""
    """Of a summary. A kind with none needs no summary from the lawyer."""
    roles: tuple[str, str] = ("", "")
    """The usual ones of the client and of the other side."""


@dataclass(frozen=True, slots=True)
class State:
    name: str
    look: str
    heading: str = ""
    """Over its phases, while it has no paper to show."""


_ALL = (
    Kind(
        DocumentType.CONSENT_REQUEST,
        "Consent requests",
        "A letter to each counterparty that must consent to the deal, or may terminate.",
    ),
    Kind(
        DocumentType.DEAL_NOTICE,
        "Notices of the deal",
        "A letter to each counterparty that must be told of the deal.",
    ),
    Kind(
        DocumentType.NON_RENEWAL_NOTICE,
        "Notice of non-renewal",
        "Stops a contract from renewing, by its own clause and deadline.",
    ),
    Kind(
        DocumentType.BREACH_NOTICE,
        "Notice of breach",
        "The term that was broken, the facts and the contract’s cure period.",
        "Doe LLC did not pay the $4,100 due on March 1, 2027. See section 4.2.",
    ),
    Kind(
        DocumentType.DEMAND_LETTER,
        "Demand letter",
        "For a debt, a breach, a fraud or an accident, with the sum worked out.",
        "Demand what is still owed on the invoices. Give them 14 days to pay.",
        ("claimant", "respondent"),
    ),
    Kind(
        DocumentType.COMPLAINT,
        "Complaint",
        "Numbered allegations, counts and a prayer, in the form of the court.",
        "Sue for the unpaid invoices. Ask for interest and a jury.",
        ("plaintiff", "defendant"),
    ),
    Kind(
        DocumentType.MOTION,
        "Motion",
        "To dismiss a complaint, or for summary judgment.",
        "Move to dismiss the fraud count, which is not pleaded with particularity.",
        ("defendant", "plaintiff"),
    ),
    Kind(
        DocumentType.MEMORANDUM,
        "Memorandum",
        "Privileged advice on the merits of a claim and the time to bring it.",
        "What is the last day to sue, and did the promise to pay restart the clock?",
        ("plaintiff", "defendant"),
    ),
)
KINDS = {kind.type: kind for kind in _ALL}

STATES: dict[str, State] = {
    JobStatus.QUEUED: State("Queued", "", "Waiting for its turn"),
    JobStatus.IN_PROGRESS: State("Drafting", "", "Drafting"),
    JobStatus.COMPLETE: State("Ready to finish", "good"),
    "blocked": State("Needs more", "warning", "No draft could be written from this request"),
    JobStatus.FAILED: State("Failed", "alert", "The draft failed"),
    JobStatus.CANCELLED: State("Cancelled", "", "The draft was cancelled"),
}
PHASES = {
    Phase.INTAKE_FACTS: ("Facts", "Reads the sources, and quotes one for each fact"),
    Phase.ISSUE_FRAMING: ("Issues", "Finds the claims and their elements"),
    Phase.RESEARCH_RETRIEVAL: ("Research", "Looks for controlling and contrary authority"),
    Phase.APPLICATION_ANALYSIS: ("Analysis", "Sets each element against the facts"),
    Phase.DRAFT_REVIEW: ("Strategy", "Weighs the risks and the next steps"),
    Phase.DOCUMENT_ASSEMBLY: ("Writing", "Writes it, and checks for leaks and unsourced figures"),
}
PHASE_STATUSES = {
    PhaseStatus.WAITING: "Waiting",
    PhaseStatus.IN_PROGRESS: "Working",
    PhaseStatus.COMPLETE: "Done",
    PhaseStatus.BLOCKED: "Stopped here",
    PhaseStatus.NOT_RUN: "Not run",
}
