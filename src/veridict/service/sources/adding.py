"""The cell to which a lawyer adds a provision that was missed in one document."""

from dataclasses import dataclass

from veridict.service.access.permits import Permit
from veridict.service.board.cells import ProvisionCell, provision_cell
from veridict.service.board.current import board_of
from veridict.service.refusals import NotFound
from veridict.service.sources.opening import source_of


@dataclass(frozen=True, slots=True)
class Target:
    cell: ProvisionCell
    """A correction takes the place of all its evidence."""
    in_force: ProvisionCell | None
    """Where the document is one of several, the term that follows from them all."""


def target_of(permit: Permit, document_id: str, provision: str) -> Target:
    """In a family it is the document's own cell, so that later amendments still apply to it."""
    if not source_of(permit, document_id).is_reviewed:
        raise NotFound("This document has not been reviewed as a contract.")
    board = board_of(permit)
    family_id = board.concluded.home_of_document(document_id)
    in_force = provision_cell(permit, family_id, provision)
    if len(board.rows[family_id].documents) == 1:
        return Target(in_force, None)
    return Target(provision_cell(permit, family_id, provision, document_id), in_force)
