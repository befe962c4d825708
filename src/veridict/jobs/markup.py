"""Highlighted PDFs, redlines and riders, from what a review left in its workspace."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from pathlib import Path

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import Library, load_library
from veridict.errors import InputError, NothingToRead
from veridict.jobs.contract_names import chosen_contracts
from veridict.jobs.delivered import delivered_review
from veridict.jobs.markup_folder import MarkupFolder
from veridict.jobs.report_orders import as_decided
from veridict.jobs.workspace import open_reviewed
from veridict.reports.markup.drafting import propose
from veridict.reports.markup.highlights import highlighted
from veridict.reports.markup.notes import notes_on
from veridict.reports.markup.redline import Redline, redline
from veridict.reports.markup.rider import rider
from veridict.reports.markup.selection import select
from veridict.reports.markup.standing import Standing, standings
from veridict.reports.markup.tracking import Reviser
from veridict.reports.writing import DeliveryError
from veridict.store.matter import Matter
from veridict.store.report_shapes import LIBRARY

_HIGHLIGHTS, _REDLINE, _RIDER = "highlighted (privileged).pdf", "redline.docx", "rider.docx"


@dataclass(slots=True)
class Marked:
    contract: str
    paths: list[Path] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    failed: bool = False


def write_markup(
    folder: Path, names: Sequence[str], libraries: Sequence[Path], author: str
) -> Iterator[Marked]:
    """For the contracts named, or for all. One that fails does not stop the rest."""
    if not author.strip():
        raise InputError("The author of the changes needs a name.")
    given = load_library(libraries) if libraries else None
    # With no time of day, a second run gives the same bytes.
    reviser = Reviser(author.strip(), datetime.combine(date.today(), time(), UTC))
    with open_reviewed(folder) as workspace:
        review = delivered_review(folder)
        chosen, places = chosen_contracts(names, review.documents), standings(review)
        if not chosen:
            raise NothingToRead(f"The review in {folder} has no contract to mark up.")
        library = given or workspace.matter.memos.get(LIBRARY) or load_library()
        out = MarkupFolder(workspace)
        for stem, file in chosen.items():
            yield _Marker(workspace.matter, places[file.path], library, reviser).write(out, stem)
        if not names:
            out.retire_all_but(file.path for file in chosen.values())


class _Marker:
    def __init__(
        self, matter: Matter, standing: Standing, library: Library, reviser: Reviser
    ) -> None:
        self._matter, self._standing = matter, standing
        self._library, self._reviser = library, reviser
        self._id = standing.file.document_id or ""
        self._marked = Marked(standing.file.path)

    def write(self, out: MarkupFolder, stem: str) -> Marked:
        marked = self._marked
        for what, make in (("highlights", self._highlights), ("redline", self._changes)):
            try:
                for kind, data in make():
                    wanted = f"{stem} - {kind}"
                    marked.paths.append(path := out.write(marked.contract, wanted, data))
                    if path.name != wanted:
                        marked.remarks.append(f"'{wanted}' has been edited, and is left as it is.")
            except Exception as error:
                if os.environ.get("VERIDICT_DEBUG"):
                    raise
                # Another library's message may quote the document.
                cause = error if isinstance(error, DeliveryError) else type(error).__name__
                marked.remarks.append(f"Its {what} could not be written: {cause}")
                marked.failed = True
        if not marked.failed:
            out.retire(marked.contract, keep=marked.paths)
        return marked

    def _highlights(self) -> Iterator[tuple[str, bytes]]:
        if self._standing.file.format == "pdf":
            document = self._matter.document(self._id)
            if notes := notes_on(self._standing, document.text):
                yield _HIGHLIGHTS, highlighted(self._matter.original(self._id), document, notes)

    def _changes(self) -> Iterator[tuple[str, bytes]]:
        contract, cells = self._matter.contract(self._id), self._standing.file.provisions
        findings = (as_decided(f, cells[f.provision]) for f in self._matter.findings(self._id))
        case = Case(contract, findings)
        analyses = self._matter.clause_analyses(self._id)
        selection = select(case, analyses, self._standing, self._library)
        for name, why in selection.left.items():
            self._marked.remarks.append(f"{name} departs but is not redlined, as {why}.")
        result = Redline(None, propose(case, selection.deviations, self._library))
        if result.left and self._standing.file.format == "docx":
            original = self._matter.original(self._id)
            result = redline(original, contract.document, result.left, self._reviser)
        if result.data:
            yield _REDLINE, result.data
        if result.left:
            yield _RIDER, rider(self._standing, contract, result.left, self._reviser)
