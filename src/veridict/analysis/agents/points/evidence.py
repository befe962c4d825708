"""What the jury's findings say of a sentence."""

from collections import defaultdict
from dataclasses import dataclass

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.points.rules import NOTED_AS, TOLD_BY_TERMS, WEIGHTY
from veridict.analysis.agents.records import PointType, Severity
from veridict.analysis.findings import Finding, State
from veridict.analysis.provisions import provisions
from veridict.analysis.terms import describe
from veridict.clauses.model import Clause
from veridict.documents.model import Span

_SURE = 0.8


@dataclass(frozen=True, slots=True)
class Quote:
    span: Span
    finding: Finding
    best: bool

    def bears_on(self, kind: PointType) -> bool:
        return kind in NOTED_AS.get(self.finding.provision, (kind,))

    @property
    def importance(self) -> Severity:
        if provisions()[self.finding.provision].critical:
            return Severity.CRITICAL if self.best else Severity.HIGH
        weighty = self.best and self.finding.provision in WEIGHTY
        return Severity.HIGH if weighty else Severity.MEDIUM


def quotes_of(case: Case, clause: Clause, sentence: Span) -> list[Quote]:
    """The evidence that a sentence is part of, gravest first."""
    quotes = case.once(_by_clause).get(clause.index, ())
    return sorted((q for q in quotes if q.span.overlaps(sentence)), key=lambda q: q.importance.rank)


def terms_in_words(quote: Quote, sentence: Span) -> str:
    """The provision's typed terms, if none is in doubt and they rest on this sentence alone."""
    finding, terms = quote.finding, quote.finding.terms
    within = all(sentence.start <= s.start and s.end <= sentence.end for s in finding.evidence)
    if finding.provision not in TOLD_BY_TERMS or terms.open or terms.sources or not within:
        return ""
    words = describe(finding.provision, terms.values)
    return words and f"{provisions()[finding.provision].name}: {words}"


def _by_clause(case: Case) -> dict[int, list[Quote]]:
    found: defaultdict[int, list[Quote]] = defaultdict(list)
    for finding in case.findings.values():
        sure = finding.state is State.FOUND and finding.probability >= _SURE
        for rank, span in enumerate(finding.evidence if sure else ()):
            first, last = map(case.outline.clause_at, (span.start, span.end - 1))
            for index in range(first.index, last.index + 1):
                found[index].append(Quote(span, finding, best=rank == 0))
    return found
