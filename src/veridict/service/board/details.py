"""One family with all that is said of it, and what the room as a whole adds to that."""

from datetime import date

from pydantic import Field

from veridict.deal.advice import Backdrop
from veridict.deal.engagement import GivenFile
from veridict.results.cells import Cell, Record
from veridict.results.columns import ColumnCell, OwnColumn
from veridict.results.deal import Deal, RedFlag
from veridict.results.documents import ReviewedFile
from veridict.results.families import Family
from veridict.results.log import LogEntry
from veridict.results.review import Review


class Detail(Record):
    family: Family | None = None
    """None for the one detail that holds the log of families which have left the room."""
    files: tuple[ReviewedFile, ...] = ()
    flags: tuple[RedFlag, ...] = ()
    dismissed: tuple[RedFlag, ...] = ()
    columns: dict[str, ColumnCell] = Field(default_factory=dict)
    log: tuple[LogEntry, ...] = ()
    undecided: dict[str, dict[str, Cell]] = Field(default_factory=dict)
    """By path: as the jury gave them, the cells that a lawyer has since ruled on."""

    @property
    def id(self) -> str | None:
        return self.family.id if self.family else None

    def file(self, document_id: str | None) -> ReviewedFile | None:
        return next((file for file in self.files if file.document_id == document_id), None)

    def id_of(self, path: str) -> str | None:
        return next((file.document_id for file in self.files if file.path == path), None)

    def as_the_jury_left(self, file: ReviewedFile) -> ReviewedFile:
        cells = file.provisions | self.undecided.get(file.path, {})
        return file.model_copy(update={"provisions": cells})


class Setting(Record):
    """What every family of one conclusion shares."""

    max_error: float
    as_of: date
    files: tuple[ReviewedFile, ...]
    """Every file of the room, with only its path, id, status and reason."""
    columns: tuple[OwnColumn, ...] = ()
    """Without their cells."""
    likely_target: tuple[str, ...] = ()
    deal: Deal | None = None
    """Without its flags, revenue and lists."""
    backdrop: Backdrop | None = None
    playbook: GivenFile | None = None
    notices: tuple[str, ...] = ()

    def review_of(self, detail: Detail) -> Review:
        """The review, had the room held that family alone."""
        columns = (
            column.model_copy(update={"cells": (detail.columns[column.key],)})
            for column in self.columns
            if column.key in detail.columns
        )
        return Review(
            max_error=self.max_error,
            as_of=self.as_of,
            documents=detail.files,
            families=(detail.family,) if detail.family else (),
            columns=tuple(columns),
            likely_target=self.likely_target,
            deal=self.deal and self.deal.model_copy(update={"flags": detail.flags}),
            dismissed_flags=detail.dismissed,
            log=detail.log,
        )

    def among_the_rest(self, part: Review) -> Review:
        """With the room's other files, which a decision may name."""
        own = {file.path: file for file in part.documents}
        files = tuple(own.get(file.path, file) for file in self.files)
        return part.model_copy(update={"documents": files})
