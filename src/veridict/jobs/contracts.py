"""A workspace's `contracts` folder, with each contract's own report.

Each task has one contract, so one that breaks a report costs only that report.
"""

from collections.abc import Container
from functools import partial
from pathlib import Path

from veridict.jobs import contract_tasks
from veridict.jobs.hands import Hands
from veridict.jobs.process import TaskFailed
from veridict.jobs.progress import Listener, Phase, counter
from veridict.jobs.report_orders import ReportOrders
from veridict.results.documents import ReviewedFile, Status
from veridict.results.review import Review
from veridict.results.risk import CONTRACTS
from veridict.store.matter import Matter


def write_reports(
    baseline: Review, matter: Matter, hands: Hands, folder: Path, listener: Listener
) -> Review:
    """The baseline, with the `risk` of each contract whose report could be written."""
    files = [file for file in baseline.documents if file.status is Status.REVIEWED]
    orders = ReportOrders(matter, baseline.max_error)

    def write(file: ReviewedFile) -> ReviewedFile:
        try:
            task = partial(contract_tasks.write_report, orders.order(file), folder.absolute())
            risk = hands.run(task)
        except TaskFailed:
            return file.model_copy(update={"risk": None})
        if isinstance(risk, OSError):
            raise risk
        return file.model_copy(update={"risk": risk})

    show = counter(listener, Phase.WRITING, len(files))
    rated = {file.path: file for file in hands.each(write, files, show)}
    _remove_others(folder, {file.document_id for file in rated.values() if file.risk})
    documents = tuple(rated.get(file.path, file) for file in baseline.documents)
    return baseline.model_copy(update={"documents": documents})


def _remove_others(folder: Path, written: Container[str | None]) -> None:
    """The folder starts with the last run's reports, of contracts that may since have left."""
    for path in (folder / CONTRACTS).glob("*"):
        if path.stem not in written:
            path.unlink()
