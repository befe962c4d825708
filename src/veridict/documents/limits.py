"""Ceilings on what is read, set above what real data rooms bring."""

from collections.abc import Callable
from dataclasses import dataclass

MEGABYTE = 1024 * 1024
SPREADSHEET_BYTES = 20 * MEGABYTE


@dataclass(frozen=True, slots=True)
class Limits:
    file_bytes: int = 1024 * MEGABYTE
    pages: int = 5_000
    page_pixels: int = 200_000_000
    text_characters: int = 20_000_000
    archive_depth: int = 8
    archive_members: int = 100_000
    archive_bytes: int = 50 * 1024 * MEGABYTE
    archive_ratio: int = 200
    page_seconds: float = 180.0


def _ignore(page: int) -> None:
    """The default listener for `ReadOptions.on_page`."""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    limits: Limits = Limits()
    skip_pages: frozenset[int] = frozenset()
    """Pages that hung or crashed an earlier try. They are left alone and reported as unread."""
    on_page: Callable[[int], None] = _ignore
    """Called before any work on a page, so that a supervisor knows which page was at fault."""
