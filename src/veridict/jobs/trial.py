"""Reviews a labelled folder in a scratch workspace and scores the result."""

import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from veridict.errors import InputError, NothingToRead
from veridict.evaluation.labels import FILE_NAMES, Labelled, read_labels
from veridict.evaluation.scoring import Evaluation, score
from veridict.jobs.analysing import analysed_room
from veridict.jobs.inputs import checked_max_error, worker_count
from veridict.jobs.progress import Listener
from veridict.jobs.workspace import open_workspace
from veridict.results.assemble import assemble
from veridict.results.documents import ReviewedFile


def run_trial(
    folder: Path,
    labels_file: Path | None,
    split: str | None,
    max_error: float | None,
    workers: int | None,
    listener: Listener,
) -> Evaluation:
    max_error, workers = checked_max_error(max_error), worker_count(workers)
    labels = labelled_files(folder, labels_file, split)
    paths = list(labels)
    with tempfile.TemporaryDirectory(prefix="veridict-") as scratch:
        # Only the labelled files are reviewed, under names that cannot clash.
        room = Path(scratch, "room")
        room.mkdir()
        for number, path in enumerate(paths):
            (room / str(number)).write_bytes(path.read_bytes())
        with (
            open_workspace(Path(scratch, "out")) as workspace,
            analysed_room([room], workspace, workers, listener) as analysed,
        ):
            review = assemble(analysed.files, workspace.matter, max_error)
    by_path = {file.path: file for file in review.documents}
    files = [_original(by_path, str(number)) for number in range(len(paths))]
    if not any(file and file.provisions for file in files):
        raise NothingToRead("None of the labelled files could be reviewed.")
    return score(list(zip(labels.values(), files, strict=True)), review.max_error)


def labelled_files(
    folder: Path, labels_file: Path | None, split: str | None
) -> dict[Path, Labelled]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    labels_file = labels_file or _default_labels(folder)
    return _locate(folder, read_labels(labels_file, split), labels_file)


def _default_labels(folder: Path) -> Path:
    for name in FILE_NAMES:
        if (folder / name).is_file():
            return folder / name
    raise InputError(f"{folder} has no {' or '.join(FILE_NAMES)}. Add one, or pass --labels.")


def _locate(folder: Path, labels: Sequence[Labelled], labels_file: Path) -> dict[Path, Labelled]:
    """The file that each label means. Case and the extension may be left out if no other fits."""
    files: dict[str, list[Path]] = {}
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            for name in set(_names(path.relative_to(folder))):
                files.setdefault(name, []).append(path)
    located: dict[Path, Labelled] = {}
    for label in labels:
        matches = files.get(label.file) or files.get(label.file.casefold(), [])
        if len(matches) != 1:
            problem = "fits several files" if matches else "is not"
            raise InputError(f"{labels_file.name}: {label.file} {problem} in {folder}.")
        merged = located.setdefault(matches[0], Labelled(label.file)).quotes
        for provision, quotes in label.quotes.items():
            merged.setdefault(provision, []).extend(quotes)
    return located


def _names(path: Path) -> Iterator[str]:
    for spelling in (path, path.with_suffix("")):
        name = unicodedata.normalize("NFC", spelling.as_posix())
        yield from (name, name.casefold())


def _original(by_path: dict[str, ReviewedFile], path: str) -> ReviewedFile | None:
    file = by_path.get(path)
    return by_path[file.duplicate_of] if file and file.duplicate_of else file
