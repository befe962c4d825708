"""Takes from a review the contracts that a letter is about, as they are in force."""

from collections.abc import Callable, Iterator, Sequence

from veridict.analysis.findings import State
from veridict.analysis.particulars.instruments.records import Kind
from veridict.deal.dates.arithmetic import shift
from veridict.deal.dates.history import base_of, later_members
from veridict.deal.dates.renewals import notice_length
from veridict.deal.names import Likeness, best_likeness
from veridict.drafting.bundle import Source
from veridict.drafting.intake.wishes import wish
from veridict.drafting.records.brief import Brief, DocumentType, Side
from veridict.drafting.records.brief import Party as Litigant
from veridict.drafting.records.room import Contract, Instrument, Renewal, Room, Transaction
from veridict.drafting.room.choosing import (
    counterparties,
    described,
    family_named,
    is_among,
    party_called,
)
from veridict.drafting.room.defaults import default_of
from veridict.errors import InputError
from veridict.results.dates import Event, NoticeTerms
from veridict.results.documents import Party, Status
from veridict.results.families import Family
from veridict.results.positions import Action, Step
from veridict.results.review import Review

Open = Callable[[str], Source]

_ASKING = {Action.CONSENT, Action.TERMINATION_RIGHT}
_TELLING = {Action.NOTICE}
_NOTICES_TOO = r"\b(?:and|plus) (?:\w+ ){0,3}notices?\b|\bnotices and\b"


def room_of(review: Review, names: Sequence[str], brief: Brief, request: str, read: Open) -> Room:
    """`read` opens a file of the review. Raises `InputError`, saying what to change."""
    named = list({f.id: f for f in (family_named(n, review.families) for n in names)}.values())
    if brief.document_type.is_about_the_deal:
        return _for_deal(review, named, brief, request)
    families = named or [_with_other_party(review, brief)]
    contracts = [c for family in families for c in _for_notice(family, brief, request, read)]
    return Room(contracts=tuple(contracts), reviewed_on=review.as_of)


def wants_notices_too(request: str) -> bool:
    return bool(wish(request, _NOTICES_TOO))


def with_counterparty(brief: Brief, room: Room) -> Brief:
    """The facts of a breach are read by party, and the matter file need not list the other."""
    listed = [party.name for party in brief.parties]
    names = dict.fromkeys(c.counterparty for c in room.contracts if c.default and c.counterparty)
    side = Side.RESPONDENT if brief.client.side is Side.CLAIMANT else Side.CLAIMANT
    added = (
        Litigant(name=name, role="counterparty", side=side)
        for name in names
        if best_likeness(name, listed) is Likeness.DIFFERENT
    )
    return brief.model_copy(update={"parties": (*brief.parties, *added)})


def _for_deal(review: Review, named: Sequence[Family], brief: Brief, request: str) -> Room:
    if review.deal is None:
        raise InputError(
            "That review has no deal, so it has no consents schedule. "
            "Run `veridict review` again with --deal."
        )
    asks = brief.document_type is DocumentType.CONSENT_REQUEST
    wanted = _TELLING if not asks else _ASKING | _TELLING if wants_notices_too(request) else _ASKING
    families = named or review.families
    chosen = [f for f in families if any(step.action in wanted for step in _steps(f))]
    idle = [family for family in families if family not in chosen]
    if not chosen or (named and idle):
        what = described(idle[0]) if named else "any contract"
        raise InputError(
            f"The consents schedule calls for no {'consent' if asks else 'notice'} under {what}. "
            "If one is needed, first record that as a decision on the contract's action."
        )
    profile, covered = review.deal.profile, wanted | _TELLING
    return Room(
        contracts=tuple(c for family in chosen for c in _with_steps(family, covered)),
        transaction=Transaction(
            structure=profile.structure,
            target=profile.target[0],
            buyer=profile.buyer,
            closing=profile.closing,
        ),
        reviewed_on=review.as_of,
        uncleared=tuple(described(f) for f in idle if _is_uncleared(f)),
        left_out=tuple(
            described(family)
            for family in families
            if {s.action for s in _steps(family)}
            - {Action.REVIEW}
            - (covered if family in chosen else set())
        ),
        unread_files=sum(
            file.status in (Status.UNREADABLE, Status.UNSUPPORTED) for file in review.documents
        ),
    )


def _steps(family: Family) -> tuple[Step, ...]:
    """A lawyer's decision may leave an action with no step of its own."""
    position = family.deal
    if position is None or position.action is Action.NONE:
        return ()
    if any(step.action is position.action for step in position.steps):
        return position.steps
    decided = Step(
        action=position.action,
        provision="",
        rule="",
        reason="",
        settled=position.settled,
        evidence=position.evidence,
    )
    return (decided, *position.steps)


def _is_uncleared(family: Family) -> bool:
    return not family.deal or family.deal.action is Action.REVIEW or not family.deal.settled


def _with_steps(family: Family, actions: set[Action]) -> Iterator[Contract]:
    assert family.deal is not None
    steps = [s.model_copy(update={"reason": ""}) for s in _steps(family) if s.action in actions]
    for contract in _contracts(family, family.deal.sides.target):
        yield contract.model_copy(update={"steps": tuple(steps), "doubt": family.deal.doubt})


def _with_other_party(review: Review, brief: Brief) -> Family:
    others = [party.name for party in brief.parties if not party.is_client]
    found = [f for f in review.families if any(party_called(name, f) for name in others)]
    if len(found) != 1:
        raise InputError(
            "Say which contract the notice is about. "
            "Under contracts, give a counterparty's name or a file's path."
        )
    return found[0]


def _for_notice(family: Family, brief: Brief, request: str, read: Open) -> Iterator[Contract]:
    sender = party_called(brief.client.name, family)
    if sender is None:
        parties = "; ".join(party.name for party in family.parties) or "none was read"
        raise InputError(
            f"The client is not a party to {family.documents[0]}, so cannot give this notice. "
            f"Make the client one of its parties: {parties}."
        )
    for contract in _contracts(family, sender.name):
        if brief.document_type is DocumentType.NON_RENEWAL_NOTICE:
            yield contract.model_copy(update={"renewal": _renewal(family, sender)})
        else:
            sources = [read(instrument.path) for instrument in contract.instruments]
            other = party_called(contract.counterparty or "", family)
            default = default_of(family, sources, sender, other, request)
            yield contract.model_copy(update={"default": default})


def _contracts(family: Family, sender: str | None) -> Iterator[Contract]:
    base = base_of(family)
    instruments = [Instrument(path=base.path, label=family.title, dated=base.date)]
    instruments += [
        Instrument(path=m.path, label=m.label, dated=m.date, amends=m.kind is Kind.AMENDMENT)
        for m in later_members(family)
    ]
    for counterparty in counterparties(family, sender) or (None,):
        yield Contract(
            instruments=tuple(instruments),
            sender=sender,
            counterparty=counterparty,
            term=family.term,
            notices=_notices(family, counterparty),
            gaps=tuple(lack.what for lack in family.lacks),
        )


def _notices(family: Family, counterparty: str | None) -> NoticeTerms | None:
    """The other side's own entry, or else what the clause says for every party."""
    for terms in family.notices:
        if terms.party and best_likeness(terms.party, [counterparty or ""]) > Likeness.DIFFERENT:
            return terms
    no_address = {"party": None, "address": None, "copy_to": None}
    return family.notices[0].model_copy(update=no_address) if family.notices else None


def _renewal(family: Family, sender: Party) -> Renewal:
    deadline = next((day for day in family.dates if day.event is Event.NOTICE_DEADLINE), None)
    cell = family.provisions.get("renewal_term")
    if cell is None or cell.state is not State.FOUND:
        return Renewal(deadline=deadline)
    length, expiry = notice_length(cell), family.term.expiry
    clause = (deadline.evidence[:1] if deadline else ()) or cell.evidence[:1]
    period = family.provisions.get("notice_period_to_terminate_renewal")
    if period and period.state is State.FOUND and cell.evidence[:1] == clause:
        clause += tuple(q for q in period.evidence[:1] if q.quote not in clause[0].quote)
    return Renewal(
        clause=clause,
        notice=str(length) if length else None,
        due=shift(expiry, length, -1) if expiry and length else None,
        deadline=deadline,
        is_ours=not (deadline and deadline.actors) or is_among(deadline.actors, sender),
    )
