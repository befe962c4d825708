"""Parts a matter into the brief, which any agent may see, and the confidences."""

from collections.abc import Mapping
from datetime import date

from veridict.drafting.intake import routing
from veridict.drafting.intake.forum import forum_of
from veridict.drafting.intake.instructions import instructions_in
from veridict.drafting.intake.matter import CounselTable, MatterFile
from veridict.drafting.intake.parties import likely_side, seat_parties, stated_side
from veridict.drafting.records.brief import (
    Brief,
    Confidences,
    Counsel,
    DocumentType,
    Instructions,
    MotionType,
    Side,
)
from veridict.errors import InputError


def brief_of(matter: MatterFile, claim_words: Mapping[str, str], today: date) -> Brief:
    """Raises `InputError`, saying what to add to the matter file."""
    stated = stated_side(matter.client, matter.parties)
    kind = routing.document_type(matter, stated)
    motion = routing.motion_type(matter, stated) if kind is DocumentType.MOTION else None
    return Brief(
        document_type=kind,
        motion_type=motion,
        jurisdiction=matter.jurisdiction,
        forum=forum_of(matter.jurisdiction, matter.court, is_filed=kind.is_filed),
        parties=seat_parties(
            matter.client,
            matter.parties,
            _our_side(kind, motion, stated or _implied_side(matter, motion)),
            needs_opponent=not matter.workspace and kind.is_outward,
        ),
        counsel=_counsel(matter.counsel),
        dated=matter.date,
        today=matter.date or today,
        case_number=matter.case_number,
        instructions=_instructions(matter, claim_words),
    )


def confidences_of(matter: MatterFile) -> Confidences:
    return Confidences(request=matter.summary, **matter.confidential.model_dump())


def _counsel(given: CounselTable) -> Counsel:
    phone = f"{given.phone}; Fax: {given.fax}" if given.phone and given.fax else given.phone
    return Counsel(**given.model_dump(exclude={"fax", "phone"}), phone=phone)


def _implied_side(matter: MatterFile, motion: MotionType | None) -> Side | None:
    """Either side may move for summary judgment."""
    if motion is not MotionType.SUMMARY_JUDGMENT:
        return None
    return likely_side(matter.client, matter.parties, matter.summary)


def _our_side(kind: DocumentType, motion: MotionType | None, stated: Side | None) -> Side:
    needed = Side.RESPONDENT if motion is MotionType.DISMISS else None
    needed = Side.CLAIMANT if kind is DocumentType.COMPLAINT else needed
    if stated is Side.OTHER or (needed and stated and needed is not stated):
        role = "defendant" if needed is Side.RESPONDENT else "plaintiff"
        raise InputError(
            f'The client\'s role does not fit this document. Make it "{role}", '
            "or ask for another kind of document."
        )
    if motion and not (stated or needed):
        raise InputError('Give the client\'s role as "plaintiff" or "defendant".')
    return stated or needed or Side.CLAIMANT


def _instructions(matter: MatterFile, claim_words: Mapping[str, str]) -> Instructions:
    read = instructions_in(matter.summary, claim_words)
    if read.sum_demanded == matter.confidential.minimum_settlement:
        read = read.model_copy(update={"sum_demanded": None})
    if not matter.claims:
        return read
    if not set(matter.claims) <= claim_words.keys():
        raise InputError(f"claims may hold only: {', '.join(sorted(claim_words))}.")
    others = tuple(key for key in claim_words if key not in matter.claims)
    return read.model_copy(update={"claims": matter.claims, "omitted_claims": others})
