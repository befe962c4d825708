"""What every panel that can be decided has: its subject, its version and its decisions."""

import json
from dataclasses import asdict, dataclass, replace

from veridict.deal.decisions.records import Topic
from veridict.deal.decisions.wording import provision_name
from veridict.results.cells import Mark
from veridict.results.log import Force
from veridict.server.web.pages.panel.links import Links, panel_url, query_of
from veridict.service.board.examining import Examined
from veridict.service.board.log import Logged

_LIVE = (Force.STANDS, Force.STALE)
_GONE = {
    Topic.ACTION: "Result for this deal",
    Topic.FLAG: "A flag that is no longer raised",
    Topic.FAMILY: "Place in a family",
    Topic.COLUMN: "A column that was removed",
}


@dataclass(frozen=True, slots=True)
class Choices:
    """What each button would put the lawyer's name to."""

    confirm: str
    dismiss: str
    can_confirm: bool = True
    """If not, `confirm` says why."""


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    answer: str
    choices: Choices | None
    source: str | None
    """What opens beside it."""
    subject: str
    """In JSON, as the API takes it."""
    version: str
    url: str
    discussion: str | None
    mark: Mark | None
    decisions: tuple[Logged, ...]
    """The latest first, with withdrawals."""
    latest: Logged | None
    """Of those that have been neither replaced nor withdrawn."""


def heading_of(
    found: Examined,
    links: Links,
    title: str,
    answer: str,
    choices: Choices | None,
    source: str | None,
) -> Heading:
    subject, decisions = found.subject, found.decisions[::-1]
    discussion = f"{links.matter_url}/discussion?{query_of(subject)}"
    return Heading(
        title=title,
        answer=answer,
        choices=choices,
        source=source,
        subject=json.dumps(asdict(subject)),
        version=found.version,
        url=panel_url(links.matter_url, subject),
        discussion=discussion if found.thing else None,
        mark=found.thing.mark if found.thing else None,
        decisions=decisions,
        latest=next((each for each in decisions if each.ruling and each.status in _LIVE), None),
    )


@dataclass(frozen=True, slots=True)
class GoneView:
    heading: Heading


def gone_view(found: Examined, links: Links, number: int | None) -> GoneView:
    subject = found.subject
    if any(each.number == number for each in found.decisions) and not subject.family_id:
        # Decisions on every family that has left the room are kept together.
        own = (each for each in found.decisions if number in (each.number, each.withdraws))
        found = replace(found, decisions=tuple(own))
    title = _GONE.get(subject.topic) or provision_name(subject.key or "")
    source = links.opening(()) if found.detail.files else None
    heading = heading_of(found, links, title, "No longer in the review", None, source)
    return GoneView(replace(heading, url=panel_url(links.matter_url, subject, number)))
