"""Quotes for the conformed copy, cut from the real documents."""

from collections.abc import Iterable, Mapping, Sequence

from veridict.analysis.particulars.passages import passage
from veridict.clauses.sentences import trim
from veridict.deal.force.applying import Effect, Manner
from veridict.deal.force.conformed import Conformed, Origin
from veridict.deal.room import Paper
from veridict.documents.model import Span
from veridict.results.cells import Evidence

_LONGEST = 900
_SHORTEST = 20
_MOST_QUOTES = 3


class Citer:
    def __init__(self, papers: Mapping[str, Paper], member: Paper) -> None:
        self._papers, self._member = papers, member

    def quotes(self, copy: Conformed, spans: Iterable[Span]) -> tuple[Evidence, ...]:
        origins = (origin for span in spans for origin in _joined(copy.origins(span)))
        return tuple(self._quote(o) for o in origins if o.span.end - o.span.start >= _SHORTEST)

    def instructions(self, effects: Sequence[Effect]) -> tuple[Evidence, ...]:
        """The words that give each edit, with its new wording if that is short."""
        return tuple(dict.fromkeys(map(self._instruction, effects[:_MOST_QUOTES])))

    def wording(
        self, effect: Effect, copy: Conformed, spans: Sequence[Span]
    ) -> tuple[Evidence, ...]:
        """New wording is cited to the amendment's paragraph, not to a number that it quotes."""
        if effect.manner is Manner.REWORDED or effect.added is None:
            reworded = [o for o in copy.origins(spans[0]) if o.path != self._member.path]
            return (*self.instructions([effect]), *map(self._quote, _joined(reworded, _LONGEST)))
        added = effect.added
        short = added.span.end - added.span.start <= _LONGEST
        quotes = [self._quote(added)] if short else self.quotes(copy, spans[:_MOST_QUOTES])
        section = {"section": effect.edit.instruction.section}
        return tuple(q.model_copy(update=section) if q.path == added.path else q for q in quotes)

    def _instruction(self, effect: Effect) -> Evidence:
        span, wording = effect.edit.instruction.span, effect.edit.wording
        if wording and span.end < wording.end <= span.start + _LONGEST:
            return self._quote(Origin(self._member.path, Span(span.start, wording.end)))
        return self._member.cite(effect.edit.instruction)

    def _quote(self, origin: Origin) -> Evidence:
        paper = self._papers[origin.path]
        contract = paper.contract()
        return paper.cite(passage(contract, trim(contract.document.text, origin.span)))


def _joined(origins: list[Origin], gap: int = 1) -> list[Origin]:
    """Neighbours in one document make one quote."""
    joined: list[Origin] = []
    for origin in origins:
        last = joined[-1] if joined else None
        if last and last.path == origin.path and 0 <= origin.span.start - last.span.end <= gap:
            joined[-1] = Origin(last.path, Span(last.span.start, origin.span.end))
        else:
            joined.append(origin)
    return joined
