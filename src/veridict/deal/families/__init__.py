from collections.abc import Sequence
from dataclasses import dataclass

from veridict.deal.room import Room
from veridict.results.families import Family, Member


@dataclass(frozen=True, slots=True)
class Fix:
    """A lawyer's word that a document belongs with another, or with None stands alone."""

    document_id: str
    belongs_with: str | None


def link_families(room: Room, fixes: Sequence[Fix] = ()) -> list[Family]:
    return [
        Family(
            id=paper.id[:12],
            title=paper.file.title or paper.path,
            contract_type=paper.file.contract_type or "Other",
            parties=paper.file.parties,
            documents=(paper.path,),
            members=(Member(path=paper.path, kind=paper.particulars.instrument.kind, label=""),),
        )
        for paper in room.papers.values()
    ]
