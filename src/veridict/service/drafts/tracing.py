"""What a draft was asked for with, and the words of the matter that it rests on."""

from collections.abc import Iterator
from dataclasses import dataclass

from veridict.drafting.records.paper import Paper
from veridict.drafting.records.room import Contract
from veridict.results.cells import Evidence
from veridict.service.access.permits import Permit
from veridict.service.drafts import kept
from veridict.service.drafts.following import draft_status, no_such_draft
from veridict.service.drafts.kept import Docket
from veridict.service.drafts.requests import DraftRequest
from veridict.service.questions.withdrawing import documents_in
from veridict.store.firm.jobs import Jobs, Kind
from veridict.store.firm.members import Role

_LOOKED_BACK = 50


@dataclass(frozen=True, slots=True)
class Origins:
    ids: dict[str, str]
    """By the path that the draft cites, each document that is still in the matter."""
    contracts: tuple[Contract, ...]

    def clauses_for(self, letter: Paper) -> list[Evidence]:
        """Those that it may quote. A letter's title names its counterparty."""
        own = [c for c in self.contracts if c.counterparty and c.counterparty in letter.title]
        return [clause for contract in own or self.contracts for clause in _clauses(contract)]


def origins_of(permit: Permit, draft_id: str) -> Origins:
    order = Docket(permit.matter, draft_status(permit, draft_id).id).get(kept.ORDER)
    if order is None:
        raise no_such_draft()
    in_room = documents_in(permit.matter)
    ids = {each.path: each.id for each in order.documents if each.id in in_room}
    return Origins(ids, order.room.contracts if order.room else ())


def request_for(permit: Permit, draft_id: str) -> DraftRequest | None:
    """It holds the confidences."""
    permit.require(Role.REVIEWER)
    return Docket(permit.matter, draft_id).get(kept.REQUEST)


def own_requests(permit: Permit) -> Iterator[DraftRequest]:
    """The caller's recent ones in this matter, newest first."""
    jobs = Jobs(permit.service.engine).of_matter(permit.matter.id, Kind.DRAFT, 0, _LOOKED_BACK)
    own = (job for job in jobs if job.user_id == permit.user.id)
    return filter(None, (request_for(permit, job.id) for job in own))


def _clauses(contract: Contract) -> Iterator[Evidence]:
    yield from (quote for step in contract.steps for quote in step.evidence)
    if contract.renewal:
        yield from contract.renewal.clause
    if contract.default:
        yield from filter(None, (*contract.default.duties, contract.default.remedy))
