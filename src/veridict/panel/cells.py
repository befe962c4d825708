"""Puts the cells of one contract, and then their terms, to the panel."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from veridict.analysis.findings import Contract, Finding, State, Terms, Verdict
from veridict.analysis.jury.jurors import probability_of
from veridict.analysis.jury.quotes import choose_quotes
from veridict.analysis.jury.settling import state_of
from veridict.analysis.terms import read_terms
from veridict.documents.model import Span
from veridict.llm.asking import Subject
from veridict.panel.candidates import candidates
from veridict.panel.cell_question import CellReply, CellVote, cell_prompts, read_cell
from veridict.panel.excerpts import excerpts
from veridict.panel.measurements import Weight
from veridict.panel.panel import Panel, Scope
from veridict.panel.settling import settle
from veridict.panel.sitting import Sitting
from veridict.panel.terms.hearing import hear_terms
from veridict.panel.weighing import weighed_poll
from veridict.voting.jury import decided
from veridict.voting.tally import Tally


def hear_cells(
    panel: Panel, document_id: str, contract: Contract, findings: Sequence[Finding]
) -> tuple[Finding, ...]:
    """The built-in findings, in order, each with what the panel made of it if it was asked."""
    if not panel.seated:
        return tuple(findings)
    asked = {
        finding.provision
        for finding in findings
        if finding.evidence and (panel.scope is Scope.ALL or _is_open(panel, finding))
    }
    likeliest = candidates(contract) if asked else {}
    panel = panel.about([contract.document.text])

    def hear(finding: Finding) -> Finding:
        if finding.provision in asked:
            finding = _hear_cell(panel, document_id, contract, finding, likeliest)
        return hear_terms(panel, document_id, contract, finding)

    return tuple(panel.run(hear, findings))


def cell_sitting(
    panel: Panel, document_id: str, contract: Contract, finding: Finding, likeliest: Sequence[Span]
) -> tuple[Sitting[CellReply, CellVote], bool]:
    """The sitting on a cell, and whether it is shown the whole contract."""
    shown = excerpts(contract, finding.evidence, likeliest)
    subject = Subject(document_id, "cell", finding.provision)
    prompts = cell_prompts(finding.provision, shown)
    return Sitting(panel, subject, prompts, partial(read_cell, shown)), shown.whole


def evidence_after(
    contract: Contract, finding: Finding, state: State, votes: Sequence[CellVote]
) -> tuple[Span, ...]:
    """The passage that most votes quote comes first. What the built-in jury found stays."""
    quotes = [vote.quote for vote in votes if vote.quote]
    quotes.sort(key=lambda quote: -sum(map(quote.overlaps, quotes)))
    if finding.state is State.FOUND:
        if not quotes or any(map(quotes[0].overlaps, finding.evidence)):
            return finding.evidence
        quotes = [quotes[0], *finding.evidence]
    elif state is State.NOT_FOUND:
        if not quotes:
            return finding.evidence
        quotes += finding.evidence
    return choose_quotes(contract.document, contract.outline, quotes) or finding.evidence


def _is_open(panel: Panel, finding: Finding) -> bool:
    return not settle(finding, panel.max_error).settled


def _hear_cell(
    panel: Panel,
    document_id: str,
    contract: Contract,
    finding: Finding,
    likeliest: Mapping[str, Sequence[Span]],
) -> Finding:
    sitting, whole = cell_sitting(
        panel, document_id, contract, finding, likeliest[finding.provision]
    )
    was_open = _is_open(panel, finding)
    # The weights were measured on open cells, so a check of a settled one has equal votes.
    if was_open and panel.weights:
        heard = _weighed(sitting, panel.weights, finding, whole)
    else:
        heard = _counted(sitting, finding, whole)
    if not was_open and heard.state is finding.state and not _is_open(panel, heard):
        return heard
    evidence = evidence_after(contract, finding, heard.state, sitting.replies)
    if (heard.state, evidence) == (finding.state, finding.evidence):
        return heard
    found = heard.state is State.FOUND
    terms = read_terms(finding.provision, contract, evidence) if found else Terms()
    return replace(heard, evidence=evidence, terms=terms)


def _counted(sitting: Sitting[CellReply, CellVote], finding: Finding, whole: bool) -> Finding:
    """Equal votes can add a finding. They never take one away."""
    k = sitting.panel.k
    (tally,) = sitting.poll([finding.provision], lambda vote, _: vote.state.value)
    found = decided(tally, k) and tally.standings()[0][0] == State.FOUND
    verdict = Verdict(tally, finding.state, k, whole)
    return replace(finding, state=State.FOUND if found else finding.state, verdict=verdict)


def _weighed(
    sitting: Sitting[CellReply, CellVote],
    weights: Mapping[str, Weight],
    finding: Finding,
    whole: bool,
) -> Finding:
    panel = sitting.panel
    places = sitting.places[: panel.measured_seats]
    tally = weighed_poll(panel, finding, places, sitting.reply, weights, panel.leads)
    theirs = Tally(tally.ballots[len(finding.tally.ballots) :])
    verdict = Verdict(theirs, finding.state, panel.k, whole, panel.leads)
    if not theirs.ballots:
        return replace(finding, verdict=verdict)
    chance = probability_of(tally)
    heard = replace(
        finding, state=state_of(finding.provision, chance), probability=chance, verdict=verdict
    )
    if finding.state is State.FOUND and _is_open(panel, heard):
        return replace(heard, state=State.FOUND)
    return heard
