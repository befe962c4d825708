"""A document's place in its family."""

from dataclasses import dataclass

from veridict.reports.families import cautions, dated
from veridict.results.families import Family, Member
from veridict.server.web.pages.panel.heading import Choices, Heading, heading_of
from veridict.server.web.pages.panel.links import Cited, Links
from veridict.service.board.examining import Examined

_ALONE = "it stands alone"


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    path: str
    cautions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class MemberView:
    heading: Heading
    member: Member
    own: Listed
    others: tuple[Listed, ...]
    quotes: tuple[Cited, ...]


def members_of(family: Family) -> tuple[Listed, ...]:
    return tuple(Listed(dated(m), m.path, tuple(cautions(m))) for m in family.members)


def view_of(found: Examined, member: Member, links: Links) -> MemberView:
    assert found.detail.family
    members = members_of(found.detail.family)
    others = tuple(each for each in members if each.path != member.path)
    answer = f"Belongs with {others[0].name}" if others else "Stands alone"
    if member.mark and not member.mark.stale:
        # It moves only with the next conclusion.
        answer = next(e.summary for e in found.detail.log if e.number == member.mark.number)
    choices = Choices("it belongs in this family" if others else _ALONE, _ALONE)
    quotes = links.cite([member.link] if member.link else [])
    source = links.opening(quotes, member.path)
    return MemberView(
        heading=heading_of(found, links, f"Place of {member.label}", answer, choices, source),
        member=member,
        own=next(each for each in members if each.path == member.path),
        others=others,
        quotes=quotes,
    )
