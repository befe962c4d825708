"""What a model is shown of one clause, and the checks that hold its reply to that."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import Library
from veridict.analysis.agents.definitions.usage import sentence_around
from veridict.analysis.agents.obligations.actors import Actors
from veridict.analysis.terms.parties import PARTY
from veridict.analysis.terms.patterns import pattern, plain
from veridict.analysis.terms.quantities.numbers import REDACTION
from veridict.clauses.model import Clause
from veridict.documents.model import Span
from veridict.llm.asking import Rejected
from veridict.llm.grounding import locate
from veridict.panel.excerpts import Excerpts, excerpts

_LONGEST_PART = 3000
"""Characters. More would call for a reply too long to be trusted."""
_CONTEXT = 3500
_BESIDE = 3
_ONLY_PARTIES = pattern(
    rf"(?:the |both |each of |neither )?{PARTY}(?:,? (?:and |n?or )?{PARTY})*\.?"
)


class Source:
    """A clause, or some whole sentences of a long one. Each check raises `Rejected`."""

    def __init__(self, case: Case, clause: Clause, span: Span, library: Library) -> None:
        self.case = case
        self.clause = clause
        self.span = span
        self.library = library
        self.text = case.cut(span)

    @cached_property
    def data(self) -> dict[str, str]:
        facts = self.case.contract.facts
        parties = (f"{p.role} ({p.name})" if p.role else p.name for p in facts.parties)
        return {
            "contract_type": facts.contract_type,
            "parties": "\n".join(parties),
            "governing_law": facts.governing_law or "",
            "context": self._context(),
            "clause": self.text.strip(),
        }

    def quote(self, words: str) -> Span:
        """Sought apart from what precedes the wording: no quote from item (a) could hold the
        "shall not:" of its lead-in, and a number may run into the first word, as in "9.1Any"."""
        try:
            return self._locate(words, max(self.span.start, self.clause.body_start))
        except Rejected:
            return self._locate(words, self.span.start)

    def words(self, words: str) -> str:
        """The contract's own spelling of a few words, which may stand in the clause's context."""
        if re.fullmatch(REDACTION, words) and words in self._shown:
            return words
        found = locate(words, self._shown, fragment=True)
        return " ".join(self._shown[found.start : found.end].split())

    def optional(self, words: str | None) -> str | None:
        return None if words is None else self.words(words)

    def parties(self, names: Iterable[str]) -> tuple[str, ...]:
        """By their roles. Someone else, such as an escrow agent, must be named in the text."""
        found = (role for name in names for role in self.roles(name) or [self._outsider(name)])
        return tuple(dict.fromkeys(found))

    def roles(self, name: str) -> tuple[str, ...]:
        """The parties that a name stands for, if it is nothing but parties."""
        cast = self.case.parties
        for words in (bare(name), f"the {bare(name)}"):
            if _ONLY_PARTIES.fullmatch(masked := cast.mask(words)):
                return cast.named(re.findall(PARTY, masked))
        return ()

    @cached_property
    def _shown(self) -> str:
        wording = self.case.text[max(self.span.start, self.clause.body_start) : self.span.end]
        return f"{wording}\n\n{self.data['context']}"

    def _locate(self, words: str, start: int) -> Span:
        found = locate(words, self.case.text[start : self.span.end])
        return Span(start + found.start, start + found.end)

    def _outsider(self, name: str) -> str:
        """In lower case, only a word for a person will do, such as "arbitrator"."""
        name = bare(name)
        if self.case.once(Actors).name(name):
            locate(name.lower(), self._shown.lower(), fragment=True)
            return name
        return self.words(name)

    def _bearing(self) -> list[Span]:
        """Where a carve-out or a safeguard would stand: below, beside, or citing this clause."""
        outline, index = self.case.outline, self.clause.index
        cited = [clause.index for clause in outline.lineage(self.clause)][:2]
        citing = [span for target in cited for span in self.case.once(_citing).get(target, ())]
        beside = [
            other.span
            for other in outline.clauses[max(0, index - _BESIDE) : index + _BESIDE + 1]
            if other.parent == self.clause.parent and other.parent is not None
        ]
        return [self.clause.extent, *citing[:_BESIDE], *reversed(beside)]

    def _context(self) -> str:
        shown = excerpts(
            self.case.contract, [self.span], self._bearing(), len(self.text) + _CONTEXT
        )
        around = (
            part
            for span in shown.spans
            for part in (
                Span(span.start, min(span.end, self.span.start)),
                Span(max(span.start, self.span.end), span.end),
            )
        )
        kept = (part for part in around if self.case.cut(part).strip())
        return Excerpts(self.case.contract, tuple(kept)).text


def bare(name: str) -> str:
    name = re.sub("(?i)^the ", "", plain(name))
    return name[:1].upper() + name[1:]


def sources(case: Case, clause: Clause, library: Library) -> Iterator[Source]:
    """One source for most clauses. Together they cover the clause."""
    start = clause.span.start
    for sentence in case.sentences(clause)[1:]:
        if sentence.end - start > _LONGEST_PART:
            yield Source(case, clause, Span(start, sentence.start), library)
            start = sentence.start
    yield Source(case, clause, Span(start, clause.span.end), library)


def _citing(case: Case) -> dict[int, list[Span]]:
    """By the index of a clause, the sentences that refer to it."""
    found: defaultdict[int, list[Span]] = defaultdict(list)
    for reference in case.outline.references:
        if reference.target is not None:
            found[reference.target].append(sentence_around(case, reference.span))
    return found
