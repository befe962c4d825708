"""What moved between two deliveries, and why."""

from enum import StrEnum

from veridict.results.cells import Record


class Moved(StrEnum):
    """In the order in which changes are listed."""

    ACTION = "action"
    FLAG = "flag"
    DECISION = "decision"
    CELL = "cell"
    FAMILY = "family"
    FILE = "file"


class Cause(StrEnum):
    DOCUMENT = "document"
    DECISION = "decision"
    PROFILE = "profile"
    PLAYBOOK = "playbook"
    DATE = "date"
    SETTINGS = "settings"
    """The accepted error, or the votes of language models."""
    UPGRADE = "upgrade"


class Movement(Record):
    kind: Moved
    path: str
    """The file, or the first document of the family."""
    title: str
    before: str | None
    after: str | None
    causes: tuple[Cause, ...]
    """Several if they came in one run and cannot be told apart."""
    why: str

    def in_words(self) -> str:
        moved = f": {self.before or 'none'} -> {self.after or 'none'}"
        told = self.title + (moved if self.before or self.after else "")
        return f"{self.path}: {told}" + (f" ({self.why})" if self.why else "")
