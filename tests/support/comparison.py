"""Short contracts whose findings are given, so that a test of comparison needs no jury."""

from tests.support.terms import agreement, span_of
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import load_library, with_deviations
from veridict.analysis.agents.records import ClauseAnalysis
from veridict.analysis.findings import Finding, State
from veridict.analysis.terms import read_terms
from veridict.clauses.sentences import sentences
from veridict.clauses.taxonomy import ClauseType
from veridict.voting.tally import Tally


def finding_of(contract, provision, text, probability=0.99):
    evidence = tuple(sentences(contract.document.text, span_of(contract, text)))
    terms = read_terms(provision, contract, evidence)
    return Finding(provision, State.FOUND, probability, evidence, Tally(), terms)


def case_of(provision, text, rest="This Agreement may be signed in counterparts.", **given):
    contract = agreement(f"2. {text}\n\n3. {rest}")
    return Case(contract, [finding_of(contract, provision, text, **given)])


def compared(case, library=None):
    blank = [
        ClauseAnalysis(
            clause=c.index, clause_type=ClauseType.OTHER, type_confidence=1, runner_up=ClauseType.IP
        )
        for c in case.outline.clauses
    ]
    return with_deviations(case, blank, library or load_library())


def deviations(case, library=None):
    found = (d for analysis in compared(case, library) for d in analysis.deviations or ())
    return {deviation.feature.partition(".")[2]: deviation for deviation in found}


def library_of(folder, text):
    path = folder / "firm.toml"
    path.write_text(text, "utf-8")
    return load_library([path])
