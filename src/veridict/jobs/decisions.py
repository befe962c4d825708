"""How each vote among language models ended, read back from a document's heard results."""

from collections.abc import Iterable, Iterator

from veridict.analysis.agents.records import ClauseAnalysis, FieldVote
from veridict.analysis.findings import Finding
from veridict.llm.asking import Subject
from veridict.llm.metrics import Decision
from veridict.panel.settling import settle
from veridict.reports.contract.votes import BUILT_IN
from veridict.voting.jury import decided
from veridict.voting.tally import Tally


def cell_decisions(
    document_id: str, findings: Iterable[Finding], max_error: float
) -> Iterator[Decision]:
    for finding in findings:
        if verdict := finding.verdict:
            subject = Subject(document_id, "cell", finding.provision)
            if verdict.leads is None:
                yield Decision.of(subject, verdict.tally, decided(verdict.tally, verdict.k))
            else:
                confidence = max(finding.probability, 1 - finding.probability)
                settled = settle(finding, max_error).settled
                yield Decision.of(subject, verdict.tally, settled, confidence)
        subject = Subject(document_id, "terms", finding.provision)
        for term, tally in finding.terms.tallies.items():
            yield Decision.of(subject, tally, term in finding.terms.agreed)


def clause_decisions(document_id: str, analyses: Iterable[ClauseAnalysis]) -> Iterator[Decision]:
    for analysis in analyses:
        for agent, vote in _votes(analysis):
            subject = Subject(document_id, str(agent), str(analysis.clause))
            theirs = Tally(tuple(b for b in vote.tally.ballots if b.juror != BUILT_IN))
            yield Decision.of(subject, theirs, vote.decided)


def _votes(analysis: ClauseAnalysis) -> Iterator[tuple[str, FieldVote]]:
    for agent, items in analysis.by_agent().items():
        yield from ((agent, vote) for item in items for vote in item.votes)
    yield from ((item.agent, vote) for item in analysis.voted_out for vote in item.votes)
    yield from ((vote.field, vote) for vote in analysis.completeness)
