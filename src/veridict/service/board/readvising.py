"""One family as the next conclusion will have it, worked out from the last one and the log.

Two things need the whole room, and wait for that conclusion: moving a document to another family,
and what an own column learns from a decision.
"""

from collections.abc import Sequence

from veridict.answers.columns.rulings import Rulings
from veridict.deal.advice import advise_again
from veridict.deal.decisions.records import Entry
from veridict.deal.playbook import Playbook
from veridict.deal.room import Stored
from veridict.results.columns import ColumnCell
from veridict.service.board.details import Detail, Setting

_TO_BE_FILLED = "The decision was withdrawn, and the column is being filled in again."


def readvised(
    detail: Detail, log: Sequence[Entry], setting: Setting, playbook: Playbook, stored: Stored
) -> Detail:
    """`log` has every entry on the family, whether or not `detail` holds it already."""
    jurys = {file.path: detail.as_the_jury_left(file) for file in detail.files}
    before = setting.review_of(detail.model_copy(update={"files": tuple(jurys.values())}))
    on_advice = [entry for entry in log if not entry.column]
    part = advise_again(
        setting.among_the_rest(before), stored, setting.backdrop, playbook, setting.as_of, on_advice
    )
    rulings = Rulings(part, stored, log, {column.id for column in setting.columns})
    decided = {file.path: file for file in part.documents if file.path in jurys}
    undecided = {
        path: {key: jurys[path].provisions[key] for key, c in file.provisions.items() if c.mark}
        for path, file in decided.items()
    }
    return Detail(
        family=next(iter(part.families), None),
        files=tuple(decided[path] for path in jurys),
        flags=part.deal.flags if part.deal else (),
        dismissed=part.dismissed_flags,
        columns={key: rulings.applied(key, _unmarked(c)) for key, c in detail.columns.items()},
        log=tuple(sorted((*part.log, *rulings.log()), key=lambda entry: entry.number)),
        undecided={path: cells for path, cells in undecided.items() if cells},
    )


def _unmarked(cell: ColumnCell) -> ColumnCell:
    """The column's own answer under a decision is not kept, since it learns from that decision."""
    if cell.mark is None:
        return cell
    reopened = {} if cell.mark.stale else {"settled": False, "doubt": _TO_BE_FILLED}
    return cell.model_copy(update={"mark": None, **reopened})
