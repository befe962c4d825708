"""Asking for a draft. All that can be wrong with a request is found before it is queued."""

from collections.abc import Sequence
from uuid import uuid4

from veridict.drafting.intake.briefing import confidences_of
from veridict.drafting.intake.matter import MOST_BYTES, MatterFile
from veridict.drafting.records.brief import Brief
from veridict.drafting.records.room import Room
from veridict.drafting.room.merging import with_counterparty
from veridict.errors import InputError, WorkspaceBusy
from veridict.jobs.drafting.briefing import briefed
from veridict.jobs.drafting.room import room_in
from veridict.service.access.permits import Permit
from veridict.service.drafts.kept import HEADWAY, ORDER, REQUEST, Docket, Headway, Listed, Order
from veridict.service.drafts.library import packs_of
from veridict.service.drafts.requests import DraftRequest
from veridict.service.drafts.sources import chosen_documents
from veridict.service.masking import model_settings
from veridict.service.questions.turns import Turns
from veridict.service.refusals import NotReady, TooLarge
from veridict.service.results.current import fresh_conclusion
from veridict.service.work.requests import request_job
from veridict.store.firm.jobs import Job, Kind
from veridict.store.firm.members import Role


def order_draft(permit: Permit, request: DraftRequest) -> Job:
    """Raises `InputError`, saying what to add."""
    permit.require(Role.REVIEWER)
    _check_size(request)
    documents, unread = chosen_documents(permit.matter, request.documents)
    notices: list[str] = []
    fields, room = MatterFile.model_construct(**dict(request)), None
    with permit.service.part(Turns).take():
        brief = _brief(permit, fields, notices)
        if brief.document_type.is_from_room:
            room, contracts = _room(permit, request, brief)
            brief, documents = with_counterparty(brief, room), [*documents, *contracts]
        elif request.contracts:
            raise InputError(
                "contracts is for consent requests and for deal, breach and non-renewal notices. "
                "For this document, list the contract under documents."
            )
    order = Order(
        brief=brief,
        confidences=confidences_of(fields),
        documents=tuple(dict.fromkeys(documents)),
        unread=tuple(unread),
        room=room,
    )
    draft_id = uuid4().hex
    docket = Docket(permit.matter, draft_id)
    docket.put(REQUEST, request)
    docket.put(ORDER, order)
    docket.put(HEADWAY, Headway(notices=tuple(notices)))
    return request_job(
        permit.service, permit.matter.id, Kind.DRAFT, permit.user.id, job_id=draft_id
    )


def _check_size(request: DraftRequest) -> None:
    try:
        size = len(request.model_dump_json())
    except ValueError:
        raise InputError("The request holds half a character. Send it as UTF-8.") from None
    if size > MOST_BYTES:
        raise TooLarge(f"A request for a draft may have at most {MOST_BYTES:,} characters.")


def _brief(permit: Permit, fields: MatterFile, notices: list[str]) -> Brief:
    """A matter always has its review at hand, but only a letter from it can spare the opponent."""
    packs, settings = packs_of(permit.service), model_settings(permit.service)
    reviewed = fields.model_copy(update={"workspace": permit.matter.id})
    brief = briefed(reviewed, packs, settings, permit.matter.ledger, notices.append)
    if brief.document_type.is_from_room:
        return brief
    chosen = fields.model_copy(update={"document_type": brief.document_type})
    return briefed(chosen, packs, settings, permit.matter.ledger, notices.append)


def _room(permit: Permit, request: DraftRequest, brief: Brief) -> tuple[Room, Sequence[Listed]]:
    review = fresh_conclusion(permit).review
    if brief.document_type.is_about_the_deal and review.deal is None:
        raise InputError("This letter follows the consents schedule. Give the matter a deal first.")
    paths = {file.document_id: file.path for file in review.documents if not file.duplicate_of}
    names = [paths.get(name, name) for name in request.contracts]
    try:
        room, sources = room_in(review, permit.matter, names, brief, request.summary)
    except WorkspaceBusy:
        raise NotReady("The matter's documents are being changed. Ask again shortly.") from None
    return room, [Listed(id=source.id, path=source.path) for source in sources]
