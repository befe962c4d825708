"""Reports on request, from the records that a review left in its workspace."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from veridict.errors import InputError, NothingToRead, WorkspaceError
from veridict.jobs.contract_names import chosen_contracts
from veridict.jobs.publishing import REVIEW_JSON
from veridict.jobs.workspace import open_reviewed
from veridict.reports.contract import formats
from veridict.reports.contract.record.report import ContractReport
from veridict.reports.writing import DeliveryError, make_folder, write_if_changed
from veridict.results.documents import ReviewedFile
from veridict.results.review import Review
from veridict.results.risk import stored_at

Format = Literal["json", "html", "pdf"]
Level = Literal["executive", "detailed"]

FOLDER = "reports"
_REVIEW_AGAIN = "Run `veridict review` again to restore it."


@dataclass(frozen=True, slots=True)
class Written:
    contract: str
    path: Path | None
    """None if it could not be written."""
    trouble: str | None = None


def write_reports(
    folder: Path,
    names: Sequence[str],
    format: Format,
    level: Level,
    pages_per_hour: float | None = None,
) -> Iterator[Written]:
    """For the contracts named, or for all. One that fails does not stop the rest."""
    if pages_per_hour is not None and not 0.01 <= pages_per_hour < math.inf:
        raise InputError(f"The pages an hour must be 0.01 or more, not {pages_per_hour:g}.")
    with open_reviewed(folder) as workspace:
        chosen = chosen_contracts(names, _files(folder))
        targets = {f"{FOLDER}/{stem} - {level}.{format}": file for stem, file in chosen.items()}
        if not targets:
            raise NothingToRead(f"The review in {folder} has no contract to report on.")
        make_folder(folder / FOLDER)
        workspace.publisher.set_apart(targets)
        for name, file in targets.items():
            try:
                report = _stored(folder, file)
                report = report.executive() if level == "executive" else report
                report = report.at_rate(pages_per_hour) if pages_per_hour else report
                yield Written(file.path, folder / name, _write(report, format, folder / name))
            except (WorkspaceError, DeliveryError) as error:
                yield Written(file.path, None, str(error))


def _write(report: ContractReport, format: Format, path: Path) -> str | None:
    """Returns a warning, if there is one."""
    if format != "pdf":
        write_if_changed(path, (formats.as_json if format == "json" else formats.as_html)(report))
        return None
    pdf = formats.as_pdf(report)
    write_if_changed(path, pdf.data)
    if pdf.lacks_fonts:
        return (
            "Some characters show as boxes, as no font on this machine has them. "
            "Install one that does, such as Noto, or use --format html."
        )
    return None


def _files(folder: Path) -> Sequence[ReviewedFile]:
    try:
        return Review.model_validate_json((folder / REVIEW_JSON).read_bytes()).documents
    except (FileNotFoundError, ValidationError):
        raise WorkspaceError(
            f"{folder / REVIEW_JSON} is missing or damaged. {_REVIEW_AGAIN}"
        ) from None


def _stored(folder: Path, file: ReviewedFile) -> ContractReport:
    path = folder / stored_at(file.document_id or "", "json")
    try:
        return ContractReport.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError):
        raise WorkspaceError(f"{path} is missing or damaged. {_REVIEW_AGAIN}") from None
