"""Writing to a terminal or a pipe, whatever its encoding and whoever has stopped listening."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TextIO

# A file's name comes from the other side of the deal, and must not steer the terminal.
_CONTROLS = {code: "?" for code in (*range(0x20), *range(0x7F, 0xA0)) if code != ord("\n")}


def say(text: str) -> None:
    """A result, on standard output."""
    try:
        _write(sys.stdout, text)
    except BrokenPipeError:
        drop_output()


def tell(text: str) -> None:
    """Progress, a warning or an error, on standard error."""
    with suppress(OSError):
        _write(sys.stderr, text)


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def drop_output() -> None:
    """After a failed write, or Python would complain when it flushes the rest at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _write(stream: TextIO | None, text: str) -> None:
    if stream:
        encoding = stream.encoding or "utf-8"
        stream.write(text.translate(_CONTROLS).encode(encoding, "replace").decode(encoding) + "\n")
        stream.flush()
