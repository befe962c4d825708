"""The workspace's `markup` folder, where only a file still as we wrote it is ever replaced."""

import os
from collections.abc import Container, Iterable
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from veridict.jobs.publishing import PRIVATE_FOLDER
from veridict.jobs.workspace import Workspace
from veridict.reports.writing import make_folder, write_atomically, write_if_changed

FOLDER = "markup"

_LEDGER = TypeAdapter(dict[str, dict[str, str]])
"""For each contract, the digest of each file written for it, by name."""


class MarkupFolder:
    def __init__(self, workspace: Workspace) -> None:
        self._publisher, self._folder = workspace.publisher, workspace.folder / FOLDER
        self._path = workspace.folder / PRIVATE_FOLDER / "markup.json"
        try:
            self._ledger = _LEDGER.validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            self._ledger = {}

    def write(self, contract: str, name: str, data: bytes) -> Path:
        """Under the name or, if the user's own work has it, the same with a number."""
        first = self._folder / name
        paths = (first.with_stem(f"{first.stem} ({n})") if n > 1 else first for n in count(1))
        path = next(p for p in paths if not os.path.lexists(p) or self._is_untouched(contract, p))
        make_folder(self._folder)
        self._publisher.set_apart([f"{FOLDER}/{path.name}"])
        write_if_changed(path, data)
        self._ledger.setdefault(contract, {})[path.name] = sha256(data).hexdigest()
        write_atomically(self._path, _LEDGER.dump_json(self._ledger))
        return path

    def retire(self, contract: str, keep: Container[Path] = ()) -> None:
        """Deletes what is out of date, so that nobody sends it."""
        for name in self._ledger.get(contract, ()):
            path = self._folder / Path(name).name
            if path not in keep and self._is_untouched(contract, path):
                with suppress(PermissionError):  # Windows refuses while a viewer has it open.
                    path.unlink()

    def retire_all_but(self, contracts: Iterable[str]) -> None:
        for contract in self._ledger.keys() - set(contracts):
            self.retire(contract)

    def _is_untouched(self, contract: str, path: Path) -> bool:
        written = self._ledger.get(contract, {}).get(path.name)
        return path.is_file() and sha256(path.read_bytes()).hexdigest() == written
