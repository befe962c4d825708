"""Decides whether a file is reviewed as a contract, and what a lawyer should know about it."""

from dataclasses import dataclass

from veridict.analysis.facts.language import foreign_share
from veridict.analysis.facts.non_contracts import non_contract_kind
from veridict.analysis.facts.several import agreement_openings
from veridict.analysis.facts.stand_ins import is_stand_in
from veridict.analysis.findings import Facts
from veridict.clauses.model import Outline
from veridict.documents.model import Document, Flag, FlagKind

_WHOLLY_FOREIGN = 0.9
_PARTLY_FOREIGN = 0.1
_A_CLAUSE, _A_PAGE = 200, 1500
"""In characters. Less than a clause of foreign text is a name or an address."""
_STAND_IN = Flag(
    FlagKind.UNREAD_PAGES,
    "It states no terms, and may be a placeholder, a link or a failed download. "
    "Ask for the document itself.",
)


@dataclass(frozen=True, slots=True)
class Triage:
    set_aside: str | None = None
    """Why the file is not a contract. None if it is, or may be."""
    flags: tuple[Flag, ...] = ()
    foreign: str | None = None
    """Why the file cannot be reviewed, when it is wholly in another language."""


def triage(document: Document, outline: Outline, facts: Facts) -> Triage:
    share = foreign_share(document.text)
    if share >= _WHOLLY_FOREIGN:
        reason = "It is not in English. Ask for a translation."
        return Triage(flags=(Flag(FlagKind.OTHER_LANGUAGE, reason),), foreign=reason)
    flags = []
    amount = share * len(document.text)
    if amount >= _A_PAGE or (amount >= _A_CLAUSE and share >= _PARTLY_FOREIGN):
        message = f"About {max(share, 0.01):.0%} of it is not in English and was not reviewed."
        flags.append(Flag(FlagKind.OTHER_LANGUAGE, message))
    if openings := agreement_openings(document, outline):
        flags.append(_several_agreements(document, openings))
    # What was not read, or lies behind a cover note, may be a contract.
    if flags or document.has_flag(FlagKind.UNREAD_PAGES, FlagKind.WEAK_SCAN):
        return Triage(flags=tuple(flags))
    if kind := non_contract_kind(document, facts):
        return Triage(set_aside=f"It reads as {kind}.")
    return Triage(flags=(_STAND_IN,) if is_stand_in(document) else ())


def _several_agreements(document: Document, openings: list[int]) -> Flag:
    message = (
        f"It seems to hold {len(openings) + 1} agreements, which were reviewed as one. "
        "Check which of them each party, date and quote belongs to."
    )
    pages = {page for offset in openings if (page := document.page_at(offset))}
    return Flag(FlagKind.SEVERAL_AGREEMENTS, message, tuple(sorted(pages)))
