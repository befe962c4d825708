"""The report's standing text, and the small grammar of its sentences."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path

from veridict.analysis.agents.records import Severity
from veridict.documents.model import FlagKind
from veridict.toml_files import Table, read_toml


class Texts(Table):
    legend: tuple[str, ...]
    kind: str
    status: str
    exceptions_only: str
    buyer_group: str
    assumptions: tuple[str, ...]
    severities: dict[Severity, str]
    warnings: dict[FlagKind, str]
    protections: dict[str, str]
    limits: dict[str, str]


@cache
def texts() -> Texts:
    return read_toml(Path(__file__).with_suffix(".toml"), Texts)


def day(when: date) -> str:
    return f"{when.day}\xa0{when:%b}\xa0{when.year}"


def agreeing(count: int, one: str, many: str) -> str:
    """Such as "1 contract needs" or "3 contracts need"."""
    return f"{count:,} {one if count == 1 else many}"


def sentence(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", ".”", "?")) else ".")


def sentences(*parts: str | Sequence[str] | None) -> str:
    said = (part if isinstance(part, str) else " ".join(part) for part in parts if part)
    return " ".join(said)
