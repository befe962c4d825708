"""A contract as the agents see it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

from veridict.analysis.findings import Contract, Finding, State
from veridict.analysis.terms.parties import Cast
from veridict.clauses.model import Clause
from veridict.clauses.sentences import sentences
from veridict.clauses.types import Classification, classify
from veridict.documents.model import Span

T = TypeVar("T")


class Case:
    """Holds only what follows from the contract, so no clause's result depends on another's."""

    def __init__(self, contract: Contract, findings: Iterable[Finding]) -> None:
        self.contract = contract
        self.text = contract.document.text
        self.outline = contract.outline
        self.findings = {finding.provision: finding for finding in findings}
        self._derived: dict[Callable[[Case], Any], Any] = {}
        self._sentences: dict[int, list[Span]] = {}

    @cached_property
    def parties(self) -> Cast:
        return Cast(self.contract)

    @cached_property
    def types(self) -> Sequence[Classification]:
        """By the index of the clause."""
        return classify(self.contract.document, self.outline)

    def cut(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def sentences(self, clause: Clause) -> Sequence[Span]:
        """Of the clause's own wording, after its number and heading."""
        if clause.index not in self._sentences:
            wording = Span(clause.body_start, clause.span.end)
            self._sentences[clause.index] = sentences(self.text, wording)
        return self._sentences[clause.index]

    def provisions_in(self, clause: Clause) -> frozenset[str]:
        """The provisions that the jury found and quotes this clause for."""
        return frozenset(self.once(_provisions_by_clause).get(clause.index, ()))

    def once(self, derive: Callable[["Case"], T]) -> T:
        """Something about the whole contract, worked out on first use."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return cast(T, self._derived[derive])


def _provisions_by_clause(case: Case) -> dict[int, set[str]]:
    found: defaultdict[int, set[str]] = defaultdict(set)
    for finding in case.findings.values():
        for span in finding.evidence if finding.state is State.FOUND else ():
            first, last = map(case.outline.clause_at, (span.start, span.end - 1))
            for index in range(first.index, last.index + 1):
                found[index].add(finding.provision)
    return found
