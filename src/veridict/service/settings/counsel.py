"""What questions and drafts may draw on."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field
from pydantic_settings import BaseSettings, NoDecode


def _as_in_path(value: object) -> object:
    return list(filter(None, value.split(os.pathsep))) if isinstance(value, str) else value


Folders = Annotated[tuple[Path, ...], NoDecode, BeforeValidator(_as_in_path)]


class CounselSettings(BaseSettings):
    max_questions: int = Field(default=2, ge=1, le=8)
    """How many one process answers at a time."""
    embeddings: str | None = None
    """A folder, "off", or "hub" to fetch the model. If unset, it is used if it is here already."""
    authorities: Folders = ()
    packs: Folders = ()
