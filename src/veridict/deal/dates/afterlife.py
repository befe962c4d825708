"""Every reason to doubt that a contract is over, though its last day has passed."""

from datetime import date

from veridict.analysis.findings import State
from veridict.analysis.particulars.instruments.records import Kind, Signing
from veridict.deal.dates.early_ends import EarlyEnd
from veridict.deal.dates.history import WHOLE, base_of
from veridict.deal.dates.reckoning import Reckoning, Sway, end_of
from veridict.deal.dates.renewals import Renewal
from veridict.deal.room import Room
from veridict.documents.model import FlagKind
from veridict.results.families import Family, LackKind

_UNSAFE = {
    FlagKind.UNREAD_PAGES: "has pages that could not be read",
    FlagKind.WEAK_SCAN: "is a weak scan",
    FlagKind.SEVERAL_AGREEMENTS: "holds more than one agreement",
    FlagKind.OTHER_LANGUAGE: "is not all in English",
    FlagKind.MARKUP: "is a markup",
}


def doubt_papers(reckoning: Reckoning, family: Family, room: Room) -> None:
    base = base_of(family)
    if family.missing or base.kind not in (*WHOLE, Kind.ORDER):
        reckoning.doubt(Sway.LONGER, "A paper that is not in the room may have changed the term.")
    reckoning.doubt(Sway.ANY, "The text is a draft.", when=base.signing is Signing.DRAFT)
    for member in family.members:
        for flag in room.papers[member.path].file.flags if member.binding else ():
            if flag.kind in _UNSAFE:
                reckoning.doubt(Sway.LONGER, f"{member.label} {_UNSAFE[flag.kind]}.")


def doubt_renewal(
    reckoning: Reckoning, family: Family, room: Room, renewal: Renewal | None
) -> None:
    """For a contract that is not known to renew by itself."""
    if renewal and (not renewal.by_agreement or renewal.is_open("automatic")):
        reckoning.doubt(Sway.REVIVE, "It may have been renewed under an option or by silence.")
        reckoning.rely_on(*renewal.cell.evidence[:1])
    cell = family.provisions.get("renewal_term")
    if cell and cell.mark and not cell.mark.stale:
        return
    for member in family.members:
        paper = room.papers[member.path]
        duration = paper.particulars.duration
        applied = {ending.passage.span for ending in duration.endings if ending.extends}
        for words in duration.runs_on if member.binding else ():
            if words.span not in applied:
                reckoning.doubt(Sway.REVIVE, "Some words suggest that it may run on.")
                reckoning.cite(paper, words)
                return
    if any(lack.kind is LackKind.ONLINE_TERMS for lack in family.lacks):
        reckoning.doubt(Sway.REVIVE, "Online terms that are not in the room may renew it.")


def doubt_end(
    reckoning: Reckoning, family: Family, room: Room, last: date, early: EarlyEnd | None
) -> None:
    licence = family.provisions.get("irrevocable_or_perpetual_license")
    if licence and licence.state is State.FOUND:
        reckoning.doubt(Sway.REVIVE, "A perpetual or irrevocable licence may outlast it.")
        reckoning.rely_on(*licence.evidence[:1])
    base = base_of(family)
    since = min(last, early.member.date or last) if early else last
    for member in family.members:
        if member is base or (early and member is early.member):
            continue
        duration = room.papers[member.path].particulars.duration
        ends = [end_of(ending, ending.since) for ending in duration.endings if not ending.replaces]
        looks_beyond = duration.last_year > last.year or any(end and end > last for end in ends)
        if member.date is None or member.date > since:
            reckoning.doubt(Sway.REVIVE, f"{member.label} is undated, or dated after the end.")
        elif member.kind is Kind.ORDER and not (ends and all(e and e <= last for e in ends)):
            reckoning.doubt(Sway.REVIVE, f"{member.label} may still be running.")
        elif looks_beyond and not early:
            reckoning.doubt(Sway.REVIVE, f"{member.label} names a later date.")
    made = room.papers[base.path].file.agreement_date
    reckoning.doubt(Sway.ANY, "It would end before it was made.", when=made and made > last)
