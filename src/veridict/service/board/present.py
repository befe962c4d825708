"""How a subject stands now: the answer to a decision, whether it was recorded or came too late."""

from dataclasses import dataclass

from veridict.reports.outcomes import result_in_words
from veridict.results.cells import Cell, Mark
from veridict.results.columns import ColumnCell
from veridict.results.deal import RedFlag
from veridict.results.families import Member
from veridict.results.positions import Position
from veridict.service.board.briefs import brief_of
from veridict.service.board.details import Detail
from veridict.service.board.log import Logged, logged
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Subject, held, history_of, mark_on, version_of
from veridict.service.refusals import Conflict


@dataclass(frozen=True, slots=True)
class Present:
    subject: Subject
    version: str
    answer: str | None
    """None if the subject has gone."""
    mark: Mark | None
    last_decision: Logged | None


class Changed(Conflict):
    code = "changed"

    def __init__(self, present: Present, seen: str) -> None:
        last = present.last_decision
        if last and not seen.startswith(f"{last.number}-"):
            cause = f"{last.by} has decided on this since you saw it (decision {last.number})."
        else:
            cause = "The review's answer has changed since you saw it."
        super().__init__(f"{cause} Look at it again, and name its present version.")
        self.present = present


def present_of(board: Board, detail: Detail, subject: Subject) -> Present:
    history = history_of(detail, subject)
    return Present(
        subject=subject,
        version=version_of(detail, subject),
        answer=_answer(detail, subject),
        mark=mark_on(detail, subject),
        last_decision=logged(board.log[history[-1].number - 1], board) if history else None,
    )


def _answer(detail: Detail, subject: Subject) -> str | None:
    match thing := held(detail, subject):
        case Cell() | ColumnCell():
            return brief_of(subject.key or "", thing).answer
        case Position():
            return result_in_words(thing)
        case RedFlag():
            return "No issue" if thing in detail.dismissed else thing.severity.capitalize()
        case Member():
            other = next((file.path for file in detail.files if file.path != thing.path), None)
            if thing.mark and not thing.mark.stale:
                return next(e.summary for e in detail.log if e.number == thing.mark.number)
            return f"Belongs with {other}" if other else "Stands alone"
        case None:
            return None
