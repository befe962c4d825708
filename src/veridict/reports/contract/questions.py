"""What the jury found of each provision, and all that is left for a lawyer to decide."""

from collections.abc import Iterator

from veridict.analysis.agents.records import Agent
from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.reports import wording
from veridict.reports.answers import answer_for
from veridict.reports.contract import phrases
from veridict.reports.contract.dossier import Dossier
from veridict.reports.contract.record.parts import Agreement
from veridict.reports.contract.record.report import KeyTerm, OpenQuestion, Query
from veridict.reports.contract.votes import cell_status, item_status


def key_terms(dossier: Dossier) -> Iterator[KeyTerm]:
    for key, cell in dossier.file.provisions.items():
        found = cell.state is State.FOUND
        answer = answer_for(key, cell) if found and cell.terms else None
        yield KeyTerm(
            provision=key,
            state=cell.state,
            status=cell_status(cell),
            probability=cell.probability,
            summary=answer.text if answer and answer.summarised else None,
            open_terms=cell.open_terms,
            term_rivals=cell.term_rivals,
            evidence=tuple(map(dossier.place, cell.evidence if found else ())),
        )


def open_questions(dossier: Dossier) -> Iterator[OpenQuestion]:
    for flag in dossier.file.flags:
        yield OpenQuestion(
            kind=Query.READING, subject=wording.flag_name(flag), question=flag.message
        )
    yield from _on_provisions(dossier)
    for fact in dossier.file.open_facts:
        yield OpenQuestion(
            kind=Query.FACT,
            subject=wording.FACTS[fact],
            question="It could not be read with confidence.",
            evidence=tuple(map(dossier.place, dossier.file.fact_evidence.get(fact, ()))),
        )
    for agent in Agent:
        yield from _on_votes(dossier, agent)


def _on_provisions(dossier: Dossier) -> Iterator[OpenQuestion]:
    """In the order of the review queue: those that move deals first, the likeliest at the top."""
    cells = dossier.file.provisions
    for key in sorted(cells, key=lambda k: (not provisions()[k].critical, -cells[k].probability)):
        cell = cells[key]
        if not cell.settled or cell.open_terms:
            # Whether it is there at all comes before what its terms are.
            doubted = cell if cell.settled else cell.model_copy(update={"open_terms": ()})
            yield OpenQuestion(
                kind=Query.TERMS if cell.settled else Query.PROVISION,
                subject=provisions()[key].name,
                question=answer_for(key, doubted).queued_because,
                evidence=tuple(map(dossier.place, cell.evidence[:1])),
            )


def _on_votes(dossier: Dossier, agent: Agent) -> Iterator[OpenQuestion]:
    """One question an agent, as an outage leaves every clause open at once."""
    heard = [analysis for analysis in dossier.analyses if analysis.completeness]
    subject = phrases.AGENTS[agent].capitalize()
    undecided = [
        item.span
        for analysis in dossier.analyses
        for item in analysis.by_agent().get(agent, ())
        if item_status(item) is Agreement.UNDECIDED
    ]
    if undecided:
        yield OpenQuestion(
            kind=Query.VOTE,
            subject=subject,
            question=f"The vote is undecided on {wording.counted(len(undecided), 'item')}.",
            evidence=tuple(map(dossier.place, undecided)),
        )
    short = sum(vote.field == agent and not vote.decided for a in heard for vote in a.completeness)
    if short:
        yield OpenQuestion(
            kind=Query.VOTE,
            subject=subject,
            question=f"Too few models replied on {wording.counted(short, 'clause')}.",
        )
