"""Puts every provision of the catalogue to the jury, for one contract."""

from veridict.analysis.findings import Analysis, Contract, Doubt, Finding, State, Terms
from veridict.analysis.jury.doubts import contract_doubts, provision_doubts
from veridict.analysis.jury.hearing import Hearing
from veridict.analysis.jury.jurors import deliberate, probability_of
from veridict.analysis.jury.passages import cut_passages
from veridict.analysis.jury.quotes import choose_quotes
from veridict.analysis.jury.rules import apply_rules
from veridict.analysis.jury.settling import state_of
from veridict.analysis.jury.shipped import shipped_jury
from veridict.analysis.provisions import provisions
from veridict.analysis.terms import read_terms
from veridict.voting.tally import Tally


def analyse(contract: Contract) -> Analysis:
    return Analysis(contract.facts, tuple(_findings(contract)), contract.document.flags)


def _findings(contract: Contract) -> list[Finding]:
    passages = cut_passages(contract.document, contract.outline)
    if not passages:
        return [
            Finding(key, State.NOT_FOUND, 0.5, (), Tally(), doubts=(Doubt.UNREAD_TEXT,))
            for key in provisions()
        ]
    jury = shipped_jury()
    hearing = Hearing(
        passages,
        apply_rules(passages),
        jury.linear.skim(passages),
        lambda rows: jury.encoder.score([passages[row] for row in rows]),
    )
    doubts = contract_doubts(contract, hearing.skim.familiarity)
    tallies = zip(provisions(), deliberate(hearing, jury.weights), strict=True)
    return [
        _finding(contract, hearing, column, key, tally, doubts)
        for column, (key, tally) in enumerate(tallies)
    ]


def _finding(
    contract: Contract,
    hearing: Hearing,
    column: int,
    provision: str,
    tally: Tally[str],
    doubts: tuple[Doubt, ...],
) -> Finding:
    probability = probability_of(tally)
    state = state_of(provision, probability)
    candidates = [hearing.passages[row].span for row in hearing.candidates(column)]
    evidence = choose_quotes(contract.document, contract.outline, candidates)
    return Finding(
        provision,
        state,
        probability,
        evidence,
        tally,
        read_terms(provision, contract, evidence) if state is State.FOUND else Terms(),
        provision_doubts(provision) + doubts,
    )
