"""The deal profile. Its files are uploaded: no path that a caller gives is ever opened."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from veridict.deal.engagement import Engagement, GivenFile
from veridict.deal.profile import DealProfile, DealTerms
from veridict.errors import InputError
from veridict.jobs.engagement import try_out
from veridict.service.access.permits import Permit
from veridict.service.board import parts
from veridict.service.board.current import board_of
from veridict.service.board.refreshing import refresh
from veridict.service.refusals import Conflict, NotFound
from veridict.store import shapes
from veridict.store.firm.members import Role
from veridict.store.firm.turns import taking_turn

MOST_NAMES = 1_000
_MOST_TRIES = 5
_DOCUMENT_MARKS = (b"PK\3\4", b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf")
"""How Office files and PDFs begin, which is what a firm's own playbook usually is."""


class DealFile(StrEnum):
    PLAYBOOK = "playbook"
    REVENUE = "revenue"
    TEMPLATE = "template"
    SELLER_LIST = "seller_list"


@dataclass(frozen=True, slots=True)
class DealShown:
    profile: DealTerms | None
    files: dict[DealFile, str]
    """The name of each that was given."""
    suggested_target: tuple[str, ...]
    """With no profile: the party that most of the reviewed contracts share."""
    version: str
    """Changes whenever the profile does."""
    job_id: str | None = None
    """After a change: the job that will advise under it."""


def deal_of(permit: Permit) -> DealShown:
    return _shown(permit, permit.matter.memos.get(shapes.ENGAGEMENT), None)


def has_profile(permit: Permit) -> bool:
    return permit.matter.memos.get(shapes.ENGAGEMENT) is not None


def set_profile(permit: Permit, terms: DealTerms, version: str | None = None) -> DealShown:
    """Keeps the files. With a `version`, only that profile is replaced."""
    for key, names in terms:
        if isinstance(names, tuple) and len(names) > MOST_NAMES:
            raise InputError(f"{key}: give {MOST_NAMES:,} names at most.")
    profile = DealProfile(**dict(terms))

    def change(earlier: Engagement | None) -> Engagement:
        if version not in (None, _version(permit, earlier)):
            raise Conflict("The deal has changed since you read it. Look at it, and try again.")
        if earlier and earlier.profile.revenue_column != profile.revenue_column:
            try_out(Engagement(profile, revenue=earlier.revenue))
        return replace(earlier, profile=profile) if earlier else Engagement(profile)

    return _changed(permit, change)


def remove_deal(permit: Permit) -> DealShown:
    permit.require(Role.REVIEWER)
    permit.require_no_hold()
    return _changed(permit, lambda earlier: None)


def set_file(permit: Permit, kind: DealFile, file: GivenFile) -> DealShown:
    def change(earlier: Engagement | None) -> Engagement:
        if earlier is None:
            raise Conflict("Give the deal profile first.")
        if getattr(earlier, kind):
            permit.require_no_hold()
        if kind is DealFile.PLAYBOOK and file.data.startswith(_DOCUMENT_MARKS):
            raise InputError(
                f"{file.name} is a document. Only a playbook in Veridict’s own format can be read."
            )
        try_out(_with(Engagement(earlier.profile), kind, file))
        return _with(earlier, kind, file)

    return _changed(permit, change)


def remove_file(permit: Permit, kind: DealFile) -> DealShown:
    def change(earlier: Engagement | None) -> Engagement:
        if earlier is None or getattr(earlier, kind) is None:
            raise NotFound("The deal has no such file.")
        permit.require_no_hold()
        return _with(earlier, kind, None)

    return _changed(permit, change)


def _with(engagement: Engagement, kind: DealFile, file: GivenFile | None) -> Engagement:
    files = {each.value: getattr(engagement, each) for each in DealFile} | {kind.value: file}
    return Engagement(engagement.profile, **files)


def _changed(permit: Permit, change: Callable[[Engagement | None], Engagement | None]) -> DealShown:
    """A file is tried out before the turn is taken, since that may be slow."""
    permit.require(Role.REVIEWER)
    memos = permit.matter.memos
    for _ in range(_MOST_TRIES):
        changed = change(earlier := memos.get(shapes.ENGAGEMENT))
        with taking_turn(permit.service.engine, permit.matter.id):
            if memos.get(shapes.ENGAGEMENT) != earlier:
                continue
            memos.put(shapes.ENGAGEMENT, changed)
        return _shown(permit, changed, refresh(permit))
    raise Conflict("Others are changing the deal at this moment. Look at it, and try again.")


def _shown(permit: Permit, engagement: Engagement | None, job_id: str | None) -> DealShown:
    version = _version(permit, engagement)
    if engagement is None:
        reviewed = permit.matter.memos.get(parts.HEAD)
        suggested = board_of(permit).setting.likely_target if reviewed else ()
        return DealShown(None, {}, suggested, version, job_id)
    terms = DealTerms(
        **{name: getattr(engagement.profile, name) for name in DealTerms.model_fields}
    )
    files = {kind: file.name for kind in DealFile if (file := getattr(engagement, kind))}
    return DealShown(terms, files, (), version, job_id)


def _version(permit: Permit, engagement: Engagement | None) -> str:
    """Keyed, since it travels in an address, and a plain hash would let a price be guessed."""
    profile = engagement.profile.model_dump_json() if engagement else ""
    return permit.matter.sealer.tag(profile.encode())[:16]
