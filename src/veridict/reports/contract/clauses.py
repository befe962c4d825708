"""The analysis of each clause, with the votes on it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from veridict.analysis.agents.records import Agent, ClauseAnalysis
from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.clauses.model import Clause
from veridict.llm.asking import Rejection
from veridict.reports.contract import phrases
from veridict.reports.contract.dossier import Dossier
from veridict.reports.contract.issues import Raised, raised_in
from veridict.reports.contract.outputs import outputs, published
from veridict.reports.contract.record.clause import (
    ClauseReport,
    Decomposition,
    DefinitionsCheck,
    Departure,
    RiskAssessment,
    RiskFactor,
    SourceLocation,
    VoteDistribution,
    VotedOutItem,
    VotingAnalysis,
)
from veridict.reports.contract.record.outputs import Outputs
from veridict.reports.contract.record.parts import Agreement, Count, Level
from veridict.reports.contract.terms_used import TermsUsed
from veridict.reports.contract.votes import (
    cell_count,
    field_count,
    item_confidence,
    item_status,
    rounds,
)

_GUESS_BELOW = 0.6
"""As in the clause stream: below this confidence the runner-up is worth naming."""


class ClauseReports:
    def __init__(self, dossier: Dossier) -> None:
        self._dossier = dossier
        self._terms = TermsUsed(dossier.outline.definitions)
        self._found = _provisions_by_clause(dossier)
        self._redrawn = {
            call.subject.key for call in dossier.calls if isinstance(call.outcome, Rejection)
        }

    def __iter__(self) -> Iterator[ClauseReport]:
        for analysis in self._dossier.analyses:
            clause = self._dossier.outline.clauses[analysis.clause]
            if clause.span.start < clause.span.end:
                yield self._report(clause, analysis)

    def was_redrawn(self, index: int) -> bool:
        """Whether a model's reply about the clause, or a provision in it, was rejected."""
        return not self._redrawn.isdisjoint([str(index), *self._found.get(index, ())])

    def _report(self, clause: Clause, analysis: ClauseAnalysis) -> ClauseReport:
        dossier, raised = self._dossier, raised_in(analysis)
        text = dossier.document.cut(clause.span)
        votes = self._votes(analysis)
        answer = outputs(dossier, analysis, raised, list(self._doubts(analysis)))
        confidences = [
            item_confidence(agent, item)
            for agent, items in analysis.by_agent().items()
            for item in items
        ]
        measured = [figure for figure in confidences if figure is not None]
        return ClauseReport(
            clause_id=answer.clause_id,
            sequence_number=clause.index + 1,
            clause_type=analysis.clause_type,
            clause_title=dossier.heading(clause),
            clause_text=text,
            source_location=_location(dossier, clause),
            decomposition_metadata=Decomposition(
                extraction_confidence=clause.confidence,
                classification_confidence=analysis.type_confidence,
                alternative_classifications=(
                    (analysis.runner_up,) if analysis.type_confidence < _GUESS_BELOW else ()
                ),
            ),
            voting_analysis=VotingAnalysis(
                winning_answer=answer,
                vote_distribution=votes,
                voted_out=tuple(
                    published(dossier, None, item, VotedOutItem) for item in analysis.voted_out
                ),
            ),
            risk_assessment=_assessment(answer, raised),
            deviations_from_standard=_departures(answer),
            definitions_check=DefinitionsCheck(
                all_terms_defined=answer.all_terms_defined,
                undefined_terms=answer.undefined_terms or (),
                critical_definitions_present=self._terms.within(text),
            ),
            red_flag_status=self._status(clause, votes),
            analyst_confidence=min(measured) if measured == confidences and measured else None,
            generated_timestamp=dossier.analysed_at,
        )

    def _status(
        self, clause: Clause, votes: VoteDistribution
    ) -> Literal["PASSED", "REDRAWN", "UNDECIDED"]:
        if votes.convergence_achieved is False:
            return "UNDECIDED"
        return "REDRAWN" if self.was_redrawn(clause.index) else "PASSED"

    def _votes(self, analysis: ClauseAnalysis) -> VoteDistribution:
        cells = {key: self._dossier.file.provisions[key] for key in self._found[analysis.clause]}
        on_provisions = tuple(cell_count(key, cell) for key, cell in cells.items())
        on_agents = tuple(map(field_count, analysis.completeness))
        items = (
            item for items in (*analysis.by_agent().values(), analysis.voted_out) for item in items
        )
        counts = [*on_provisions, *(field_count(vote) for item in items for vote in item.votes)]
        statuses = [count.status for count in (*counts, *on_agents)]
        measured = [cell.probability for cell in cells.values() if not cell.unmeasured]
        return VoteDistribution(
            winner_votes=sum(count.answers[0].votes for count in counts if count.answers),
            total_votes=sum(len(count.ballots) for count in counts),
            convergence_achieved=Agreement.UNDECIDED not in statuses if statuses else None,
            rounds_needed=None if on_agents else _most_rounds(counts),
            voting_confidence=min(measured) if measured and len(measured) == len(counts) else None,
            provisions=on_provisions,
            completeness=on_agents,
        )

    def _doubts(self, analysis: ClauseAnalysis) -> Iterator[str]:
        for key in self._found[analysis.clause]:
            cell, name = self._dossier.file.provisions[key], provisions()[key].name
            if not cell.settled:
                yield f"{name}: perhaps there, but not settled."
            elif cell.open_terms:
                yield f"{name}: some of its terms are in doubt."
        for agent, items in analysis.by_agent().items():
            if any(item_status(item) is Agreement.UNDECIDED for item in items):
                yield f"A vote of the {phrases.AGENTS[agent]} agent is undecided."
        for vote in analysis.completeness:
            if not vote.decided:
                yield f"Too few models replied for the {phrases.AGENTS[Agent(vote.field)]} agent."
        for gap in analysis.gaps or ():
            yield phrases.gaps(gap.kind, [gap.term])


def _provisions_by_clause(dossier: Dossier) -> defaultdict[int, dict[str, None]]:
    found: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for key, cell in dossier.file.provisions.items():
        for quote in cell.evidence if cell.state is State.FOUND else ():
            first, last = map(dossier.outline.clause_at, (quote.start, quote.end - 1))
            for index in range(first.index, last.index + 1):
                found[index][key] = None
    return found


def _most_rounds(counts: Sequence[Count]) -> int | None:
    known = [number for count in counts if (number := rounds(count)) is not None]
    return max(known) if known and len(known) == len(counts) else None


def _location(dossier: Dossier, clause: Clause) -> SourceLocation:
    return SourceLocation(
        page_start=dossier.document.page_at(clause.span.start),
        page_end=dossier.document.page_at(clause.span.end - 1),
        char_offset_start=clause.span.start,
        char_offset_end=clause.span.end,
        section=dossier.outline.section_at(clause.span.start),
        part=clause.part,
    )


def _assessment(answer: Outputs, raised: Sequence[Raised]) -> RiskAssessment:
    level = answer.risk_level
    return RiskAssessment(
        risk_level="INFORMATIONAL" if level == "informational" else Level.of(level),
        risk_factors=tuple(
            RiskFactor(
                factor=one.label.replace("_", " ").capitalize(),
                description=one.description,
                severity=Level.of(one.severity),
                recommendation=one.remedy,
                status=item_status(one.item),
            )
            for one in raised
        ),
    )


def _departures(answer: Outputs) -> tuple[Departure, ...]:
    return tuple(
        Departure(
            deviation=deviation.description,
            prevalence=deviation.market_prevalence,
            market_norm=deviation.standard_language,
            recommendation=deviation.fallback_language
            and f"The library’s fallback: {deviation.fallback_language}",
        )
        for deviation in answer.deviations_from_standard or ()
    )
