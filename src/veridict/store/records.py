"""Where the work on each document stands."""

from dataclasses import dataclass
from enum import StrEnum

from veridict.analysis.findings import Finding
from veridict.llm.metrics import Decision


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


@dataclass(frozen=True, slots=True)
class Origin:
    """What a hearing by language models came from, beyond the document's own analysis."""

    panel: str
    """A digest of the models, their settings and the prompts."""
    library: str
    complete: bool
    """Whether every call gave a vote, so that to hear it again would change nothing."""


@dataclass(frozen=True, slots=True)
class Stamp:
    origin: Origin
    digest: str
    """Of the result."""


@dataclass(frozen=True, slots=True)
class Heard:
    findings: tuple[Finding, ...]
    decisions: tuple[Decision, ...] = ()
    """How each vote ended, on cells, terms and clauses alike."""
