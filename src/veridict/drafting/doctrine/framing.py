"""Which claims and defences a matter raises."""

import re
from collections.abc import Iterator, Mapping

from veridict.drafting.doctrine.limitation import is_urgent, limitation_of
from veridict.drafting.doctrine.proof import rows_of
from veridict.drafting.doctrine.setting import LIMITATIONS, Setting
from veridict.drafting.packs.claim import Claim
from veridict.drafting.packs.loading import Packs
from veridict.drafting.records.brief import Brief, DocumentType
from veridict.drafting.records.common import Provenance, Unresolved
from veridict.drafting.records.doctrine import Framing, Issue, Proof
from veridict.drafting.records.facts import CaseFile, Count
from veridict.drafting.writing.phrases import listed

_ASKED = "The request names it."
_SUGGESTED = "The facts suggest it."


def frame_issues(brief: Brief, case: CaseFile, packs: Packs) -> Framing:
    """From the counts of a pleading if there is one, or else from the request and the facts."""
    setting = Setting(brief, case, packs)
    if brief.document_type.is_from_room:
        return Framing(issues=(), law=setting.law)
    counts = case.pleading.counts if case.pleading else ()
    if brief.document_type is DocumentType.COMPLAINT:
        counts = ()
    reasons = _pleaded(counts, packs) if counts else _chosen(setting)
    claims = [_issue(setting, key, reasons[key]) for key in packs.claims if key in reasons]
    issues = (*claims, *_defences(setting, claims))
    unresolved = (
        *_uncovered(counts, packs),
        *(() if counts else _passed_over(setting, reasons)),
        *(_doubts_on_law(setting, claims) if claims else ()),
    )
    assumed = (f"The law of {setting.law} governs.",) if setting.law else ()
    return Framing(
        issues=issues,
        law=setting.law,
        periods_of=setting.periods_of,
        provenance=Provenance(
            source_documents=tuple(note.path for note in case.sources),
            tools_used=("claim packs",),
            assumptions=assumed,
        ),
        unresolved=unresolved,
    )


def _issue(setting: Setting, key: str, reason: str) -> Issue:
    claim = setting.packs.claims[key]
    variant = setting.variant_of(claim)
    return Issue(
        key=key,
        title=claim.variants[variant].title if variant else claim.title,
        elements=tuple(element.name for element in claim.elements),
        reason=reason,
        variant=variant,
        is_claim=not claim.is_defence,
    )


def _pleaded(counts: tuple[Count, ...], packs: Packs) -> dict[str, str]:
    keys = (claim_pleaded(count, packs) for count in counts)
    return {key: "The complaint pleads it." for key in keys if key}


def claim_pleaded(count: Count, packs: Packs) -> str | None:
    """The key of the pack that covers a count."""
    if count.claim in packs.claims:
        return count.claim
    claims = ((key, claim) for key, claim in packs.claims.items() if not claim.is_defence)
    return next((key for key, c in claims if re.search(c.words, count.title, re.IGNORECASE)), None)


def _chosen(setting: Setting) -> dict[str, str]:
    asked = _asked(setting)
    reasons = dict.fromkeys(asked, _ASKED)
    for key, claim in _suggested(setting).items():
        if key not in asked and _is_raised_unasked(setting, key, claim, bool(asked)):
            reasons[key] = _SUGGESTED
    return reasons


def _asked(setting: Setting) -> list[str]:
    claims, keys = setting.packs.claims, []
    for key in setting.brief.instructions.claims:
        if not claims[key].is_defence:
            fitting = [k for k in claims[key].stands_for if _is_suggested(setting, claims.get(k))]
            keys += fitting or [key]
    return keys


def _suggested(setting: Setting) -> dict[str, Claim]:
    """Less those that the request rules out."""
    claims, omitted = setting.packs.claims, setting.brief.instructions.omitted_claims
    refused = {*omitted, *(member for key in omitted for member in claims[key].stands_for)}
    return {
        key: claim
        for key, claim in claims.items()
        if key not in refused and not claim.is_defence and _is_suggested(setting, claim)
    }


def _is_suggested(setting: Setting, claim: Claim | None) -> bool:
    return claim is not None and any(map(setting.suggests, claim.suggested_by))


def _is_raised_unasked(setting: Setting, key: str, claim: Claim, others_asked: bool) -> bool:
    kind = setting.brief.document_type
    if claim.only_if_asked and kind.is_outward:
        return False
    unproven = sum(row.proof is Proof.UNPROVEN for row in rows_of(setting, claim))
    if claim.alternative_to:
        limitation = limitation_of(setting, _issue(setting, key, _SUGGESTED))
        is_barred = bool(limitation and limitation.barred)
        return kind is DocumentType.COMPLAINT and not (others_asked or is_barred or unproven)
    return not others_asked or unproven <= 1


def _defences(setting: Setting, claims: list[Issue]) -> Iterator[Issue]:
    """Time is an issue of its own if it was asked about, or a claim is out of it or nearly so."""
    instructions = setting.brief.instructions
    weighs_defences = setting.defends or not setting.brief.document_type.is_outward
    for key, claim in setting.packs.claims.items():
        if not (claim.is_defence and claims and weighs_defences):
            continue
        if key in instructions.claims:
            yield _issue(setting, key, _ASKED)
        elif _is_suggested(setting, claim) or (key == LIMITATIONS and _is_late(setting, claims)):
            yield _issue(setting, key, _SUGGESTED)


def _is_late(setting: Setting, claims: list[Issue]) -> bool:
    limitations = (limitation_of(setting, issue) for issue in claims)
    return any(is_urgent(setting, limitation) for limitation in limitations if limitation)


def _uncovered(counts: tuple[Count, ...], packs: Packs) -> Iterator[Unresolved]:
    for count in counts:
        if not claim_pleaded(count, packs):
            yield Unresolved(
                text=f"No pack covers the count headed “{count.title}”, so it was not analyzed.",
                blocking=True,
            )


def _passed_over(setting: Setting, reasons: Mapping[str, str]) -> Iterator[Unresolved]:
    is_complaint = setting.brief.document_type is DocumentType.COMPLAINT
    others = {
        key: claim.title.lower()
        for key, claim in _suggested(setting).items()
        if key not in reasons and (is_complaint or not claim.alternative_to)
    }
    if others:
        yield Unresolved(
            text=f"The facts also suggest {listed(others.values())}, which the draft leaves out. "
            "To raise one, add it to the claims and draft again."
        )


def _doubts_on_law(setting: Setting, issues: list[Issue]) -> Iterator[Unresolved]:
    law, forum = setting.law, setting.brief.forum.state
    claims = setting.packs.claims
    unheld = [i.title.lower() for i in issues if not claims[i.key].law_of(law).authorities]
    if unheld:
        whose = f"the law of {law}" if law else "the governing law, which no source shows,"
        yield Unresolved(
            text=f"No pack holds {whose} on {listed(unheld)}. General law was used. "
            "The elements, remedies and defenses under the governing law were not checked."
        )
    if forum and law != forum:
        yield Unresolved(
            text=f"The agreement chooses the law of {law}, but the forum is in {forum}. Check "
            "which governs each claim, and whose limitation period the court will apply."
        )
