"""Makes one edit in a conformed copy."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from veridict.analysis.particulars.edits.records import Edit, Operation, Place
from veridict.analysis.particulars.edits.values import values_in
from veridict.analysis.particulars.edits.wording import fold
from veridict.deal.force.conformed import Conformed, Origin, Piece, Section
from veridict.deal.force.figures import outgoing
from veridict.deal.force.locating import Spot, locate, number_key, numbered
from veridict.deal.force.sections import sections_of
from veridict.deal.room import Paper
from veridict.documents.model import Span
from veridict.results.cells import Cell

_SPACE = Piece(" ")


class Manner(Enum):
    STRUCK = auto()
    """Whole sentences went, and others may stand in their place."""
    REWORDED = auto()
    """Words changed within a sentence."""
    INSERTED = auto()
    APPENDED = auto()
    """The wording stands beside the agreement, whose own words stay."""


@dataclass(frozen=True, slots=True)
class Effect:
    edit: Edit
    manner: Manner
    aimed_at: tuple[Origin, ...] = ()
    added: Origin | None = None
    sure: bool = True
    subjects: tuple[str, ...] = ()
    """The provisions that it was aimed at by name."""
    lost: bool = False
    """It takes away a clause that could not be found, and so might be any."""


def apply(
    edit: Edit, paper: Paper, copy: Conformed, cells: Mapping[str, Cell], home: Paper | None
) -> tuple[Conformed, Effect]:
    spot = locate(edit.target, copy, cells, home)
    span, cut = edit.wording, paper.contract().document.cut
    wording = Piece(cut(span), paper.path, span.start) if span else None
    return _Editor(edit, paper.path, copy, spot, wording).run()


@dataclass(frozen=True, slots=True)
class _Editor:
    edit: Edit
    path: str
    copy: Conformed
    spot: Spot
    wording: Piece | None

    def run(self) -> tuple[Conformed, Effect]:
        match self.edit.operation:
            case Operation.SUBSTITUTE:
                done = self._substitute()
            case Operation.REVALUE:
                done = self._revalue()
            case Operation.ADD:
                done = self._add()
            case Operation.DELETE | Operation.WAIVE if not self.edit.limited:
                done = self._strike()
            case Operation.REPLACE:
                done = self._strike()
            case _:
                done = None
        return done or self._append()

    def _effect(self, manner: Manner, spans: tuple[Span, ...], sure: bool = True) -> Effect:
        aimed_at = tuple(origin for span in spans for origin in self.copy.origins(span))
        added = self.wording.origin if self.wording else None
        sure = sure and not self.edit.limited
        return Effect(self.edit, manner, aimed_at, added, sure, self.spot.subjects)

    def _strike(self) -> tuple[Conformed, Effect] | None:
        spot, copy, target = self.spot, self.copy, self.edit.target
        unmarked = spot.whole and (target.part or target.sentence is not None)
        if not spot.spans or unmarked:
            return None
        for span in sorted(spot.spans, reverse=True):
            wording = self.wording if span == min(spot.spans) else None
            index = self.copy.index_at(span.start)
            if spot.whole:
                copy = copy.without(
                    index, sections_of(wording, copy.sections[index]) if wording else ()
                )
            else:
                copy = copy.spliced(span, (wording, _SPACE) if wording else ())
        complete = self.wording is not None or self.edit.operation is Operation.DELETE
        return copy, self._effect(Manner.STRUCK, spot.spans, spot.sure and complete)

    def _substitute(self) -> tuple[Conformed, Effect] | None:
        found, in_place = self._occurrences()
        if not found:
            return self._revalue() if self.wording else None
        copy = self.copy
        for span in reversed(found):
            copy = copy.spliced(span, [self.wording] if self.wording else [])
        whole = self.copy.text[found[0].start].isupper() and (self.edit.old or "").endswith(".")
        manner = (
            Manner.STRUCK if whole and (self.edit.old or "").count(" ") > 5 else Manner.REWORDED
        )
        return copy, replace(self._effect(manner, found, in_place), subjects=())

    def _occurrences(self) -> tuple[tuple[Span, ...], bool]:
        """Of the old words, and whether they are where the edit says."""
        tokens = re.findall(r"\w+|[^\w\s]", fold(self.edit.old or "").strip(" ,.;"))
        if not tokens:
            return (), False
        words = re.compile(rf"(?<!\w)(?<!\w-){' *'.join(map(re.escape, tokens))}(?!\w)")
        text = fold(self.copy.text)
        near = [
            Span(*m.span()) for s in self.spot.spans for m in words.finditer(text, s.start, s.end)
        ]
        if near:
            return tuple(sorted(near)), True
        anywhere = tuple(Span(*match.span()) for match in words.finditer(text))
        if not self.edit.target.is_named:
            return anywhere, True
        return (anywhere if len(anywhere) == 1 else ()), False

    def _revalue(self) -> tuple[Conformed, Effect] | None:
        assert self.wording is not None
        new = values_in(self.wording.text, Span(0, len(self.wording.text)))
        old = outgoing(self.edit, new[0], self.copy.text, self.spot.spans) if len(new) == 1 else []
        if not old:
            return None
        spans = tuple(value.span for value in old)
        copy = self.copy.spliced(spans[0], self._value(new[0].span))
        return copy, self._effect(Manner.REWORDED, spans, self.spot.sure and len(old) == 1)

    def _value(self, span: Span) -> list[Piece]:
        assert self.wording is not None
        return list(Section((self.wording,)).cut(span.start, span.end))

    def _add(self) -> tuple[Conformed, Effect] | None:
        edit, wording, copy = self.edit, self.wording, self.copy
        if wording is None:
            return None
        if edit.old:
            found, in_place = self._occurrences()
            if not found:
                return None
            at = found[0].end if edit.place is Place.AFTER else found[0].start
            copy = copy.spliced(Span(at, at), (_SPACE, wording, _SPACE))
            return copy, self._effect(Manner.REWORDED, found[:1], in_place and len(found) == 1)
        if not self.spot.spans or edit.place is Place.NEW or re.match(r"\(|\d+\.", wording.text):
            return self._new_clause(wording), self._effect(Manner.INSERTED, ())
        span = self.spot.spans[0]
        start = max(span.start, copy.clauses[copy.index_at(span.start)].body_start)
        runs_on = not wording.text[0].isupper()
        at = (
            start
            if edit.place is Place.START
            else span.end - (runs_on and copy.text[span.end - 1] == ".")
        )
        manner = Manner.REWORDED if runs_on else Manner.INSERTED
        effect = self._effect(manner, (Span(at - 2, at + 2),) if runs_on else ())
        return copy.spliced(Span(at, at), (_SPACE, wording, _SPACE)), effect

    def _new_clause(self, wording: Piece) -> Conformed:
        """Under the clause that its number falls within, if there is one."""
        number = next(iter(self.edit.target.numbers), "")
        parent = number if self.spot.spans else re.sub(r"\.\w+$|\(\w+\)$", "", number)
        found = numbered(self.copy.clauses, parent, self.edit.target.exhibit) if parent else []
        if not found:
            return self._beside(wording, number or None)
        above = self.copy.sections[found[0].index]
        if number_key(parent) != number_key(number):
            model = Section((), 0, number, None, above.depth + 1, above.part)
            return self.copy.followed(found[0].index, sections_of(wording, model))
        sections = sections_of(wording, replace(above, title=None))
        return self.copy.followed(found[0].index, [s for s in sections if s.text])

    def _beside(self, wording: Piece, number: str | None = None) -> Conformed:
        # The blank keeps the readers from taking the last clause for a neighbour.
        added = (Section((Piece("."),)), *sections_of(wording, Section((), number=number)))
        return replace(self.copy, sections=(*self.copy.sections, *added))

    def _append(self) -> tuple[Conformed, Effect]:
        """What cannot be written into the agreement is set beside it."""
        edit, wording = self.edit, self.wording
        if edit.operation in (Operation.REVALUE, Operation.SUBSTITUTE):
            wording = Piece(edit.instruction.quote, self.path, edit.instruction.span.start)
        plain = edit.operation in (Operation.STATE, Operation.OVERRIDE)
        spans = () if edit.operation is Operation.STATE else self.spot.spans
        removes = edit.operation in (Operation.DELETE, Operation.REPLACE)
        effect = replace(
            self._effect(Manner.APPENDED, spans, plain),
            added=wording.origin if wording else None,
            subjects=() if edit.operation is Operation.STATE else edit.target.subjects,
            lost=removes and bool(edit.target.numbers) and not (spans or edit.target.exhibit),
        )
        return (self._beside(wording) if wording else self.copy), effect
