"""The deliverables of a room by name, and which of them a review has."""

from dataclasses import dataclass

from veridict.results.review import Review

CHART, REPORT = "chart.xlsx", "report.html"


@dataclass(frozen=True, slots=True)
class Deliverable:
    name: str
    title: str
    description: str


_RED_FLAGS = "The matters that move the deal, each with its quote and what to do."
_CONSENTS = "Each consent and notice that the deal needs: from whom, by when and why."
_DATES = "Expiry, renewal and notice dates."

_ALWAYS = (
    Deliverable(REPORT, "Report", "The review for a browser, without the sources it links to."),
    Deliverable(CHART, "Contract chart", "Every provision by family, with evidence and the log."),
    Deliverable("key-dates.xlsx", "Key dates", _DATES),
    Deliverable("key-dates.ics", "Key dates (calendar)", _DATES),
)
_WITH_A_DEAL = (
    Deliverable("red-flag-report.html", "Red-flag report (web page)", _RED_FLAGS),
    Deliverable("red-flag-report.pdf", "Red-flag report (PDF)", _RED_FLAGS),
    Deliverable("red-flag-report.docx", "Red-flag report (Word)", _RED_FLAGS),
    Deliverable("consents.xlsx", "Consents and notices (Excel)", _CONSENTS),
    Deliverable("consents.docx", "Consents and notices (Word)", _CONSENTS),
    Deliverable("requests.xlsx", "Requests for the seller", "What is missing, in words to send."),
    Deliverable("requests-internal.xlsx", "Requests (internal)", "The same, with our reasons."),
)
_SCHEDULE = Deliverable(
    "draft-schedule.docx", "Draft disclosure schedule", "The contracts under each limb."
)
_CHECK = Deliverable(
    "schedule-check.docx", "Check of the seller's schedule", "Where it and the room differ."
)
CATALOGUE = {each.name: each for each in (*_ALWAYS, *_WITH_A_DEAL, _SCHEDULE, _CHECK)}
FOR_A_DEAL = CATALOGUE.keys() - {each.name for each in _ALWAYS}


def available(review: Review) -> list[str]:
    found = list(_ALWAYS)
    if deal := review.deal:
        found += _WITH_A_DEAL
        if deal.schedule:
            found += [_SCHEDULE, _CHECK] if deal.schedule.comparison else [_SCHEDULE]
    return [each.name for each in found]
