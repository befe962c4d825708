"""Walks through a document, and lists what it does to another."""

import re
from collections.abc import Iterator
from dataclasses import replace

from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.edits.boilerplate import is_inert
from veridict.analysis.particulars.edits.instructions import read_steps
from veridict.analysis.particulars.edits.lines import (
    LONGEST,
    Line,
    closes_letter,
    gives_instruction,
    lines_of,
    wording_after,
)
from veridict.analysis.particulars.edits.precedence import read_precedence
from veridict.analysis.particulars.edits.quotations import Reading, read_aloud
from veridict.analysis.particulars.edits.records import Edit, Edits, Operation, Target
from veridict.analysis.particulars.edits.steps import Step
from veridict.analysis.particulars.edits.tables import Table, cells_of
from veridict.analysis.particulars.edits.targets import read_target
from veridict.analysis.particulars.edits.wording import fold, says, words
from veridict.analysis.particulars.passages import passage
from veridict.clauses.model import Part
from veridict.clauses.sentences import sentences, trim
from veridict.documents.model import Span

_DEPENDS = re.compile(
    r"\b(?:amend(?:ment|ing)|variation|addendum|modification|supplement|waiver|letter|dear|rider"
    r"|extension|order|statement of work|sow|call-off|notice of|change (?:note|request))\b"
)
_OPENING = 600
_SHORT = 4000
"""A document so short is read whatever it calls itself."""
_LONG = 30_000
"""One so long is read only if its title gives a reason."""
_RECITALS = re.compile(r"\W*(?:background|recitals?|whereas)\W*$")
_OPERATIVE = re.compile(r"\bagree[ds]?\b|\boperative\b|\btherefore\b")
_HEADING_WORDS = 9
_VERB = re.compile(
    r"\b(?:is|are|shall|will|may|must|can|has|have|agrees?|waives?|appl(?:y|ies)|by)\b"
)


def read_edits(case: Case) -> Edits:
    precedence = read_precedence(case)
    name = case.text[:_OPENING] if len(case.text) < _LONG else case.contract.facts.title or ""
    if len(case.text) > _SHORT and not _DEPENDS.search(fold(name)):
        return Edits(precedence=precedence)
    renumbers = says("renumber", fold(case.text))
    return Edits(tuple(_Walk(case).edits()), precedence, renumbers, sought=True)


class _Walk:
    def __init__(self, case: Case) -> None:
        self._case, self._text = case, case.text
        self._lines = lines_of(case.contract.document)
        self._position = 0
        self._labels: list[str] = []
        self._context = Target()
        """The clause named by the words that lead into the current list."""
        self._heading = Target()
        self._under_heading = False
        self._lead_in: Step | None = None
        self._table: Table | None = None
        self._reciting = False

    def edits(self) -> Iterator[Edit]:
        for index, line in enumerate(self._lines):
            part = self._case.outline.clause_at(line.span.start).part
            if line.span.end <= self._position or part is Part.CONTENTS:
                continue
            if len(cells_of(self._text, line.span)) > 1 and (row := self._row(line)) is not None:
                yield from row
            elif not (closes_letter(self._text, line) or self._is_recital(line)):
                self._enter(line)
                yield from self._paragraph(index, part)

    def _row(self, line: Line) -> list[Edit] | None:
        if self._table is None:
            self._table = Table.headed_by(self._text, line.span)
            return [] if self._table else None
        return [self._edit(step, line.span) for step in self._table.steps(self._text, line.span)]

    def _is_recital(self, line: Line) -> bool:
        folded = fold(self._case.cut(line.span))
        if _RECITALS.match(folded):
            self._reciting = True
        elif (line.label or "a")[0].isdigit() or (not line.label and _OPERATIVE.search(folded)):
            self._reciting = False
        return self._reciting

    def _enter(self, line: Line) -> None:
        self._table = None
        if line.label is None:
            self._heading = self._heading if self._under_heading else Target()
            return
        numbered = line.label[0].isdigit()
        if numbered and "." not in line.label:
            self._heading = Target()
        if numbered and not (self._labels and line.label.startswith(f"{self._lead_label}.")):
            self._context, self._lead_in = Target(), None
        self._labels = [line.label] if numbered else [*self._labels[:1], line.label]

    @property
    def _lead_label(self) -> str:
        return self._labels[0].partition(".")[0]

    def _paragraph(self, index: int, part: Part) -> Iterator[Edit]:
        line = self._lines[index]
        self._position = max(self._position, line.body)
        while reading := self._next_sentence(line):
            masked = reading.masked
            self._position = reading.span.end
            if self._is_heading(reading, line):
                self._heading = read_target(masked, self._case.cut(reading.span))
                self._under_heading = True
            elif masked.endswith(":") and says("read_before", masked):
                yield from self._old_then_new(reading, index)
            elif is_inert(masked):
                target = read_target(masked, self._case.cut(reading.span))
                if (target.numbers or target.subjects) and says("recital", masked):
                    self._heading, self._under_heading = target, False
            elif steps := self._steps(reading):
                for step in steps:
                    yield from self._completed(step, reading, index)
            elif part is not Part.SIGNATURES and _VERB.search(masked):
                yield self._edit(Step(Operation.STATE, self._heading, reading.span), reading.span)

    def _old_then_new(self, reading: Reading, index: int) -> Iterator[Edit]:
        """The old words come first, as in "Section 4, which provides: ..., shall read:"."""
        target = read_target(reading.masked, self._case.cut(reading.span))
        old = self._wording(index)
        ahead = fold(self._text[old.start : old.end + _OPENING // 4])
        if turn := words("reads_now").search(ahead):
            self._position = old.start + turn.end()
            at = next(
                i
                for i in range(index, len(self._lines))
                if self._lines[i].span.end >= self._position
            )
            instruction = Reading(Span(reading.span.start, self._position), reading.masked, ())
            yield from self._completed(
                Step(Operation.REPLACE, target, awaits=True), instruction, at
            )
            return
        self._position, self._context = old.end + 1, target
        if says("delete", reading.masked):
            yield self._edit(Step(Operation.DELETE, target), reading.span)

    def _next_sentence(self, line: Line) -> Reading | None:
        """Up to its full stop, or to a colon that brings in new wording."""
        rest = trim(self._text, Span(self._position, min(line.span.end, self._position + LONGEST)))
        if rest.start >= rest.end:
            return None
        reading = read_aloud(self._text, rest)
        stops = (s.end - rest.start for s in sentences(self._text, rest))
        end = next((e for e in stops if reading.masked.count('"', 0, e) % 2 == 0), None)
        end = end or len(reading.masked)
        colon = reading.masked.find(":", 0, end) + 1
        head = reading.masked[:colon]
        verbs = ("delete", "replace", "add", "amend", "read_before")
        is_label = colon and head.count(" ") < 4
        return reading.part(0, colon if is_label or any(says(v, head) for v in verbs) else end)

    def _is_heading(self, reading: Reading, line: Line) -> bool:
        masked = reading.masked
        short = masked.count(" ") < _HEADING_WORDS and not _VERB.search(masked)
        commands = re.match(r"(?:delete|replace|add|insert|remove|substitute|in|we|you)\b", masked)
        is_item = self._lead_in and self._lead_in.operation is Operation.DELETE
        instructs = re.search(r"\b(?:deleted|replaced|omitted|removed)\b", masked)
        return reading.span.start == line.body and short and not (commands or is_item or instructs)

    def _steps(self, reading: Reading) -> list[Step]:
        if self._lead_in and self._lead_in.operation is Operation.DELETE:
            target = read_target(reading.masked, self._case.cut(reading.span))
            if target.is_named and not _VERB.search(reading.masked):
                return [Step(Operation.DELETE, target)]
        if steps := read_steps(self._text, reading, self._context):
            return [self._with_heading(step) for step in steps]
        return read_steps(self._text, reading, self._heading) if self._heading != Target() else []

    def _with_heading(self, step: Step) -> Step:
        if step.target.is_named or not self._heading.is_named:
            return step
        return replace(step, target=replace(step.target, numbers=self._heading.numbers))

    def _completed(self, step: Step, reading: Reading, index: int) -> Iterator[Edit]:
        if step.awaits and self._leads_into_list(step, index):
            self._context, self._lead_in = replace(step.target, subjects=()), step
            return
        if step.awaits:
            wording = self._wording(index)
            self._position = max(self._position, wording.end + 1)
            step = self._with_wording(step, wording)
        if step.operation is Operation.REPLACE and step.wording is None:
            step = replace(step, wording=self._attached(step.target))
        yield self._edit(step, reading.span, reading.masked)

    def _leads_into_list(self, step: Step, index: int) -> bool:
        if step.operation is Operation.DELETE:
            return True
        if step.operation is not Operation.UNCLEAR:
            return False
        line = self._lines[index]
        rest = Line(line.span, None, self._position + 1)
        following = (
            rest if rest.body < line.span.end else next(iter(self._lines[index + 1 :]), line)
        )
        return not step.target.is_named or gives_instruction(self._text, following)

    def _wording(self, index: int) -> Span:
        return wording_after(self._text, self._position, self._lines, index, self._labels)

    def _with_wording(self, step: Step, wording: Span) -> Step:
        written = self._case.cut(wording)
        if not written:
            return step
        if step.operation is Operation.SUBSTITUTE and step.old is None:
            return replace(step, old=written)
        if step.operation is Operation.UNCLEAR:
            step = replace(step, operation=Operation.REPLACE)
        return replace(step, wording=wording)

    def _attached(self, target: Target) -> Span | None:
        exhibits = (c for c in self._case.outline.clauses if c.part is Part.EXHIBIT)
        return next((c.extent for c in exhibits if fold(c.number or "") == target.exhibit), None)

    def _edit(self, step: Step, span: Span, masked: str = "") -> Edit:
        operation, wording = step.operation, step.wording
        written = fold(self._case.cut(wording)[:LONGEST]) if wording else ""
        if operation is Operation.REPLACE and words("placeholder").fullmatch(written):
            operation, span, wording = Operation.DELETE, _joined(span, wording), None
        occasion = operation is Operation.WAIVE and says("occasion", masked)
        limited = occasion or (operation is not Operation.OVERRIDE and says("limited", masked))
        instruction = passage(self._case.contract, span)
        return Edit(operation, instruction, step.target, wording, step.old, step.place, limited)


def _joined(span: Span, other: Span | None) -> Span:
    return Span(span.start, max(span.end, other.end)) if other else span
