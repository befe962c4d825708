"""A table of changes: a row for each clause, with what becomes of it."""

import re
from dataclasses import replace

from veridict.analysis.particulars.edits.instructions import read_steps
from veridict.analysis.particulars.edits.quotations import read_aloud, unquoted
from veridict.analysis.particulars.edits.records import Operation, Place, Target
from veridict.analysis.particulars.edits.steps import Step
from veridict.analysis.particulars.edits.targets import NUMBER, read_target
from veridict.analysis.particulars.edits.values import values_in
from veridict.analysis.particulars.edits.wording import fold, says, words
from veridict.clauses.sentences import trim
from veridict.documents.model import Span

_CELL = re.compile(r"[^\t|]+")
_WHERE = re.compile(r"\b(?:clause|section|provision|reference|ref|article|paragraph|term|subject)")
_OLD = re.compile(r"\b(?:current|existing|old|original|was|before|previous|from|delete)")
_NEW = re.compile(r"\b(?:new|amend|change|revis|replace|vari|now|after|to\b|becomes|insert|modif)")
_LONGEST_TITLE = 40
_LONGEST_VALUE = 60


class Table:
    """Its columns are known from its first row."""

    def __init__(self, where: list[int], old: int | None, new: list[int]) -> None:
        self._where, self._old, self._new = where, old, new

    @classmethod
    def headed_by(cls, text: str, row: Span) -> "Table | None":
        titles = [fold(text[cell.start : cell.end]) for cell in cells_of(text, row)]
        if any(len(title) > _LONGEST_TITLE or re.search(r"\d", title) for title in titles):
            return None
        where = next((i for i, title in enumerate(titles) if _WHERE.search(title)), len(titles))
        old = next((i for i, t in enumerate(titles) if i > where and _OLD.search(t)), None)
        new = [i for i, t in enumerate(titles) if i > where and i != old and _NEW.search(t)]
        return cls(list(range(where, min(old or new[0], new[0]))), old, new) if new else None

    def steps(self, text: str, row: Span) -> list[Step]:
        cells = cells_of(text, row)
        filled = [cells[i] for i in self._new if i < len(cells)]
        if not filled:
            return []
        where = " ".join(text[cells[i].start : cells[i].end] for i in self._where)
        target, new = _target(where), filled[-1]
        change = Span(filled[0].start, new.end)
        if says("savings", fold(text[change.start : change.end])) or _is_blank(text, new):
            return []
        old = unquoted(text, cells[self._old]) if self._old is not None else None
        if words("placeholder").fullmatch(fold(text[new.start : new.end])):
            return [Step(Operation.DELETE, target)]
        if steps := _instructed(text, change, filled, target):
            return steps
        new = unquoted(text, new)
        was = text[old.start : old.end] if old else None
        if new.end - new.start <= _LONGEST_VALUE and len(values_in(text, new)) == 1:
            return [Step(Operation.REVALUE, target, new, was)]
        if "new" in fold(where) or (was and words("placeholder").fullmatch(fold(was))):
            return [Step(Operation.ADD, target, new, place=Place.NEW)]
        return [Step(Operation.SUBSTITUTE if was else Operation.REPLACE, target, new, was)]


def cells_of(text: str, row: Span) -> list[Span]:
    cells = (trim(text, Span(*cell.span())) for cell in _CELL.finditer(text, row.start, row.end))
    return [cell for cell in cells if cell.start < cell.end]


def _is_blank(text: str, cell: Span) -> bool:
    return fold(text[cell.start : cell.end]).strip(" .-:") in ("", "no change", "unchanged")


def _target(where: str) -> Target:
    written = f"clause {where}" if re.match(NUMBER, fold(where)) else where
    target = read_target(fold(written), written)
    return target if target.is_named else replace(target, heading=where)


def _instructed(text: str, change: Span, filled: list[Span], target: Target) -> list[Step]:
    reading = read_aloud(text, change)
    colon = reading.masked.find(":") + 1
    if len(filled) > 1:
        colon = filled[-1].start - change.start
        reading = replace(reading, masked=f"{reading.masked[: colon - 1]}:{reading.masked[colon:]}")
    head = reading.part(0, colon) if colon else reading
    if not any(
        says(verb, head.masked) for verb in ("delete", "replace", "add", "amend", "changing")
    ):
        return []
    rest = unquoted(text, Span(head.span.end, change.end))
    steps = read_steps(text, head, target)
    return [replace(step, wording=rest, awaits=False) if step.awaits else step for step in steps]
