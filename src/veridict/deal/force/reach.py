"""Which of a member's edits reach the words behind one cell."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from veridict.analysis.findings import State
from veridict.analysis.particulars.edits.records import Operation
from veridict.analysis.provisions import provisions
from veridict.deal.force.applying import Effect, Manner
from veridict.deal.force.citing import Citer
from veridict.deal.force.conformed import Conformed, Origin
from veridict.deal.force.locating import origin_of
from veridict.deal.force.statements import Statements
from veridict.documents.model import Span
from veridict.results.cells import Cell, Evidence


@dataclass(frozen=True, slots=True)
class Round:
    """One member, with the conformed copy before and after its edits."""

    path: str
    cells: Mapping[str, Cell]
    """The member's own."""
    effects: Sequence[Effect]
    before: Statements
    after: Statements
    citer: Citer


def hits(effect: Effect, evidence: Iterable[Evidence]) -> bool:
    return any(origin.overlaps(origin_of(e)) for e in evidence for origin in effect.aimed_at)


class Reach:
    def __init__(self, key: str, cell: Cell, round: Round) -> None:
        self._key, self._cell, self._round = key, cell, round
        self.found = cell.state is State.FOUND
        quoted = cell.evidence if self.found else ()
        self.standing = [e for e in quoted if round.before.copy.find(origin_of(e))]
        """The evidence that is part of the agreement, and not only an instruction to change it."""
        self.hitting = [effect for effect in round.effects if hits(effect, self.standing)]
        self.aimed = [effect for effect in self.hitting if hits(effect, self.standing[:1])]
        self.struck = [effect for effect in self.hitting if effect.manner is Manner.STRUCK]
        # A lesser quote matters only for the terms that may rest on it.
        self._mattering = self.hitting if cell.terms else self.aimed

    @cached_property
    def spans(self) -> list[Span]:
        """Where the evidence stands after the edits."""
        return [s for e in self.standing if (s := self._round.after.copy.around(origin_of(e)))]

    def rewording(self) -> list[Effect]:
        return [effect for effect in self._mattering if effect.manner is Manner.REWORDED]

    def redefining(self) -> list[Effect]:
        best = self.standing[0].quote if self.standing else ""
        return [e for e in self._round.effects if _uses(best, e.edit.target.definition)]

    def nearby(self) -> list[Effect]:
        """Those in the same section, or in other words that the terms rest on."""
        made = (e for e in self._round.effects if e.manner is not Manner.APPENDED)
        return [effect for effect in made if self._is_near(effect)] if self._cell.terms else []

    def troubling(self, is_stated: bool) -> list[Effect]:
        """Those that were not applied to the provision, and yet may bear on it."""
        return [
            effect
            for effect in self._round.effects
            if (
                not is_stated and self._mentions(effect)
                if effect.edit.operation is Operation.STATE
                else self.found and self._may_change(effect)
            )
        ]

    def is_sure(self, effects: Iterable[Effect]) -> bool:
        """An edit aimed at another provision may not mean to touch this one."""
        stray = any(e.subjects and self._key not in e.subjects for e in self.struck)
        return not stray and all(effect.sure for effect in effects)

    def _is_near(self, effect: Effect) -> bool:
        before, after = self._round.before.copy, self._round.after.copy
        return (
            hits(effect, self._cell.term_sources)
            or any(self._shares_section(before, origin) for origin in effect.aimed_at)
            or (effect.added is not None and self._shares_section(after, effect.added))
        )

    def _shares_section(self, copy: Conformed, origin: Origin) -> bool:
        span = copy.around(origin)
        if span is None:
            return False
        *_, top = copy.contract.outline.lineage(copy.clauses[copy.index_at(span.start)])
        return any(top.extent.overlaps(s) for e in self.standing for s in copy.find(origin_of(e)))

    def _mentions(self, effect: Effect) -> bool:
        after = self._round.after
        said = after.within(after.copy.find(effect.added) if effect.added else ())
        return provisions()[self._key].critical and any(self._key in s.subjects for s in said)

    def _may_change(self, effect: Effect) -> bool:
        unmade = effect.manner is Manner.APPENDED
        named = self._key in effect.subjects and (unmade or not effect.sure)
        sourced = unmade and hits(effect, self._cell.term_sources)
        return effect in self._mattering or named or sourced or effect.lost


def _uses(quote: str, term: str | None) -> bool:
    if not term or term.lower() == "agreement":
        return False
    return any(re.search(rf"\b{re.escape(form)}", quote) for form in (term, term.title()))
