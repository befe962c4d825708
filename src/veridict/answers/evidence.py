"""What the second stage gathers."""

from dataclasses import dataclass
from enum import StrEnum

from veridict.answers.collection import Source
from veridict.answers.question import Part
from veridict.documents.model import Span
from veridict.results.cells import Evidence


class Route(StrEnum):
    """How a passage was reached."""

    SEARCH = "search"
    DEFINITION = "definition"
    CROSS_REFERENCE = "cross_reference"
    PROVISION = "provision"


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A sentence or a few, cut from a source by offsets."""

    source: Source
    span: Span
    relevance: float
    """The calibrated chance that it answers the question."""
    route: Route = Route.SEARCH
    lead_in: Span | None = None
    """The words that open its list, such as "Licensee shall not:", if they stand outside it."""

    @property
    def quote(self) -> str:
        return self.source.document.cut(self.span)

    @property
    def page(self) -> int | None:
        return self.source.document.page_at(self.span.start)

    @property
    def section(self) -> str | None:
        return self.source.outline.section_at(self.span.start)

    def overlaps(self, quote: Evidence) -> bool:
        is_same_file = quote.path == self.source.entry.path
        return is_same_file and self.span.overlaps(Span(quote.start, quote.end))


@dataclass(frozen=True, slots=True)
class Gathered:
    part: Part
    excerpts: tuple[Excerpt, ...]
    """Best first. When nothing answers, the nearest misses."""
    answered: bool
    """False when the documents seem not to say."""
    chance: float
    """The calibrated chance that one of the first three excerpts answers."""
    context: tuple[Excerpt, ...] = ()
    """The definitions that the best excerpts use, and the sections that they refer to."""
    words: tuple[str, ...] = ()
    """What was searched for."""
    documents: int = 1
    passages: int = 0
    """How much was searched."""
    notes: tuple[str, ...] = ()
    """What the reader must be told whatever the answer is, a sentence each."""
