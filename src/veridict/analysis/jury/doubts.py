"""When a cell may not borrow the error that was measured on labelled contracts."""

from veridict.analysis.findings import Contract, Doubt
from veridict.analysis.jury.settling import calibration
from veridict.documents.model import FlagKind, PageSource

FEWEST_LABELS = 15
_UNTRAINED_TYPES = frozenset(
    {"APA", "Credit", "DPA", "Employment", "Escrow", "Lease", "Merger", "NDA", "SPA"}
)
"""The labelled contracts are commercial agreements, with next to none of these."""


def contract_doubts(contract: Contract, familiarity: float) -> tuple[Doubt, ...]:
    """The doubts that hang over every cell of a contract."""
    document = contract.document
    unfamiliar = (
        contract.facts.contract_type in _UNTRAINED_TYPES
        or familiarity < calibration().least_familiarity
    )
    unread = document.has_flag(
        FlagKind.UNREAD_PAGES, FlagKind.HIDDEN_TEXT, FlagKind.OTHER_LANGUAGE
    ) or any(page.source is PageSource.UNREAD for page in document.pages)
    raised = {
        Doubt.WEAK_SCAN: document.has_flag(FlagKind.WEAK_SCAN),
        Doubt.UNFAMILIAR: unfamiliar,
        Doubt.UNREAD_TEXT: unread,
    }
    return tuple(doubt for doubt, applies in raised.items() if applies)


def provision_doubts(provision: str) -> tuple[Doubt, ...]:
    return (Doubt.FEW_LABELS,) if calibration().labels[provision] < FEWEST_LABELS else ()
