"""How workers review."""

from pathlib import Path

from pydantic_settings import BaseSettings


class WorkSettings(BaseSettings):
    workers: int | None = None
    max_error: float | None = None
    settings: Path | None = None
    """The file that names language models and clause libraries, as for `veridict review`."""
