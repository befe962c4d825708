"""What every provision's typed record has in common."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from veridict.analysis.findings import Terms
from veridict.analysis.terms.parties import Cast, is_named
from veridict.documents.model import Span


@dataclass(slots=True)
class Record:
    """A subclass's fields are the provision's terms, under the names that review.json uses."""

    _doubts: set[str] = field(default_factory=set, init=False)

    def doubt(self, *names: str, when: object = True) -> None:
        if when:
            self._doubts.update(names)

    def doubts(self, name: str) -> bool:
        return name in self._doubts

    def doubt_all(self) -> None:
        self.doubt(*self._names())

    def parties(self, name: str, tokens: Iterable[str], cast: Cast) -> tuple[str, ...]:
        """The roles for a term, which is open unless they are plainly the parties."""
        tokens = tuple(tokens)
        vague = not cast.complete and not all(map(is_named, tokens))
        self.doubt(name, when=not tokens or vague or not all(map(cast.is_principal, tokens)))
        return cast.named(tokens)

    def as_terms(self, sources: tuple[Span, ...]) -> Terms:
        names = self._names()
        return Terms(
            {name: getattr(self, name) for name in names},
            tuple(name for name in names if name in self._doubts),
            sources,
        )

    def _names(self) -> list[str]:
        return [term.name for term in fields(self) if term.init]
