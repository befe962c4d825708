"""What to ask the seller for. A request's words say what is wanted, and never why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256

from veridict.deal.lists.register import Register, Slot
from veridict.deal.lists.schedule import written
from veridict.results.dates import Life
from veridict.results.deal import Deal
from veridict.results.documents import Status
from veridict.results.families import Family, LackKind
from veridict.results.lists import Request
from veridict.results.review import Review

_CONTRACTS, _ROOM = "Contracts", "Data room"
_COPIES = {
    Status.UNREADABLE: "a complete copy of this file, with no password",
    Status.UNSUPPORTED: "this file as a PDF, with a translation if it is not in English",
}
_REASONS = {
    LackKind.MEMBER: "It could change any term in force, and whether consent is needed.",
    LackKind.EXHIBIT: "Its terms have not been reviewed.",
    LackKind.SIGNATURE: "The copy in the room may not bind.",
    LackKind.FINAL_TEXT: "The signed text may differ from the one reviewed.",
    LackKind.REDACTED_TEXT: "The hidden terms have not been reviewed.",
    LackKind.ONLINE_TERMS: "They are part of the contract, and have not been reviewed.",
    LackKind.LEGIBLE_COPY: "A provision may stand in the part that could not be read.",
}


@dataclass(frozen=True, slots=True)
class _Need:
    area: str
    urgent: bool
    reference: str | None
    what: str
    reason: str
    family: str | None = None

    @property
    def key(self) -> str:
        subject = self.family or self.reference
        return sha256(f"{subject}\0{self.what}".encode()).hexdigest()


def with_requests(review: Review, register: Register, today: date) -> tuple[Review, Register]:
    """Those that are new since the register was last kept make a new round."""
    if review.deal is None:
        return review, register
    needs = {need.key: need for need in _needs(review, review.deal)}
    slots = dict(register.slots)
    round = 1 + max((slot.round for slot in slots.values()), default=0)
    for key in sorted(needs, key=lambda key: not needs[key].urgent):
        slots.setdefault(key, Slot(len(slots) + 1, round, today))
    requests = (_request(needs[key], slot) for key, slot in slots.items() if key in needs)
    deal = review.deal.model_copy(update={"requests": tuple(requests)})
    return review.model_copy(update={"deal": deal}), Register(slots)


def _request(need: _Need, slot: Slot) -> Request:
    return Request(
        number=slot.number,
        round=slot.round,
        raised=slot.raised,
        area=need.area,
        urgent=need.urgent,
        reference=need.reference,
        text=f"Please provide {need.what}.",
        reason=need.reason,
        family=need.family,
    )


def _needs(review: Review, deal: Deal) -> Iterator[_Need]:
    for family in review.families:
        yield from _of_family(family)
    yield from _of_customers(deal, review.families)
    for file in review.documents:
        if file.status in _COPIES:
            reason = f"It was not reviewed. {file.reason}"
            yield _Need(_ROOM, True, file.path, _COPIES[file.status], reason)
    for entry in review.index.absent if review.index else ():
        what = f'"{entry}", which the index lists'
        yield _Need(_ROOM, True, entry, what, "It is not in the room, so it was not reviewed.")
    comparison = deal.schedule.comparison if deal.schedule else None
    for entry in comparison.not_in_room if comparison else ():
        what = f'the contract scheduled as "{entry.rstrip(".")}"'
        yield _Need(_CONTRACTS, True, None, what, "The seller lists it as material.")


def _of_family(family: Family) -> Iterator[_Need]:
    others = " and ".join(family.deal.sides.counterparties) if family.deal else ""
    material = family.deal is None or family.deal.material is not False
    for lack in family.lacks:
        what = lack.what.rstrip(".")
        if lack.kind is LackKind.MEMBER:
            what = f"a signed copy of {what} ({family.title}{others and ' with '}{others})"
        elif what.partition(" ")[0] in ("A", "An", "The"):
            what = what[0].lower() + what[1:]
        urgent = material and lack.kind is not LackKind.EXHIBIT
        yield _Need(_CONTRACTS, urgent, lack.path, what, _REASONS[lack.kind], family.id)


def _of_customers(deal: Deal, families: Sequence[Family]) -> Iterator[_Need]:
    by_id = {family.id: family for family in families}
    for customer in deal.revenue.customers if deal.revenue else ():
        own = [by_id[id] for id in customer.families]
        share = f"{customer.share:.1%} of revenue"
        if not own and customer.material:
            what = f"each contract with {customer.name}, with its amendments"
            yield _Need(_CONTRACTS, True, None, what, f"It brings {share}, and none was found.")
        elif own and customer.amount > 0 and all(map(_has_ended, own)):
            last = own[-1]
            after = f" after {written(last.term.expiry)}" if last.term.expiry else ""
            what = f"any extension or new contract with {customer.name}{after}"
            reason = f"It brought {share}, and its contract has ended."
            yield _Need(_CONTRACTS, customer.material, last.documents[0], what, reason, last.id)


def _has_ended(family: Family) -> bool:
    return family.term.status in (Life.EXPIRED, Life.TERMINATED)
