"""Puts every provision of the catalogue to the jury, for one contract."""

import math

from veridict.analysis.findings import Analysis, Contract, Doubt, Finding, State, Terms
from veridict.analysis.jury.doubts import contract_doubts, provision_doubts
from veridict.analysis.jury.hearing import Hearing
from veridict.analysis.jury.jurors import deliberate, odds_of
from veridict.analysis.jury.passages import cut_passages
from veridict.analysis.jury.quotes import choose_quotes
from veridict.analysis.jury.rules import apply_rules
from veridict.analysis.jury.shipped import shipped_jury
from veridict.analysis.provisions import provisions
from veridict.analysis.terms import read_terms
from veridict.voting.tally import Tally


def analyse(contract: Contract) -> Analysis:
    jury = shipped_jury()
    passages = cut_passages(contract.document, contract.outline)
    doubts = contract_doubts(contract, passages, jury.linear.vocabulary)
    if passages:
        hearing = Hearing(
            passages,
            apply_rules(passages),
            jury.linear.score(passages),
            lambda rows: jury.encoder.score([passages[row] for row in rows]),
        )
        tallies = zip(provisions(), deliberate(hearing, jury.weights), strict=True)
        findings = [
            _finding(contract, hearing, column, key, tally, doubts)
            for column, (key, tally) in enumerate(tallies)
        ]
    else:
        findings = [
            Finding(key, State.NOT_FOUND, 0.5, (), Tally(), doubts=doubts) for key in provisions()
        ]
    return Analysis(contract.facts, tuple(findings), contract.document.flags)


def _finding(
    contract: Contract,
    hearing: Hearing,
    column: int,
    provision: str,
    tally: Tally[str],
    doubts: tuple[Doubt, ...],
) -> Finding:
    odds = odds_of(tally)
    candidates = [hearing.passages[row].span for row in hearing.candidates(column)]
    evidence = choose_quotes(contract.document, contract.outline, candidates)
    return Finding(
        provision,
        State.FOUND if odds > 0 else State.NOT_FOUND,
        round(1 / (1 + math.exp(-odds)), 4),
        evidence,
        tally,
        read_terms(provision, contract, evidence) if odds > 0 else Terms(),
        provision_doubts(provision) + doubts,
    )
