"""What moved since the last delivery, for the terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from veridict.results.changes import Moved, Movement

_MOST = 8
_HEADINGS = {
    Moved.ACTION: "Actions that moved",
    Moved.FLAG: "Flags that moved",
    Moved.DECISION: "Decisions that went stale, or stand again",
    Moved.CELL: "Terms in force that moved",
    Moved.FAMILY: "Families that changed",
    Moved.FILE: "Files",
}


def changes_text(changes: Sequence[Movement] | None) -> Iterator[str]:
    if changes is not None and not changes:
        yield "No file, term in force, action or flag has changed."
    for kind, group in groupby(changes or (), key=lambda movement: movement.kind):
        moved = list(group)
        yield f"{_HEADINGS[kind]}:"
        yield from (f"  {' '.join(m.in_words().splitlines())}" for m in moved[:_MOST])
        if rest := moved[_MOST:]:
            yield f"  and {len(rest):,} more, under `changes` in review.json."
