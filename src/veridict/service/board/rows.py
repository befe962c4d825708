"""A family's line in the index: enough to filter, sort and show it without its detail."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from unicodedata import combining, normalize

from veridict.analysis.agents.records import Severity
from veridict.reports.calendar.diary import counterparty
from veridict.reports.outcomes import outcome_under
from veridict.reports.wording import legible
from veridict.results.columns import ColumnValue
from veridict.results.dates import Life
from veridict.results.documents import ReviewedFile
from veridict.results.log import LogEntry
from veridict.results.positions import Structure, Value
from veridict.service.board.briefs import ABSENT, UNREAD, Brief, Result, brief_of, result_for
from veridict.service.board.details import Detail, Setting
from veridict.service.board.points import Point, Weight, points_of

STRAYS = ""
"""The id of the line that holds the decisions on families which have left the room."""


@dataclass(frozen=True, slots=True)
class FileRef:
    id: str | None
    path: str


@dataclass(frozen=True, slots=True)
class FlagRef:
    issue: str
    title: str
    settled: bool


@dataclass(frozen=True, slots=True)
class Tenure:
    expiry: date | None = None
    renews: bool = False
    settled: bool = False
    """Whether the row's status is."""


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    detail: str = ""
    """The digest under which its detail is stored."""
    title: str = ""
    counterparty: str = ""
    contract_type: str | None = None
    documents: tuple[FileRef, ...] = ()
    missing: tuple[str, ...] = ()
    unreadable: str | None = None
    """Why, if the line is that of a file which could not be read."""
    status: Life | None = None
    tenure: Tenure = Tenure()
    value: Value | None = None
    results: dict[Structure, Result] = field(default_factory=dict)
    severity: Severity | None = None
    gravest: FlagRef | None = None
    flags: int = 0
    cells: dict[str, Brief] = field(default_factory=dict)
    """Those that are simply not found are left out."""
    columns: dict[str, Brief] = field(default_factory=dict)
    values: dict[str, ColumnValue] = field(default_factory=dict)
    """Of the own columns, to sort by."""
    points: tuple[tuple[Weight, Point], ...] = ()
    log: tuple[LogEntry, ...] = ()
    words: str = ""
    """What a search looks in, folded."""

    def cell(self, key: str) -> Brief:
        return UNREAD if self.unreadable else self.cells.get(key, ABSENT)

    def column(self, key: str) -> Brief:
        return self.columns.get(key, UNREAD)


def row_of(detail: Detail, digest: str, setting: Setting, watched: Mapping[str, Severity]) -> Row:
    part, family = setting.review_of(detail), detail.family
    points = points_of(detail, part, watched)
    if family is None:
        return Row(STRAYS, digest, points=points, log=detail.log)
    briefs = {key: brief_of(key, cell) for key, cell in family.provisions.items()}
    columns = {key: brief_of(key, cell) for key, cell in detail.columns.items()}
    parties = (party.name for file in detail.files for party in file.parties)
    typed = (b.answer for b in (*briefs.values(), *columns.values()) if _is_typed(b))
    flagged = (flag.title for flag in detail.flags)
    words = (family.title, family.contract_type, *family.documents, *parties, *typed, *flagged)
    gravest = min(detail.flags, key=lambda f: (f.severity.rank, not f.settled), default=None)
    structures = Structure if setting.deal else ()
    return Row(
        id=family.id,
        detail=digest,
        title=legible(family.title),
        counterparty=legible(counterparty(family, part)),
        contract_type=family.contract_type,
        documents=tuple(FileRef(detail.id_of(path), path) for path in family.documents),
        missing=family.missing,
        status=family.term.status,
        tenure=Tenure(family.term.expiry, family.term.renews, family.term.settled),
        value=family.deal.value if family.deal else None,
        results={each: result_for(outcome_under(family, each, part)) for each in structures},
        severity=gravest.severity if gravest else None,
        gravest=FlagRef(gravest.issue, gravest.title, gravest.settled) if gravest else None,
        flags=len(detail.flags),
        cells={key: brief for key, brief in briefs.items() if brief != ABSENT},
        columns=columns,
        values={key: cell.value for key, cell in detail.columns.items() if cell.value},
        points=points,
        log=detail.log,
        words=folded("\n".join(dict.fromkeys(words))),
    )


def unread_row(file: ReviewedFile, position: int, setting: Setting) -> Row:
    """A file that gave no text keeps a line, so that the grid never looks complete without it."""
    return Row(
        id=f"file{position}",
        title=legible(file.path.rpartition("/")[2]),
        documents=(FileRef(file.document_id, file.path),),
        unreadable=file.reason or "It could not be read.",
        results=dict.fromkeys(Structure if setting.deal else (), result_for(None)),
        words=folded(file.path),
    )


def folded(text: str) -> str:
    """Without case, accents or the curl of an apostrophe."""
    if not text.isascii():
        text = "".join(c for c in normalize("NFKD", text) if not combining(c)).replace("’", "'")
    return text.casefold()


def _is_typed(brief: Brief) -> bool:
    return brief.found and not brief.answer.startswith("“")
