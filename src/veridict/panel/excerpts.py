"""What a model is shown of a contract: passages, and what a lawyer would read with them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from veridict.analysis.findings import Contract
from veridict.analysis.terms.regions import Regions
from veridict.documents.model import Span
from veridict.llm.asking import Rejected, Rejection
from veridict.llm.grounding import locate

ROOM = 10_000
"""Characters. With the rules and the reply, that fits the 4,096 tokens of a small local server."""
_LONGEST_ASIDE = 900
_CLAUSE_REACH = 1200
_NEXT_TO = 3


@dataclass(frozen=True, slots=True)
class Excerpts:
    contract: Contract
    spans: tuple[Span, ...]
    """In the order of the text, and apart."""

    @property
    def whole(self) -> bool:
        return self.spans == (Span(0, len(self.contract.document.text)),)

    @property
    def text(self) -> str:
        if self.whole:
            return self.contract.document.text
        return "\n\n".join(
            f"[{self._place(span)}]\n{self.contract.document.cut(span)}" for span in self.spans
        )

    def locate(self, quote: str) -> Span:
        """Where a quote stands in what was shown. Raises `Rejected` if it does not."""
        for span in self.spans:
            with suppress(Rejected):
                return locate(quote, self.contract.document.text, span)
        raise Rejected(Rejection.QUOTE_NOT_IN_SOURCE)

    def _place(self, span: Span) -> str:
        outline = self.contract.outline
        titles = [c.title[:80] for c in outline.lineage(outline.clause_at(span.start)) if c.title]
        number = outline.section_at(span.start)
        return " ".join(filter(None, (number, " / ".join(reversed(titles[:2]))))) or "..."


def excerpts(
    contract: Contract, passages: Sequence[Span], others: Sequence[Span] = (), room: int = ROOM
) -> Excerpts:
    """The passages with what they lean on, and as many `others` as fit. A short contract, whole."""
    text = contract.document.text
    if len(text) <= room:
        return Excerpts(contract, (Span(0, len(text)),))
    regions = Regions(contract)
    wanted = chain(
        _lead_ins(contract, regions, passages),
        others,
        _lead_ins(contract, regions, others),
        _referred_to(contract, passages),
        _definitions(contract, passages),
        (_within_reach(regions.clause_around(span), span) for span in passages),
    )
    shown = _merged(passages)
    for span in wanted:
        wider = _merged([*shown, span])
        if sum(s.end - s.start for s in wider) <= room:
            shown = wider
    return Excerpts(contract, tuple(shown))


def _lead_ins(contract: Contract, regions: Regions, passages: Iterable[Span]) -> Iterator[Span]:
    """The opening words of every list that a passage stands in."""
    outline = contract.outline
    for span in passages:
        clause = outline.clause_at(span.start)
        top = regions.whole(clause)
        while clause is not top and clause.parent is not None:
            clause = outline.clauses[clause.parent]
            yield Span(max(clause.span.start, clause.span.end - _LONGEST_ASIDE), clause.span.end)


def _referred_to(contract: Contract, passages: Sequence[Span]) -> Iterator[Span]:
    for reference in contract.outline.references:
        if reference.target is not None and any(map(reference.span.overlaps, passages)):
            yield _opening(contract.outline.clauses[reference.target].extent)


def _definitions(contract: Contract, passages: Sequence[Span]) -> list[Span]:
    """The longest terms first: "Change of Control" tells more than "Agreement"."""
    wording = " ".join(" ".join(map(contract.document.cut, passages)).split())
    used = [
        definition
        for definition in contract.outline.definitions
        if definition.term in wording
        and re.search(rf"(?<!\w){re.escape(definition.term)}s?(?!\w)", wording)
    ]
    return [_opening(d.span) for d in sorted(used, key=lambda d: -len(d.term))]


def _opening(span: Span) -> Span:
    return Span(span.start, min(span.end, span.start + _LONGEST_ASIDE))


def _within_reach(clause: Span, passage: Span) -> Span:
    start, end = passage.start - _CLAUSE_REACH, passage.end + _CLAUSE_REACH
    return Span(max(clause.start, start), min(clause.end, end))


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start - merged[-1].end <= _NEXT_TO:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged
