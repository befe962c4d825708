"""The matter in figures, and the headings of its grid."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from veridict.analysis.agents.records import Severity
from veridict.analysis.provisions import Provision, provisions
from veridict.results.positions import Action, Structure
from veridict.service.access.permits import Permit
from veridict.service.board.current import board_of
from veridict.service.board.listing import count_pressing, structure_of


@dataclass(frozen=True, slots=True)
class ColumnHeading:
    id: str
    key: str
    name: str


@dataclass(frozen=True, slots=True)
class Overview:
    revision: str
    as_of: date
    max_error: float
    decisions: int
    undelivered_decisions: int
    """Those that the board shows and the deliverables do not yet."""
    families: int
    unreadable_files: int
    open_points: int
    pressing_points: int
    structure: Structure | None
    actions: dict[Structure, dict[Action, int]]
    """How many families each structure sets off, by the strongest result."""
    severities: dict[Severity, int]
    """Families, by their gravest flag."""
    contract_types: dict[str, int]
    provisions: tuple[Provision, ...]
    columns: tuple[ColumnHeading, ...]
    notices: tuple[str, ...]


def overview_of(permit: Permit) -> Overview:
    board = board_of(permit)
    setting, head = board.setting, board.concluded.head
    families = [row for row in board.rows.values() if row.documents and not row.unreadable]
    return Overview(
        revision=head.revision,
        as_of=setting.as_of,
        max_error=setting.max_error,
        decisions=len(board.log),
        undelivered_decisions=len(board.log) - head.decisions,
        families=len(families),
        unreadable_files=sum(bool(row.unreadable) for row in board.rows.values()),
        open_points=len(board.queue),
        pressing_points=count_pressing(board.queue),
        structure=structure_of(board),
        actions={
            structure: dict(Counter(row.results[structure].action for row in families))
            for structure in (Structure if setting.deal else ())
        },
        severities=dict(Counter(row.severity for row in families if row.severity)),
        contract_types=dict(Counter(row.contract_type for row in families if row.contract_type)),
        provisions=tuple(provisions().values()),
        columns=tuple(ColumnHeading(c.id, c.key, c.name) for c in setting.columns),
        notices=setting.notices,
    )
