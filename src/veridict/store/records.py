"""Where the work on each document stands."""

from dataclasses import dataclass
from enum import StrEnum


class Stage(StrEnum):
    WAITING = "waiting"
    READ = "read"
    """Its text is stored, and awaits analysis."""
    ANALYSED = "analysed"
    REFUSED = "refused"
    """It gave no text, and its outcome says why."""


class Retry(StrEnum):
    """When the same bytes might give a better outcome from the same release."""

    NEVER = "never"
    ON_ANOTHER_MACHINE = "on_another_machine"
    """Such as once LibreOffice is installed."""
    NEXT_RUN = "next_run"
    """After a timeout or a crash, which a busy machine can cause."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """Digests of all, beyond its bytes, that a document's outcome depends on."""

    reader: str
    analyser: str
    machine: str


@dataclass(frozen=True, slots=True)
class Work:
    """Where the work on one document stands."""

    document_id: str
    size: int
    suffix: str
    """Of its file's name. A reader may take it as a hint, as between text and Markdown."""
    job_id: str
    """New each time the work starts over, so that it names one workflow."""
    recipe: Recipe
    stage: Stage = Stage.WAITING
    retry: Retry = Retry.NEVER

    @property
    def finished(self) -> bool:
        return self.stage in (Stage.ANALYSED, Stage.REFUSED)
