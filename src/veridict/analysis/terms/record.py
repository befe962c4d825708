"""What every provision's typed record has in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields

from veridict.analysis.findings import Terms
from veridict.analysis.terms.parties import Cast
from veridict.analysis.terms.passage import Sentence
from veridict.documents.model import Span

Statement = tuple[Sentence, tuple[str, ...]]
"""A sentence, and tokens for the parties that it binds or entitles."""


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
        self.doubt(name, when=not tokens or not all(map(cast.is_sure, tokens)))
        return cast.named(tokens)

    def parties_across(
        self, name: str, statements: Sequence[Statement], cast: Cast
    ) -> tuple[str, ...]:
        """The roles that several sentences name between them, the best sentence first.

        Lesser evidence may be a near miss, so a party that only it names leaves the term open,
        unless that sentence mirrors a better one, as the two halves of a mutual clause do.
        """
        best = [s for s in statements if s[0].rank == statements[0][0].rank]
        known = {role for _, who in best for role in cast.named(who)}
        for sentence, who in statements:
            mirrored = any(_alike(sentence.text, other.text) for other, _ in best)
            self.doubt(name, when={*cast.named(who)} - known and not mirrored)
        return self.parties(name, (token for _, who in statements for token in who), cast)

    def as_terms(self, sources: tuple[Span, ...]) -> Terms:
        names = self._names()
        return Terms(
            {name: getattr(self, name) for name in names},
            tuple(name for name in names if name in self._doubts),
            sources,
        )

    def _names(self) -> list[str]:
        return [term.name for term in fields(self) if term.init]


def _alike(first: str, second: str) -> bool:
    a, b = ({word for word in text.split() if "@" not in word} for text in (first, second))
    return 2 * len(a & b) >= len(a | b)
