"""Puts each clause to the models, once for each agent that applies to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import Library
from veridict.analysis.agents.points import summarise
from veridict.analysis.agents.records import ClauseAnalysis, Item
from veridict.llm.asking import Subject
from veridict.llm.contracts import load_contract
from veridict.panel.agents.alignment import Claim, ItemT
from veridict.panel.agents.brief import Brief, Reply
from veridict.panel.agents.caps import CAPS
from veridict.panel.agents.deviations import DEVIATIONS
from veridict.panel.agents.gaps import GAPS, once_each
from veridict.panel.agents.hearing import Hearing
from veridict.panel.agents.obligations import OBLIGATIONS
from veridict.panel.agents.outcome import Outcome, is_doubted, outcome_of
from veridict.panel.agents.points import POINTS
from veridict.panel.agents.prose import Shown
from veridict.panel.agents.risks import RISKS
from veridict.panel.agents.source import Source, sources
from veridict.panel.panel import Panel
from veridict.panel.sitting import Sitting

BRIEFS: tuple[Brief[Any], ...] = (POINTS, OBLIGATIONS, CAPS, RISKS, GAPS, DEVIATIONS)


def hear_clauses(
    panel: Panel, document_id: str, case: Case, analyses: Sequence[ClauseAnalysis], library: Library
) -> tuple[ClauseAnalysis, ...]:
    """The built-in analyses, with the models' votes counted. `library` gave their deviations."""
    if not panel.seated:
        return tuple(analyses)
    court = _Court(panel.about([case.contract.document.text]), document_id, case, library)
    return once_each(list(panel.run(lambda i: court.hear(analyses[i]), range(len(analyses)))))


@dataclass(frozen=True)
class _Court:
    panel: Panel
    document_id: str
    case: Case
    library: Library

    def hear(self, analysis: ClauseAnalysis) -> ClauseAnalysis:
        parts = list(sources(self.case, self.case.outline.clauses[analysis.clause], self.library))
        applying = analysis.by_agent()
        for brief in BRIEFS:
            if brief.agent in applying:
                outcomes = list(self._outcomes(brief, parts, applying[brief.agent]))
                analysis = _amended(analysis, brief, outcomes)
        return replace(analysis, summary=summarise(self.case, _without_doubted(analysis)))

    def _outcomes(
        self, brief: Brief[ItemT], parts: Sequence[Source], items: Sequence[ItemT]
    ) -> Iterator[Outcome]:
        unheard = list(items)
        for source in parts:
            own = [item for item in unheard if item.span.overlaps(source.span)]
            unheard = [item for item in unheard if not item.span.overlaps(source.span)]
            hearing = Hearing(self._sitting(brief, source), [brief.claim(i, source) for i in own])
            hearing.hold()
            yield outcome_of(hearing, brief, source)
        # No model could quote words outside the clause, so none may vote out what rests on them.
        yield Outcome(items=tuple(unheard))

    def _sitting(self, brief: Brief[ItemT], source: Source) -> Sitting[Any, list[Claim[ItemT]]]:
        data = {**brief.more_data(source), **source.data}
        shown = Shown(data.values())

        def read(reply: Reply[Any]) -> list[Claim[ItemT]]:
            for entry in reply.items:
                for field in brief.prose:
                    shown.check(getattr(entry, field))
            return [brief.claim(entry.item(source), source) for entry in reply.items]

        contract = load_contract(__package__, f"prompts/{brief.agent}", brief.reply)
        prompts = [contract.render(wording, data) for wording in range(len(contract.wordings))]
        subject = Subject(self.document_id, brief.agent.value, str(source.clause.index))
        return Sitting(self.panel, subject, prompts, read)


def _amended(
    analysis: ClauseAnalysis, brief: Brief[Any], outcomes: Sequence[Outcome]
) -> ClauseAnalysis:
    items = sorted((i for each in outcomes for i in each.items), key=lambda item: item.span.start)
    counts = (each.completeness for each in outcomes if each.completeness)
    changes: dict[str, Any] = {
        brief.stored_as: tuple(items),
        "voted_out": (*analysis.voted_out, *(i for each in outcomes for i in each.voted_out)),
        "completeness": (*analysis.completeness, min(counts, key=lambda vote: vote.tally.lead)),
    }
    return replace(analysis, **changes)


def _without_doubted(analysis: ClauseAnalysis) -> ClauseAnalysis:
    """A summary carries no mark of doubt, so it rests on no undecided proposal of a model's."""
    found: dict[Any, tuple[Item, ...]] = analysis.by_agent()
    changes: dict[str, Any] = {
        brief.stored_as: tuple(item for item in found[brief.agent] if not is_doubted(item))
        for brief in BRIEFS
        if brief.agent in found
    }
    return replace(analysis, **changes)
