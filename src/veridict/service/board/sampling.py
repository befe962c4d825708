"""The audit sample: drawing it, the verdicts on it, and the bounds that they support."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.deal.audit.certifying import certify_among
from veridict.deal.audit.sample import Audit, Verdict, drawn_of, enlarged_among, ticket_of
from veridict.errors import InputError
from veridict.results.certificate import Certificate
from veridict.service.access.permits import Permit
from veridict.service.board import parts
from veridict.service.board.current import Ticket, kept_for, on_board
from veridict.service.board.details import Detail
from veridict.service.board.listing import Listed
from veridict.service.board.quoting import Quotation, quotations
from veridict.service.board.refreshing import refresh
from veridict.service.board.snapshot import Board
from veridict.service.events.emitting import EventType, emit
from veridict.service.refusals import Conflict, NotFound
from veridict.store import shapes
from veridict.store.firm.members import Role
from veridict.store.firm.moments import now
from veridict.store.firm.turns import taking_turn

_Tickets = Mapping[State, Sequence[Ticket]]


@dataclass(frozen=True, slots=True)
class Bounds:
    certificate: Certificate
    unchecked: int
    statement: tuple[str, ...]
    """The certificate in the words of the deliverables."""


@dataclass(frozen=True, slots=True)
class Check:
    """A cell as the jury settled it, whatever a lawyer has decided since."""

    id: str
    family_id: str | None
    document_id: str
    path: str
    provision: str
    question: str
    state: State
    evidence: Quotation | None
    verdict: Verdict | None


def draw_sample(permit: Permit, wanted: float | None = None, seed: int | None = None) -> Bounds:
    """Or enlarges it, as far as the wanted bound needs."""
    permit.require(Role.REVIEWER)
    if wanted is not None and not 0 < wanted < 1:
        raise InputError("The bound must lie between 0 and 1, such as 0.05.")
    memos = permit.matter.memos
    first = memos.get(shapes.AUDIT) or Audit(seed=seed or 0)
    tickets = _tickets(permit, first.seed)
    with taking_turn(permit.service.engine, permit.matter.id):
        audit = memos.get(shapes.AUDIT) or first
        if seed not in (None, audit.seed) or audit.seed != first.seed:
            # Drawing again until the sample is kind would void the bounds.
            raise Conflict(f"This room's sample has the seed {audit.seed}, and keeps it.")
        audit = enlarged_among(replace(audit, wanted=wanted or audit.wanted), tickets)
        memos.put(shapes.AUDIT, audit)
    _announce(permit)
    return _bounds(tickets, audit)


def bounds_of(permit: Permit) -> Bounds:
    audit = _audit(permit)
    return _bounds(_tickets(permit, audit.seed), audit)


def list_checks(
    permit: Permit, offset: int, limit: int, *, unchecked: bool = False
) -> Listed[Check]:
    audit = _audit(permit)
    verdicts = audit.standing_verdicts()

    def read(board: Board) -> Listed[Check]:
        concluded, sample = board.concluded, by_contract(permit, board, audit)
        sample = [each for each in sample if not (unchecked and each.check in verdicts)]

        @cache
        def detail(family_id: str) -> Detail:
            return board.detail(permit.matter, family_id)

        checks = [
            _check(each, detail(concluded.home_of_document(each.document_id)), verdicts)
            for each in sample[offset : offset + limit]
        ]
        return Listed(checks, len(sample))

    return on_board(permit, read)


def find_check(permit: Permit, check_id: str) -> Check:
    audit = _audit(permit)

    def read(board: Board) -> Check:
        ticket = _drawn(check_id, tickets_of(permit, board, audit.seed), audit)
        home = board.concluded.home_of_document(ticket.document_id)
        return _check(ticket, board.detail(permit.matter, home), audit.standing_verdicts())

    return on_board(permit, read)


def by_contract(permit: Permit, board: Board, audit: Audit) -> list[Ticket]:
    """The sample, in an order in which each contract is opened once."""
    sample, path_of = _sample(tickets_of(permit, board, audit.seed), audit), board.concluded.path_of
    return sorted(sample, key=lambda each: (path_of(each.document_id) or "", each.provision))


def give_verdict(permit: Permit, check_id: str, right: bool, *, overrule: bool = False) -> Bounds:
    """A colleague's opposite verdict is replaced only knowingly. Every verdict is kept."""
    permit.require(Role.REVIEWER)
    tickets, by = _tickets(permit, _audit(permit).seed), permit.user.name
    with taking_turn(permit.service.engine, permit.matter.id):
        audit = _audit(permit)
        _drawn(check_id, tickets, audit)
        earlier = audit.standing_verdicts().get(check_id)
        if earlier and earlier.right is not right and earlier.by != by and not overrule:
            said = "right" if earlier.right else "wrong"
            raise Conflict(f"{earlier.by} found this answer {said}. To differ, set `overrule`.")
        if not (earlier and earlier.right is right):
            audit = replace(audit, verdicts=(*audit.verdicts, Verdict(check_id, right, by, now())))
            permit.matter.memos.put(shapes.AUDIT, audit)
    _announce(permit)
    return _bounds(tickets, audit)


def _announce(permit: Permit) -> None:
    refresh(permit)
    emit(permit.service, permit.matter.id, EventType.SAMPLE_CHANGED)


def _audit(permit: Permit) -> Audit:
    if (audit := permit.matter.memos.get(shapes.AUDIT)) is None:
        raise NotFound("No sample has been drawn.")
    return audit


def _tickets(permit: Permit, seed: int) -> _Tickets:
    return on_board(permit, lambda board: tickets_of(permit, board, seed))


def tickets_of(permit: Permit, board: Board, seed: int) -> _Tickets:
    kept, digest = kept_for(permit), board.concluded.head.checks
    if (known := kept.tickets) is None or known[0] != (digest, seed):
        checks = parts.read_part(permit.matter, parts.CHECKS, digest)
        tickets = {
            state: sorted(
                Ticket(ticket_of(seed, document_id, provision), check, document_id, provision)
                for document_id, cells in documents.items()
                for provision, check in cells.items()
            )
            for state, documents in checks.items()
        }
        kept.tickets = known = (digest, seed), tickets
    return known[1]


def _sample(tickets: _Tickets, audit: Audit) -> list[Ticket]:
    return [each for state in State for each in drawn_of(tickets[state], audit, state)]


def _drawn(check_id: str, tickets: _Tickets, audit: Audit) -> Ticket:
    for ticket in _sample(tickets, audit):
        if ticket.check == check_id:
            return ticket
    raise NotFound("The sample has no such check. Its answer may have changed.")


def _bounds(tickets: _Tickets, audit: Audit) -> Bounds:
    certificate = certify_among(tickets, audit)
    return Bounds(certificate, certificate.unchecked, tuple(certificate.in_words()))


def _check(ticket: Ticket, detail: Detail, verdicts: Mapping[str, Verdict]) -> Check:
    file = next(file for file in detail.files if file.document_id == ticket.document_id)
    cell, provision = detail.as_the_jury_left(file).provisions[ticket.provision], ticket.provision
    evidence = quotations(cell.evidence[:1] if cell.state is State.FOUND else (), detail)
    return Check(
        id=ticket.check,
        family_id=detail.id,
        document_id=ticket.document_id,
        path=file.path,
        provision=provision,
        question=f"{provisions()[provision].name}. {provisions()[provision].question}",
        state=cell.state,
        evidence=next(iter(evidence), None),
        verdict=verdicts.get(ticket.check),
    )
