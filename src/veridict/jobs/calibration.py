"""Measures the configured language models on a folder of labelled contracts."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from veridict.errors import NothingToRead, VeridictError
from veridict.evaluation.labels import Labelled
from veridict.evaluation.overlap import Wording
from veridict.jobs.analysing import analysed_room
from veridict.jobs.dry_run import Forecast
from veridict.jobs.inputs import checked_max_error, worker_count, workspace_folder
from veridict.jobs.panels import Line, seat_panel
from veridict.jobs.progress import Listener, Phase, counter, ignore
from veridict.jobs.publishing import PRIVATE_FOLDER, Publisher
from veridict.jobs.settings import Settings, require_models
from veridict.jobs.threads import each_in_threads
from veridict.jobs.trial import labelled_files
from veridict.jobs.workspace import Workspace, open_workspace
from veridict.llm.dry_run import DryRunCaller
from veridict.panel.calibrating import DRAWS, Example, calibrate
from veridict.panel.measurements import Calibration
from veridict.reports.sent import recipients
from veridict.reports.writing import write_if_changed
from veridict.results.review import Recipient
from veridict.store.matter import Matter

CALIBRATION = "calibration.json"


@dataclass(frozen=True, slots=True)
class Calibrated:
    calibration: Calibration
    file: Path
    sent: Sequence[Recipient]
    not_reviewed: Sequence[str]


class CalibrationJob:
    def __init__(
        self,
        folder: Path,
        out: str,
        settings: Settings,
        *,
        labels_file: Path | None = None,
        split: str | None = None,
        max_error: float | None = None,
        workers: int | None = None,
        listener: Listener = ignore,
    ) -> None:
        require_models(settings)
        self._settings = settings
        self._max_error = checked_max_error(max_error)
        self._workers = worker_count(workers)
        self._listener = listener
        self._out = workspace_folder(out)
        located = labelled_files(folder, labels_file, split)
        self._paths = list(located)
        self._labels = [(sha256(path.read_bytes()).hexdigest(), located[path]) for path in located]

    def forecast(self) -> Forecast:
        with self._workspace() as workspace:
            caller = DryRunCaller(self._settings.models, workspace.matter.ledger)
            examples = self._examples(workspace.matter, self._read(workspace), Phase.ESTIMATING)
            calibrate(seat_panel(self._settings, caller, self._max_error), examples, _cites)
        return Forecast(caller.estimate(opening=DRAWS * len(self._settings.models)))

    def run(self) -> Calibrated:
        with (
            self._workspace() as workspace,
            closing(Line(self._settings, workspace.matter.ledger)) as line,
        ):
            labels = self._read(workspace)
            panel = seat_panel(self._settings, line, self._max_error)
            examples = self._examples(workspace.matter, labels, Phase.HEARING)
            # In a thread, so that this one is free to hear Ctrl-C.
            (result,) = each_in_threads(
                lambda them: calibrate(panel, them, _cites), [examples], 1, line.close
            )
            if stops := line.live.stops:
                # A model must not lose its weight for questions that it was never asked.
                advice = "No calibration was written. The replies are kept: run again to continue."
                raise VeridictError(" ".join((*stops, advice)))
            write_if_changed(self._out / CALIBRATION, result.to_json())
            Publisher(self._out).set_apart([CALIBRATION])
            names = {id: label.file for id, label in labels.items()}
            sent = recipients(workspace.matter.ledger.calls(), names)
        left_out = [label.file for id, label in self._labels if id not in labels]
        return Calibrated(result, self._out / CALIBRATION, sent, left_out)

    def _workspace(self) -> AbstractContextManager[Workspace]:
        """One of its own, so that a review in the same folder keeps its room and its ledger."""
        return open_workspace(self._out / PRIVATE_FOLDER / "calibration")

    def _read(self, workspace: Workspace) -> dict[str, Labelled]:
        """The labels of the files that could be reviewed, by document id."""
        with analysed_room(self._paths, workspace, self._workers, self._listener):
            workspace.matter.forget_removed()
        contracts = set(workspace.matter.contracts())
        if labels := {id: label for id, label in self._labels if id in contracts}:
            return labels
        raise NothingToRead("None of the labelled files could be reviewed.")

    def _examples(
        self, matter: Matter, labels: dict[str, Labelled], phase: Phase
    ) -> Iterator[Example]:
        show = counter(self._listener, phase, len(labels))
        for done, (id, label) in enumerate(labels.items(), 1):
            contract = matter.packed_contract(id).unpack()
            yield Example(id, contract, matter.built_in_findings(id), label.quotes)
            show(done)


def _cites(quote: str, labelled: str) -> bool:
    return Wording.of(quote).cites(Wording.of(labelled))
