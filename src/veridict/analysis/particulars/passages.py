"""Words of a contract that can be cited without opening it again."""

from dataclasses import dataclass

from veridict.analysis.findings import Contract
from veridict.documents.model import Span


@dataclass(frozen=True, slots=True)
class Passage:
    span: Span
    quote: str
    page: int | None
    section: str | None


def passage(contract: Contract, span: Span) -> Passage:
    document, outline = contract.document, contract.outline
    section = outline.section_at(span.start) if outline.clauses else None
    return Passage(span, document.cut(span), document.page_at(span.start), section)
