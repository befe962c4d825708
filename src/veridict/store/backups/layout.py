"""What a backup's folder holds.

```text
backup.json       written last: a folder without it is no backup
firm.jsonl        users, keys' hashes, the audit log
matters/ID.jsonl  a matter's rows, and its blobs' digests
blobs/            each blob under its key
```
"""

import base64
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from veridict.store.shape import Shape

MANIFEST = "backup.json"
FIRM = "firm.jsonl"
BLOBS = "blobs"
MATTERS = "matters"
THREADS = 4


@dataclass(frozen=True, slots=True)
class Manifest:
    begun_at: datetime
    revision: str
    """The migration whose tables the rows fit."""
    master_ids: tuple[str, ...]
    firm: str
    """A digest of its file, as is each of `matters`."""
    matters: dict[str, str]


MANIFEST_SHAPE = Shape(Manifest)


def matter_file(folder: Path, matter_id: str) -> Path:
    return folder / MATTERS / f"{matter_id}.jsonl"


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def as_text(value: bytes | datetime) -> str:
    """For the values of a row that JSON has no type for."""
    if isinstance(value, datetime):
        return value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC).isoformat()
    return base64.b64encode(value).decode()


def from_text(table: sa.Table, row: Mapping[str, Any]) -> dict[str, Any]:
    def value_of(kind: object, value: Any) -> Any:
        if value is not None and isinstance(kind, sa.DateTime):
            return datetime.fromisoformat(value)
        if value is not None and isinstance(kind, sa.LargeBinary):
            return base64.b64decode(value)
        return value

    return {name: value_of(table.c[name].type, value) for name, value in row.items()}
