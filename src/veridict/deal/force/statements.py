"""Which provisions a stretch of the conformed copy states, by the rules of the jury."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from veridict.analysis.jury.passages import Passage, cut_passages
from veridict.analysis.jury.rules import Strength, apply_rules
from veridict.analysis.particulars.edits.wording import denies, fold, subjects_of
from veridict.analysis.provisions import provisions
from veridict.clauses.model import Part
from veridict.deal.force.conformed import Conformed
from veridict.documents.model import Span


@dataclass(frozen=True, slots=True)
class Statement:
    span: Span
    text: str
    """Folded."""
    strengths: dict[str, int]
    subjects: tuple[str, ...]

    def strength(self, provision: str) -> int:
        return Strength.DENIES if self.denies(provision) else self.strengths[provision]

    def denies(self, provision: str) -> bool:
        return denies(provision, self.text)


class Statements:
    def __init__(self, copy: Conformed) -> None:
        self.copy = copy
        self._read: dict[Span, Statement] = {}

    def within(self, spans: Iterable[Span | None]) -> list[Statement]:
        wanted = [span for span in spans if span]
        found = (p for p in self._passages if any(map(p.span.overlaps, wanted))) if wanted else ()
        return [self._statement(passage) for passage in found]

    def everywhere(self) -> list[Statement]:
        return [self._statement(p) for p in self._passages if p.part is not Part.FRONT]

    @cached_property
    def _passages(self) -> list[Passage]:
        return cut_passages(self.copy.contract.document, self.copy.contract.outline)

    def _statement(self, passage: Passage) -> Statement:
        if passage.span not in self._read:
            strengths = dict(zip(provisions(), map(int, apply_rules([passage])[0]), strict=True))
            text = fold(passage.text)
            self._read[passage.span] = Statement(passage.span, text, strengths, subjects_of(text))
        return self._read[passage.span]
