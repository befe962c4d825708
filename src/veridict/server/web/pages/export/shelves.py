"""The deliverables as a lawyer sorts them: by what they are for, and who may see them."""

from collections.abc import Container
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import PurePosixPath

from veridict.reports.catalogue import CATALOGUE, FOR_A_DEAL
from veridict.service.discussion.raised import PAPER

_FORMATS = {
    ".docx": "Word",
    ".pdf": "PDF",
    ".html": "Web page",
    ".xlsx": "Excel",
    ".ics": "Calendar",
    ".zip": "Zip",
    ".json": "Data file",
}
_SELLER_CHECK = "schedule-check.docx"


class Lack(Enum):
    """Why a matter does not have a deliverable, and the page that would mend that."""

    DEAL = "Needs the deal", "deal"
    SELLER_LIST = "Needs the seller’s list", "deal"
    RAISED = "None is marked yet", "queue"

    def __init__(self, reason: str, page: str) -> None:
        self.reason, self.page = reason, page


@dataclass(frozen=True, slots=True)
class Offer:
    title: str
    description: str
    names: tuple[str, ...]
    folder: str = "deliverables"
    """Of the API, within the matter."""
    lack: Lack | None = None

    @property
    def formats(self) -> dict[str, str]:
        return {name: _FORMATS[PurePosixPath(name).suffix] for name in self.names}


@dataclass(frozen=True, slots=True)
class Shelf:
    heading: str
    offers: tuple[Offer, ...]
    for_the_other_side: bool = False


def _offer(title: str, *names: str, description: str = "") -> Offer:
    return Offer(title, description or CATALOGUE[names[0]].description, names)


SHELVES = (
    Shelf(
        "For the partner and the client",
        (
            _offer("Red-flag report", *(f"red-flag-report.{s}" for s in ("docx", "pdf", "html"))),
            _offer("Consents and notices schedule", "consents.docx", "consents.xlsx"),
            _offer("Key dates", "key-dates.xlsx", "key-dates.ics"),
            Offer(
                "Points to raise in negotiation",
                "What the team has marked, with its comments.",
                (PAPER,),
                folder="raised",
            ),
        ),
    ),
    Shelf(
        "For the other side",
        (
            _offer(
                "Supplemental requests",
                "requests.xlsx",
                description="What is missing from the room, in neutral words and with no reasons.",
            ),
            _offer(
                "Draft disclosure schedule",
                "draft-schedule.docx",
                description="The material contracts under each limb, with no comment on risk.",
            ),
        ),
        for_the_other_side=True,
    ),
    Shelf(
        "Working papers",
        (
            _offer("Contract chart", "chart.xlsx"),
            _offer(
                "Full review",
                "report.html",
                "report.zip",
                description="Every answer and quote, to read offline. The zip adds the contracts.",
            ),
            _offer(
                "Requests, with our reasons",
                "requests-internal.xlsx",
                description="Why each request is made, and the room checked against its index.",
            ),
            _offer(
                "Check of the seller’s schedule",
                _SELLER_CHECK,
                description="Where the seller’s list of contracts and the room differ.",
            ),
            _offer(
                "Review data",
                "review.json",
                description="Every cell, quote and flag, for another program to read.",
            ),
        ),
    ),
)


def shelves_for(
    concluded: Container[str], *, has_deal: bool, has_raised: bool
) -> tuple[Shelf, ...]:
    """A deal counts from the moment that it is given, since a download waits for its advice."""

    def lack(name: str) -> Lack | None:
        if name in FOR_A_DEAL and not has_deal:
            return Lack.DEAL
        if name == PAPER and not has_raised:
            return Lack.RAISED
        return Lack.SELLER_LIST if name == _SELLER_CHECK and name not in concluded else None

    return tuple(
        replace(shelf, offers=tuple(replace(o, lack=lack(o.names[0])) for o in shelf.offers))
        for shelf in SHELVES
    )
