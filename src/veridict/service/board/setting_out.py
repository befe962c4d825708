"""Stores a concluded review as a board."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from zlib import crc32

from veridict.analysis.findings import State
from veridict.deal.advice import backdrop_of
from veridict.deal.audit.certifying import with_audit
from veridict.deal.audit.sample import Audit, check_of
from veridict.deal.engagement import Engagement
from veridict.deal.playbook import load_playbook
from veridict.deal.room import Room
from veridict.results.cells import Cell
from veridict.results.deal import RedFlag
from veridict.results.documents import ReviewedFile, Status
from veridict.results.log import LogEntry
from veridict.results.review import Review
from veridict.service.board import parts
from veridict.service.board.details import Detail, Setting
from veridict.service.board.rows import Row, row_of, unread_row
from veridict.service.context import Service
from veridict.store import shapes
from veridict.store.errors import Damaged
from veridict.store.matter import Matter

_UNREAD = (Status.UNREADABLE, Status.UNSUPPORTED)
_ROWS_IN_A_SLICE = 48
"""At most, on average. A refresh costs each server the reading of one slice."""


@dataclass(frozen=True, slots=True)
class Grounds:
    """What a review was advised from."""

    baseline: Review
    """The jury's own answers, before the audit and any decision."""
    engagement: Engagement | None
    audit: Audit | None


def set_out(
    service: Service, matter: Matter, review: Review, revision: str, grounds: Grounds | None = None
) -> None:
    """May be repeated, but not for one matter twice at once. `grounds` default to those kept."""
    grounds = grounds or _kept_grounds(matter)
    setting = _setting(review, matter, grounds.engagement)
    watched, writer = load_playbook(setting.playbook).watched(), parts.PartWriter(matter)
    rows = [
        row_of(detail, writer.put(parts.DETAIL, detail), setting, watched)
        for detail in _details(review, _undecided(review, grounds))
    ]
    rows += [unread_row(f, n, setting) for n, f in enumerate(setting.files) if f.status in _UNREAD]
    head = parts.Head(
        revision=revision,
        decisions=len(review.log),
        setting=writer.put(parts.SETTING, setting),
        index=tuple(writer.put(parts.SLICE, each) for each in _slices(rows)),
        checks=writer.put(parts.CHECKS, _checks(grounds.baseline)),
    )
    writer.publish(head)


def _kept_grounds(matter: Matter) -> Grounds:
    if (baseline := matter.memos.get(shapes.BASELINE)) is None:
        raise Damaged("the jury's answers are missing")
    return Grounds(baseline, matter.memos.get(shapes.ENGAGEMENT), matter.memos.get(shapes.AUDIT))


def _setting(review: Review, matter: Matter, engagement: Engagement | None) -> Setting:
    named = {"path", "status", "reason", "document_id", "duplicate_of"}
    lists = {"flags": (), "revenue": None, "requests": (), "schedule": None}
    engagement = engagement if review.deal else None
    return Setting(
        max_error=review.max_error,
        as_of=review.as_of or date.today(),
        files=tuple(ReviewedFile(**file.model_dump(include=named)) for file in review.documents),
        columns=tuple(column.model_copy(update={"cells": ()}) for column in review.columns),
        likely_target=review.likely_target,
        deal=review.deal and review.deal.model_copy(update=lists),
        backdrop=backdrop_of(Room(review.documents, matter), engagement) if engagement else None,
        playbook=engagement.playbook if engagement else None,
        notices=review.notices,
    )


def _undecided(review: Review, grounds: Grounds) -> dict[str, dict[str, Cell]]:
    marked = {
        file.path: keys
        for file in review.documents
        if (keys := [key for key, cell in file.provisions.items() if cell.mark])
    }
    files = tuple(file for file in grounds.baseline.documents if file.path in marked)
    audited = with_audit(Review(max_error=review.max_error, documents=files), grounds.audit)
    return {f.path: {key: f.provisions[key] for key in marked[f.path]} for f in audited.documents}


def _details(review: Review, undecided: dict[str, dict[str, Cell]]) -> Iterator[Detail]:
    # These two change with the rest of the room, and the board shows neither.
    files = {f.path: f.model_copy(update={"form": None, "risk": None}) for f in review.documents}
    flags = _by_family(review.deal.flags if review.deal else ())
    dismissed = _by_family(review.dismissed_flags)
    homes = {path: family.id for family in review.families for path in family.documents}
    logs: defaultdict[str | None, list[LogEntry]] = defaultdict(list)
    for entry in review.log:
        logs[homes.get(entry.path)].append(entry)
    for n, family in enumerate(review.families):
        yield Detail(
            family=family,
            files=tuple(files[path] for path in family.documents),
            flags=tuple(flags[family.id]),
            dismissed=tuple(dismissed[family.id]),
            columns={column.key: column.cells[n] for column in review.columns},
            log=tuple(logs[family.id]),
            undecided={path: undecided[path] for path in family.documents if path in undecided},
        )
    yield Detail(log=tuple(logs[None]))


def _by_family(flags: Iterable[RedFlag]) -> defaultdict[str, list[RedFlag]]:
    grouped = defaultdict(list)
    for flag in flags:
        grouped[flag.family].append(flag)
    return grouped


def _slices(rows: Sequence[Row]) -> Iterator[tuple[Row, ...]]:
    """A row stays in its slice until the room has doubled."""
    grouped, count = defaultdict(list), 2 ** (len(rows) // _ROWS_IN_A_SLICE).bit_length()
    for row in rows:
        grouped[crc32(row.id.encode()) % count].append(row)
    return map(tuple, grouped.values())


def _checks(baseline: Review) -> parts.Checks:
    checks: parts.Checks = {state: {} for state in State}
    for file in baseline.documents:
        id = file.document_id or ""
        for key, cell in file.provisions.items():
            if cell.settled:
                checks[cell.state].setdefault(id, {})[key] = check_of(id, key, cell)
    return checks
