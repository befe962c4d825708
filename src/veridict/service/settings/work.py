"""How workers review."""

from pathlib import Path

from pydantic import Field
from pydantic_settings import BaseSettings


class WorkSettings(BaseSettings):
    workers: int | None = Field(default=None, ge=1)
    """The processes in which each worker reads and analyses: one a core, unless given."""
    max_error: float | None = Field(default=None, gt=0, lt=0.5)
    settings: Path | None = None
    """The file that names language models and clause libraries, as for `veridict review`."""
    worker_timeout: float = Field(default=15, ge=1)
    """The seconds of silence after which the others take a worker for dead."""
    worker_grace: int = Field(default=10, ge=0)
    """The seconds that a worker which is told to stop gives to the tasks that it has begun."""
