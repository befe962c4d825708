"""Highlighted PDFs, redlines and riders, from what a review left in its workspace."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from veridict.analysis.agents.comparison import load_library
from veridict.errors import InputError, NothingToRead
from veridict.jobs.contract_names import chosen_contracts
from veridict.jobs.delivered import delivered_review
from veridict.jobs.marking import changes, highlights
from veridict.jobs.markup_folder import MarkupFolder
from veridict.jobs.report_orders import MarkupOrder, markup_order
from veridict.jobs.workspace import open_reviewed
from veridict.reports.markup.standing import Standing, standings
from veridict.reports.writing import DeliveryError
from veridict.store.report_shapes import LIBRARY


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
    with open_reviewed(folder) as workspace:
        review = delivered_review(folder)
        chosen, places = chosen_contracts(names, review.documents), standings(review)
        if not chosen:
            raise NothingToRead(f"The review in {folder} has no contract to mark up.")
        library = given or workspace.matter.memos.get(LIBRARY) or load_library()
        out = MarkupFolder(workspace)
        for stem, file in chosen.items():
            id = file.document_id or ""
            order = partial(markup_order, workspace.matter, id, library, author.strip())
            yield _mark(cache(order), places[file.path], out, stem)
        if not names:
            out.retire_all_but(file.path for file in chosen.values())


def _mark(
    order: Callable[[], MarkupOrder], standing: Standing, out: MarkupFolder, stem: str
) -> Marked:
    marked = Marked(standing.file.path)
    makers: dict[str, Callable[[MarkupOrder, Standing], Iterator[tuple[str, bytes]]]] = {
        "highlights": highlights,
        "redline": partial(changes, remarks=marked.remarks),
    }
    for what, make in makers.items():
        try:
            for kind, data in make(order(), standing):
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
