"""How a conclusion is stored: a small head, the list of files, and the review itself."""

from dataclasses import dataclass
from datetime import date

from veridict.reports.overview import Listed
from veridict.results.documents import ReviewedFile
from veridict.store.memos import Memo
from veridict.store.shape import Shape


@dataclass(frozen=True, slots=True)
class Head:
    """Written last, so the other parts are never older than it says."""

    revision: str
    key: str
    """A digest of all that the review was made from."""
    decisions: int
    setting: str
    """A digest of the deal, the audit and the columns."""


@dataclass(frozen=True, slots=True)
class Contents:
    """Enough to list what can be had and to report on one contract, without the whole review."""

    files: tuple[Listed, ...]
    decided: tuple[ReviewedFile, ...]
    """The contracts whose cells a lawyer has decided."""
    deliverables: tuple[str, ...]
    max_error: float
    as_of: date


HEAD = Memo("conclusion/head", Shape(Head))
CONTENTS = Memo("conclusion/contents", Shape(Contents, compressed=True))
REVIEW_ON_SHELF = (None, "review", "latest")
RENDERED = "rendered"
"""The shelf's folder for reports and deliverables, with one inside it for each revision."""


def report_name(document_id: str) -> str:
    """Of a contract's detailed report as JSON, from which its other forms are made."""
    return f"{document_id} report"
