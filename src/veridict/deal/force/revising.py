"""What one member's edits do to one provision's cell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from veridict.analysis.findings import State, Terms
from veridict.analysis.jury.rules import Strength
from veridict.analysis.particulars.edits.records import Operation
from veridict.deal.force.applying import Effect, Manner
from veridict.deal.force.locating import origin_of
from veridict.deal.force.reach import Reach, Round, hits
from veridict.deal.force.statements import Statement
from veridict.deal.force.terms import differs, laid_over, terms_at
from veridict.deal.force.wordings import Wording, new_wordings
from veridict.documents.model import Span
from veridict.results.cells import Cell, Evidence, Ruling
from veridict.results.families import Change, Version

_UNLIKELY = 0.1
_CUMULATIVE = frozenset({"anti_assignment", "indemnity"})
"""Later words qualify these, where they would supersede a cap or a notice period."""


@dataclass(frozen=True, slots=True)
class Revised:
    cell: Cell
    version: Version


def opened(cell: Cell) -> Cell:
    return cell.model_copy(update={"settled": False})


def revise(key: str, cell: Cell, round: Round) -> Revised | None:
    """None if the member leaves the provision alone."""
    return _Revision(key, cell, round).outcome()


class _Revision:
    def __init__(self, key: str, cell: Cell, round: Round) -> None:
        self._key, self._cell, self._round = key, cell, round
        self._own = round.cells[key]
        self._before, self._after = round.before.copy, round.after.copy
        self._reach = Reach(key, cell, round)
        self._found, self._struck = self._reach.found, self._reach.struck

    def outcome(self) -> Revised | None:
        own = self._own.mark is not None and not self._own.mark.stale
        if own and self._own.state is State.FOUND and (self._corrected or self._wordings):
            change = Change.REPLACED if self._found else Change.ADDED
            return Revised(self._own, self._version(change, self._own.evidence))
        stating = [] if own else [wording for wording in self._wordings if not wording.denies]
        if self._struck:
            return self._after_striking(stating)
        if denials := [w.effect for w in self._wordings if w.denies and w.plain and self._found]:
            return self._gone(denials, sure=False)
        return self._joined_by(stating) or self._reworded() or self._in_doubt()

    @property
    def _corrected(self) -> bool:
        """Confirming an amendment's own governing law does not make it the agreement's."""
        return self._own.mark is not None and self._own.mark.ruling is Ruling.CORRECTED

    @cached_property
    def _wordings(self) -> list[Wording]:
        round, aimed = self._round, self._reach.aimed
        return new_wordings(self._key, self._own, round.effects, aimed, round.before, round.after)

    def _after_striking(self, stating: list[Wording]) -> Revised | None:
        ends = any(self._key in e.subjects and not e.added for e in self._struck)
        best_went = any(effect in self._reach.aimed for effect in self._struck)
        stating = [wording for wording in stating if self._succeeds(wording)]
        left = [] if ends else self._survivors(best_went and not stating)
        if not stating and not left:
            elsewhere = [] if ends else self._elsewhere()
            if not elsewhere:
                return self._gone(self._struck, sure=True)
            evidence = self._round.citer.quotes(self._after, elsewhere)
            return self._with(Change.AMENDED, evidence, self._read(elsewhere), sure=False)
        new = [span for wording in stating for span in wording.spans]
        spans = [*new, *left] if best_went else [*left, *new]
        kept = self._round.citer.quotes(self._after, left)
        cited = self._round.citer.instructions(self._struck)
        evidence = (*self._quotes(stating), *kept) if stating else (*kept[:1], *cited, *kept[1:])
        sure = all(w.sure(self._cell) for w in stating[:1]) and (bool(stating) or not best_went)
        change = Change.REPLACED if best_went and stating else Change.AMENDED
        return self._with(
            change, evidence, self._read(spans), sure and self._reach.is_sure(self._reach.hitting)
        )

    def _succeeds(self, wording: Wording) -> bool:
        """A letter may describe a clause before it deletes it."""
        edit = wording.effect.edit
        later = edit.instruction.span > self._struck[0].edit.instruction.span
        return wording.plain and (later or edit.operation is not Operation.STATE)

    def _survivors(self, alone: bool) -> list[Span]:
        """A lesser quote may be a near miss, which cannot carry the provision alone."""
        spans = []
        for evidence in self._reach.standing:
            left = self._round.after.within(self._after.find(origin_of(evidence)))
            intact = not any(hits(effect, [evidence]) for effect in self._struck)
            kept = [s.span for s in left if (intact and not alone) or self._suggests(s)]
            spans += [Span(kept[0].start, kept[-1].end)] if kept else []
        return spans

    def _elsewhere(self) -> list[Span]:
        """The jury quotes only its best few passages."""
        found = self._round.after.everywhere()
        return [s.span for s in found if s.strength(self._key) >= Strength.STATES][:1]

    def _suggests(self, statement: Statement) -> bool:
        return statement.strength(self._key) >= Strength.SUGGESTS

    def _gone(self, effects: Sequence[Effect], sure: bool) -> Revised:
        rewritten = any(effect.added for effect in effects)
        plain = not rewritten or self._own.probability < _UNLIKELY or bool(self._wordings)
        settled = sure and plain and self._cell.settled and self._reach.is_sure(effects)
        evidence = self._round.citer.instructions(effects)
        cell = Cell(
            state=State.NOT_FOUND,
            settled=settled,
            probability=min(self._own.probability, 1 - self._cell.probability),
            evidence=() if settled else evidence,
        )
        return Revised(cell, self._version(Change.DELETED, evidence))

    def _joined_by(self, stating: list[Wording]) -> Revised | None:
        stating = [wording for wording in stating if wording.plain]
        if not stating:
            return None
        new = [span for wording in stating for span in wording.spans]
        sure = stating[0].sure(self._cell) and self._reach.is_sure(self._reach.hitting)
        if not self._found:
            return self._with(Change.ADDED, self._quotes(stating), self._read(new), sure)
        beside = all(wording.effect.manner is Manner.APPENDED for wording in stating)
        in_passing = all(w.effect.edit.operation is Operation.STATE for w in stating)
        adds = self._key in _CUMULATIVE or (in_passing and self._key == "change_of_control")
        if beside and not adds:
            terms = laid_over(self._read(new), self._cell)
        else:
            terms = self._read([*self._reach.spans, *new])
        if in_passing and terms.values and not adds and not differs(terms, self._cell):
            return None
        if not terms.values:
            sure = self._cell.settled  # It is there in any case, and has no terms to be in doubt.
        evidence = (*self._quotes(stating), *self._cell.evidence)
        return self._with(Change.AMENDED, evidence, terms, sure)

    def _reworded(self) -> Revised | None:
        """The clause stays, but its words, its neighbours or its definitions have changed."""
        reach = self._reach
        direct, defining, near = reach.rewording(), reach.redefining(), reach.nearby()
        if not (direct or defining or near):
            return None
        terms = self._read(self._reach.spans)
        spans = (self._before.around(origin_of(evidence)) for evidence in self._reach.standing)
        changed = terms.values != terms_at(self._key, self._before, [*filter(None, spans)]).values
        if not (direct or defining or changed):
            return None
        effects = direct or defining or near
        if direct and self._undone():
            return self._gone(direct, sure=True)
        cited = self._round.citer.instructions(effects)
        sure = self._reach.is_sure([*effects, *self._reach.hitting]) and (changed or not defining)
        if terms.values and not changed:
            cell = self._cell if sure else opened(self._cell)
            return Revised(cell, self._version(Change.AMENDED, cited))
        old = self._round.citer.quotes(self._after, self._reach.spans[:1]) if not direct else ()
        evidence = (*old, *cited) if defining and not direct else (*cited, *self._cell.evidence)
        return self._with(Change.AMENDED, evidence, terms, sure and self._cell.settled, cited)

    def _undone(self) -> bool:
        """As when "exclusive" becomes "non-exclusive"."""
        was = self._round.before.within(self._before.find(origin_of(self._reach.standing[0])))
        now = self._round.after.within(self._reach.spans[:1])
        denied = any(s.denies(self._key) for s in now) and not any(map(self._suggests, now))
        return not self._reach.spans or (denied and not any(s.denies(self._key) for s in was))

    def _in_doubt(self) -> Revised | None:
        effects = self._reach.troubling(is_stated=bool(self._wordings))
        effects += [w.effect for w in self._wordings if self._found or not w.denies]
        if not effects:
            return None
        cited = self._round.citer.instructions(effects)
        evidence = (*self._cell.evidence[:2], *cited) if self._found else cited
        cell = opened(self._cell).model_copy(update={"evidence": evidence})
        return Revised(cell, self._version(Change.UNCERTAIN, cited))

    def _read(self, spans: Sequence[Span]) -> Terms:
        return terms_at(self._key, self._after, spans)

    def _quotes(self, wordings: Sequence[Wording]) -> tuple[Evidence, ...]:
        citer = self._round.citer
        return tuple(e for w in wordings for e in citer.wording(w.effect, self._after, w.spans))

    def _with(
        self,
        change: Change,
        evidence: Sequence[Evidence],
        terms: Terms,
        sure: bool,
        cited: Sequence[Evidence] = (),
    ) -> Revised:
        own = [e for e in evidence if e.path == self._round.path]
        cited = cited or own or self._round.citer.instructions(self._reach.hitting)
        heard = self._own if own and self._own.state is State.FOUND else self._cell
        update = {
            "state": State.FOUND,
            "settled": sure,
            "evidence": tuple(dict.fromkeys(evidence)),
            "terms": terms.values,
            "open_terms": terms.open,
            "term_sources": self._round.citer.quotes(self._after, terms.sources),
            "term_rivals": {},
            "agreed_terms": (),
            "mark": None,
        }
        return Revised(heard.model_copy(update=update), self._version(change, cited))

    def _version(self, change: Change, evidence: Iterable[Evidence]) -> Version:
        return Version(path=self._round.path, change=change, evidence=tuple(evidence))
