"""The new wording of a member that speaks of a provision."""

from collections.abc import Sequence
from dataclasses import dataclass

from veridict.analysis.findings import State
from veridict.analysis.jury.rules import Strength
from veridict.analysis.particulars.edits.records import Operation
from veridict.analysis.particulars.edits.wording import says
from veridict.deal.force.applying import Effect, Manner
from veridict.deal.force.locating import origin_of
from veridict.deal.force.statements import Statement, Statements
from veridict.documents.model import Span
from veridict.results.cells import Cell

_LIKELY = 0.6
_OF_RENEWAL = ("renewal_term", "notice_period_to_terminate_renewal")


@dataclass(frozen=True, slots=True)
class Wording:
    effect: Effect
    spans: tuple[Span, ...]
    """In the conformed copy, best first."""
    denies: bool = False
    plain: bool = False
    """Enough to be the best reading, and not only a reason for doubt."""
    clear: bool = False
    """The rules or the jury read the provision in it."""
    twice: bool = False
    """Both do."""
    settled: bool = False
    """The jury settled that it states the provision."""

    def sure(self, old: Cell) -> bool:
        known = old.settled and old.state is State.FOUND
        read = self.clear if self.effect.aimed_at else self.twice
        return self.effect.sure and (self.settled or (known and read))


def new_wordings(
    key: str,
    own: Cell,
    effects: Sequence[Effect],
    aimed: Sequence[Effect],
    before: Statements,
    after: Statements,
) -> list[Wording]:
    """Those of the effects `aimed` at the provision come first, and need less to count."""
    found = []
    for effect in sorted(effects, key=lambda effect: effect not in aimed):
        said = after.within(after.copy.find(effect.added)) if effect.added else []
        if effect.manner is Manner.REWORDED:
            wording = _brought_about(key, effect, said, before)
        else:
            wording = _stated(
                key, own, effect, said, after, effect in aimed or key in effect.subjects
            )
        found += [wording] if wording else []
    return found


def _fills(own: Cell, quoted: list[Span]) -> bool:
    shortest = min((len(evidence.quote) for evidence in own.evidence), default=0)
    return 2 * sum(span.end - span.start for span in quoted) >= shortest


def _brought_about(
    key: str, effect: Effect, said: list[Statement], before: Statements
) -> Wording | None:
    """As when "non-exclusive" becomes "exclusive"."""
    spans = tuple(s.span for s in said if s.strength(key) >= Strength.STATES)
    was = before.within(before.copy.around(origin) for origin in effect.aimed_at) if spans else []
    if not spans or any(statement.strength(key) >= Strength.SUGGESTS for statement in was):
        return None
    return Wording(effect, spans, plain=True, clear=True)


def _stated(
    key: str, own: Cell, effect: Effect, said: list[Statement], after: Statements, aimed: bool
) -> Wording | None:
    extending = [statement for statement in said if says("extension", statement.text)]
    if key in _OF_RENEWAL and effect.edit.operation is not Operation.REPLACE:
        said = [statement for statement in said if statement not in extending]
    aimed |= key == "expiration_date" and bool(extending)
    quoted = [span for e in own.evidence for span in after.copy.find(origin_of(e))] if said else []
    heard = [s for s in said if own.state is State.FOUND and any(map(s.span.overlaps, quoted))]
    # The jury's quote may have run on from its neighbour.
    heard = [s for s in heard if s.strength(key) > 0 or key in s.subjects] or (
        heard if _fills(own, quoted) else []
    )
    least = Strength.HINTS if aimed else Strength.STATES
    named = [s for s in said if aimed and key in s.subjects]
    chosen = [s for s in said if s in heard or s in named or s.strength(key) >= least]
    if not chosen and aimed and effect.edit.operation is Operation.REVALUE:
        chosen = said
    affirming = [statement for statement in chosen if not statement.denies(key)]
    if not affirming:
        denying = [statement for statement in said if statement.denies(key)]
        meant = aimed or any(key in statement.subjects for statement in denying)
        return Wording(effect, (), denies=True, plain=meant) if denying else None
    affirming.sort(key=lambda s: (s not in heard, -s.strength(key)))
    strength = max(statement.strength(key) for statement in affirming)
    agreed = bool(heard) and (strength >= Strength.HINTS or own.probability >= _LIKELY)
    clear = agreed or strength >= (Strength.SUGGESTS if aimed else Strength.STATES)
    plain = clear or (aimed and effect.edit.operation is not Operation.WAIVE)
    spans = tuple(statement.span for statement in affirming)
    twice = agreed and strength >= Strength.STATES
    return Wording(effect, spans, False, plain, clear, twice, bool(heard) and own.settled)
