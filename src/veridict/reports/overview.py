"""The report on several files at once: what was read, and each contract's risk."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from veridict.reports import wording
from veridict.reports.blocks import (
    Block,
    Column,
    Content,
    Heading,
    Look,
    Paper,
    Role,
    Run,
    note,
    paragraph,
    strong,
    table,
)
from veridict.reports.contract.record.parts import Record
from veridict.reports.contract.record.report import Detail
from veridict.reports.digest import UNREAD, warning
from veridict.reports.ranking import gravity
from veridict.results.documents import ReviewedFile, Status
from veridict.results.risk import RATINGS, Rating

_GRAVEST = 10
_LOOKS = {
    Rating.CRITICAL: Look.CRITICAL,
    Rating.HIGH: Look.HIGH,
    Rating.MEDIUM: Look.MEDIUM,
    Rating.LOW: Look.LOW,
    Rating.UNDETERMINED: Look.DOUBT,
}


class Listed(Record):
    """One file of the room, without its cells."""

    path: str
    status: Status
    reason: str | None
    document_id: str | None
    title: str | None
    contract_type: str | None
    warnings: tuple[str, ...]
    overall_risk_rating: Rating | None
    """Null for a file that is no contract, or whose report could not be made."""
    overall_risk_score: float | None
    gravest_issue: str | None
    open_questions: int | None


class RoomReport(Record):
    detail_level: Detail
    as_of: date
    files_by_status: dict[Status, int]
    contracts_by_rating: dict[Rating, int]
    contracts: tuple[Listed, ...]
    """The gravest first. The executive level has ten at most."""
    other_files: tuple[Listed, ...]
    """The executive level leaves out duplicates and archives, and nothing else."""


def listed(file: ReviewedFile) -> Listed:
    risk = file.risk
    return Listed(
        path=file.path,
        status=file.status,
        reason=file.reason,
        document_id=file.document_id,
        title=file.title,
        contract_type=file.contract_type,
        warnings=tuple(map(warning, file.flags)),
        overall_risk_rating=risk.rating if risk else None,
        overall_risk_score=risk.score if risk else None,
        gravest_issue=risk.headline if risk else None,
        open_questions=risk.open_questions if risk else None,
    )


def room_report(files: Sequence[Listed], level: Detail, as_of: date) -> RoomReport:
    contracts = [file for file in files if file.status is Status.REVIEWED]
    contracts.sort(key=lambda file: gravity(file.overall_risk_rating, file.overall_risk_score))
    statuses = Counter(file.status for file in files)
    ratings = Counter(file.overall_risk_rating or Rating.UNDETERMINED for file in contracts)
    others = [file for file in files if file.status is not Status.REVIEWED]
    others.sort(key=lambda file: file.status not in UNREAD)
    if level is Detail.EXECUTIVE:
        contracts = contracts[:_GRAVEST]
        others = [file for file in others if file.status in (*UNREAD, Status.NOT_CONTRACT)]
    return RoomReport(
        detail_level=level,
        as_of=as_of,
        files_by_status={status: statuses[status] for status in Status},
        contracts_by_rating={rating: ratings[rating] for rating in Rating},
        contracts=tuple(contracts),
        other_files=tuple(others),
    )


def room_paper(report: RoomReport) -> Paper:
    return Paper("Contracts by risk", tuple(_blocks(report)), header="Contracts by risk")


def _blocks(report: RoomReport) -> Iterator[Block]:
    statuses = report.files_by_status
    reviewed, unread = statuses[Status.REVIEWED], sum(statuses[status] for status in UNREAD)
    yield paragraph("Contracts by risk", role=Role.TITLE)
    yield paragraph(
        f"{wording.counted(reviewed, 'contract')} reviewed among "
        f"{wording.counted(sum(statuses.values()), 'file')}, as of {wording.day(report.as_of)}."
    )
    if unread:
        yield paragraph(f"{wording.counted(unread, 'file')} could not be read.", role=Role.NOTICE)
    if reviewed:
        counts = report.contracts_by_rating
        yield table(
            [Column(RATINGS[rating], 1) for rating in counts],
            [[f"{count:,}" for count in counts.values()]],
        )
        whole = len(report.contracts) == reviewed
        yield Heading("Contracts" if whole else f"The {_GRAVEST} gravest of {reviewed:,} contracts")
        yield note("Each is rated on its own words, whatever the deal or a later amendment.")
        heads = (("Contract", 4), ("Risk", 2), ("Gravest issue", 5), ("Open questions", 1.6))
        yield table([Column(*head) for head in heads], map(_contract, report.contracts))
    if report.other_files:
        yield Heading("Files that were not reviewed")
        yield table(
            [Column("File", 4), Column("Status", 3), Column("Why", 5.6)],
            ([f.path, wording.STATUSES[f.status], f.reason or ""] for f in report.other_files),
        )


def _contract(file: Listed) -> list[Content]:
    rating = file.overall_risk_rating
    risk = Run(RATINGS[rating], _LOOKS.get(rating, Look.PLAIN)) if rating else "Not rated"
    return [
        [paragraph(strong(file.title or file.contract_type or "Contract")), note(file.path)],
        risk,
        [paragraph(file.gravest_issue), *map(note, file.warnings)],
        "" if file.open_questions is None else f"{file.open_questions:,}",
    ]
