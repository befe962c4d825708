"""What the drafting form starts with: an earlier request, or else what the matter knows."""

from dataclasses import dataclass

from veridict.deal.profile import DealTerms
from veridict.drafting.intake.matter import CounselTable, PartyTable
from veridict.drafting.intake.parties import client_among
from veridict.drafting.records.brief import DocumentType
from veridict.drafting.room.merging import wants_notices_too
from veridict.server.web.pages.drafts.kinds import Kind
from veridict.service.access.permits import Permit
from veridict.service.board.deal import deal_of
from veridict.service.choices import Among, Choices, choices_if_reviewed
from veridict.service.drafts.library import packs_of
from veridict.service.drafts.requests import DraftRequest
from veridict.service.drafts.tracing import own_requests

_SUMMARIES = {
    DocumentType.DEAL_NOTICE: "Prepare the notices of the deal.",
    DocumentType.NON_RENEWAL_NOTICE: "Give notice that the contract will not be renewed.",
}
_NO_JURISDICTION = "Not stated"
"""A letter from the review follows its contract, and names no court."""


@dataclass(frozen=True, slots=True)
class Form:
    kind: Kind
    given: DraftRequest
    """Not validated, since what is still to be typed is empty."""
    parties: list[PartyTable]
    """The client first."""
    deal: DealTerms | None
    contracts: Choices | None
    documents: Choices | None
    claims: dict[str, str]

    @property
    def with_notices(self) -> bool:
        return wants_notices_too(self.given.summary)


def form_for(permit: Permit, kind: Kind, earlier: DraftRequest | None) -> Form:
    deal = deal_of(permit)
    targets = deal.profile.target if deal.profile else deal.suggested_target
    given = earlier or _fresh(permit, kind, _client(kind, deal.profile, targets))
    claims = packs_of(permit.service).claims.items()
    argues = kind.type in (DocumentType.MOTION, DocumentType.MEMORANDUM)
    return Form(
        kind=kind,
        given=given,
        parties=_parties(given, kind),
        deal=deal.profile,
        contracts=choices_if_reviewed(permit, Among.CONTRACTS, given.contracts),
        documents=choices_if_reviewed(permit, Among.FILES, given.documents),
        claims={key: claim.title for key, claim in claims if argues or not claim.is_defence},
    )


def _client(kind: Kind, deal: DealTerms | None, targets: tuple[str, ...]) -> str:
    """Only a party to a contract can give notice under it, so that is the target."""
    if kind.type.is_about_the_deal and deal and deal.side == "buyer" and deal.buyer:
        return deal.buyer
    return targets[0] if targets and kind.type.is_from_room else ""


def _fresh(permit: Permit, kind: Kind, client: str) -> DraftRequest:
    named = (each.counsel for each in own_requests(permit) if each.counsel != CounselTable())
    return DraftRequest.model_construct(
        summary=_SUMMARIES.get(kind.type, ""),
        jurisdiction=_NO_JURISDICTION if kind.type.is_from_room else "",
        client=client,
        counsel=next(named, CounselTable()),
    )


def _parties(given: DraftRequest, kind: Kind) -> list[PartyTable]:
    if given.parties:
        client = client_among(given.client, given.parties)
        return sorted(given.parties, key=lambda party: party is not client)
    if kind.type.is_from_room:
        return [PartyTable.model_construct(name=given.client, role="client")]
    return [PartyTable.model_construct(name="", role=role) for role in kind.roles]
