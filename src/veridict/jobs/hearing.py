"""The model stage: each contract is put to the panel, after the built-in jury has voted.

It is a replay over the ledger. The same questions are asked in the same way on every run, and only
the replies that are not on record are bought, so a run that was cut short simply continues.
"""

from collections.abc import Callable
from dataclasses import replace

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.clause_by_clause import analyse_clauses
from veridict.analysis.agents.comparison import Library, with_deviations
from veridict.analysis.agents.records import ClauseAnalysis
from veridict.jobs.decisions import cell_decisions, clause_decisions
from veridict.jobs.panels import (
    Line,
    Tap,
    calibration_notices,
    panel_digest,
    saved_calibration,
    seat_panel,
)
from veridict.jobs.progress import Listener, Phase, counter
from veridict.jobs.settings import Settings
from veridict.jobs.threads import each_in_threads
from veridict.llm.ledger import Ledger
from veridict.panel.agents import hear_clauses
from veridict.panel.cells import hear_cells
from veridict.panel.panel import Panel, Scope
from veridict.store import shapes
from veridict.store.matter import Matter
from veridict.store.records import Heard, Origin

_CONTINUE = "The open questions are in the review queue. Run the same command to continue them."


class ModelStage:
    """Made before the room is read, so that a wrong key or model name costs no wait."""

    def __init__(
        self,
        matter: Matter,
        settings: Settings,
        library: Library,
        max_error: float,
        ledger: Ledger | None = None,
        spent_by_all: Callable[[], float] = float,
    ) -> None:
        calibration = saved_calibration(settings)
        self._matter = matter
        self._library = library
        self._threads = settings.concurrency
        self._line = Line(settings, ledger or matter.ledger, spent_by_all)
        self._panel = seat_panel(settings, self._line, max_error, calibration)
        self._origin = Origin(panel_digest(self._panel, settings), library.digest, complete=True)

    @property
    def seated(self) -> bool:
        return bool(self._panel.seated)

    def close(self) -> None:
        self._line.close()

    def hear(self, listener: Listener) -> tuple[int, tuple[str, ...]]:
        """How many requests it took, and what the user should know."""
        if not self.seated:
            self._matter.hearings.drop()
        elif left := self.left():
            show = counter(listener, Phase.HEARING, len(left))
            each_in_threads(self.hear_one, left, self._threads, self.close, show)
        stops = self._line.live.stops
        notices = (*calibration_notices(self._panel), *stops, *([_CONTINUE] if stops else ()))
        return self._line.live.requests, notices

    def left(self) -> list[str]:
        stamps = self._matter.hearings.stamps()
        done = {id for id, stamp in stamps.items() if stamp.origin == self._origin}
        return [id for id in self._matter.contracts() if id not in done]

    def hear_one(self, document_id: str) -> None:
        tap = Tap(self._line)
        panel = replace(self._panel, caller=tap)
        case = heard_case(panel, self._matter, document_id)
        analyses = heard_clauses(panel, document_id, case, self._library)
        findings = tuple(case.findings.values())
        decisions = (
            *cell_decisions(document_id, findings, panel.max_error),
            *clause_decisions(document_id, analyses),
        )
        self._matter.hearings.save(
            document_id,
            replace(self._origin, complete=tap.all_answered),
            Heard(findings, decisions),
            shapes.CLAUSES.pack(analyses),
        )


def heard_case(panel: Panel, matter: Matter, document_id: str) -> Case:
    contract = matter.packed_contract(document_id).unpack()
    built_in = matter.built_in_findings(document_id)
    return Case(contract, hear_cells(panel, document_id, contract, built_in))


def heard_clauses(
    panel: Panel, document_id: str, case: Case, library: Library
) -> tuple[ClauseAnalysis, ...]:
    """The built-in agents run again, because they go by the findings."""
    analyses = with_deviations(case, analyse_clauses(case), library)
    if panel.scope is Scope.OPEN:
        return analyses
    return hear_clauses(panel, document_id, case, analyses, library)
