"""Adding, listing and removing a workspace's own columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from veridict.answers.columns.defining import checked_example, define
from veridict.answers.columns.records import Definition
from veridict.deal.decisions.naming import one_of
from veridict.documents.errors import ReadError
from veridict.documents.limits import MEGABYTE
from veridict.errors import InputError, WorkspaceBusy
from veridict.jobs.delivered import delivered_review, reviewed_folder
from veridict.jobs.delivery import Delivery, kept_baseline, redeliver
from veridict.jobs.inputs import StrPath
from veridict.jobs.progress import Listener, ignore
from veridict.jobs.workspace import open_workspace
from veridict.results.columns import OwnColumn
from veridict.store.columns import Columns

_LARGEST_EXAMPLE = 5 * MEGABYTE
_MOST_TRIES = 20


class NameTaken(InputError):
    """Another column has the name, and asks something else."""


@dataclass(frozen=True, slots=True)
class Added:
    column: OwnColumn
    delivery: Delivery


def add_column(
    out: StrPath,
    name: str,
    *,
    question: str | None = None,
    type: str | None = None,
    examples: Sequence[str] = (),
    embeddings: StrPath | None = None,
    listener: Listener = ignore,
) -> Added:
    """Fills it for every contract and delivers the review again. The same call resumes it."""
    definition = define(name, question, type, examples)
    with open_workspace(reviewed_folder(out)) as workspace:
        kept_baseline(workspace)  # Raises, before anything is stored, if it cannot be delivered.
        keep_column(workspace.matter.columns, definition, embeddings)
        delivery = redeliver(workspace, listener)
    return Added(next(c for c in delivery.review.columns if c.id == definition.id), delivery)


def keep_column(columns: Columns, definition: Definition, embeddings: StrPath | None) -> bool:
    """False if the very same column is there. Of two namesakes added at once, one is refused."""
    for _ in range(_MOST_TRIES):
        kept = columns.definitions()
        if namesake := next((d for d in kept.values() if d.key == definition.key), None):
            if namesake.id == definition.id:
                return False
            raise NameTaken(
                f"There is already a column called '{namesake.name}'. "
                "Remove it, or choose another name."
            )
        if columns.add(_embedded(definition, embeddings), max(kept, default=0) + 1):
            return True
    raise WorkspaceBusy("Too many columns are being added at once. Try again.")


def list_columns(out: StrPath) -> Sequence[OwnColumn]:
    """As last delivered. Takes no lock."""
    return delivered_review(out).columns


def remove_column(out: StrPath, name: str) -> Delivery:
    """Its decisions stay in the log, and hold again if the same column is added again."""
    with open_workspace(reviewed_folder(out)) as workspace:
        columns = workspace.matter.columns
        numbers = {definition.key: n for n, definition in columns.definitions().items()}
        number = numbers[one_of(name, numbers, "a column of your own")]
        kept_baseline(workspace)
        columns.remove(number)
        return redeliver(workspace)


def example_from(path: Path) -> str:
    """The one clause in a file of any format that a review reads."""
    from veridict.documents.reading import read_document

    try:
        with path.expanduser().open("rb") as file:
            data = file.read(_LARGEST_EXAMPLE + 1)
        if len(data) > _LARGEST_EXAMPLE:
            raise InputError(f"{path} is over 5 MB. Give one clause, not a contract.")
        return checked_example(read_document(data, path.name).text, str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except ReadError as error:
        raise InputError(f"Cannot read {path}: {error}") from None


def _embedded(definition: Definition, choice: StrPath | None) -> Definition:
    from veridict.answers.columns.shortlisting import wording
    from veridict.jobs.embeddings import chosen_embedder, embeddings_named

    if (embedder := chosen_embedder(choice)) is None:
        return definition
    named = embeddings_named(choice)
    folder = named and str(Path(named).expanduser().resolve())
    examples = tuple(wording(example.text, embedder) for example in definition.examples)
    return replace(definition, examples=examples, embedder=embedder.name, embedder_folder=folder)
