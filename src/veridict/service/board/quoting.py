"""Evidence as a page links to it: by the document's id and two offsets."""

from collections.abc import Iterable
from dataclasses import dataclass

from veridict.reports.wording import citation
from veridict.results.cells import Evidence
from veridict.service.board.details import Detail


@dataclass(frozen=True, slots=True)
class Quotation:
    document_id: str | None
    path: str
    quote: str
    citation: str
    section: str | None
    page: int | None
    start: int
    end: int


def quotations(evidence: Iterable[Evidence], detail: Detail) -> tuple[Quotation, ...]:
    return tuple(
        Quotation(detail.id_of(each.path), citation=citation(each.section, each.page), **dict(each))
        for each in evidence
    )
