"""The clause library of a run, which is loaded only when something needs it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from veridict.analysis.agents.comparison import Library


class Libraries:
    """A mistake in one of the user's files is raised at once, before the room is read."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self.digest = self.loaded.digest if paths else None
        """None for our own library alone, which the release's fingerprints cover."""

    @classmethod
    def kept(cls, library: Library) -> Libraries:
        """The user's own, as an earlier run left it in the store."""
        libraries = cls(())
        libraries.loaded, libraries.digest = library, library.digest
        return libraries

    @cached_property
    def loaded(self) -> Library:
        from veridict.analysis.agents.comparison import load_library

        return load_library(self._paths)
