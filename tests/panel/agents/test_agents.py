"""What is particular to each agent."""

from dataclasses import replace

import pytest

from tests.support.hearings import (
    CAP,
    DELIVER,
    INDEMNITY,
    INTEREST,
    RESELL,
    analysis_of,
    hear,
    in_turn,
    standings,
    undecided,
)
from veridict.analysis.agents.records import Agent, GapKind, Severity
from veridict.llm.asking import Rejection
from veridict.llm.contracts import load_contract
from veridict.panel.agents.clause_by_clause import BRIEFS

LIMIT = {
    "quote": CAP,
    "cap_type": "liability_cap",
    "cap_amount": "$250,000",
    "applies_to": "all claims",
    "protects": ["Supplier"],
    "exceptions": ["Except for fraud"],
}
RISK = {
    "quote": "even if caused by the Supplier's negligence",
    "risk_type": "unlimited_exposure",
    "area": "financial",
    "risk_description": "Customer answers for Supplier's own negligence.",
    "severity": "critical",
    "remediation_suggestion": "Exclude it.",
    "favours": ["Supplier"],
    "exposes": ["Customer"],
}
GAP = {
    "quote": RESELL,
    "kind": "term",
    "term": "the Sales Territory",
    "severity": "medium",
    "likelihood_defined_elsewhere": False,
}
DEVIATION = {
    "quote": CAP,
    "provision": "cap_on_liability",
    "deviation_type": "non_standard",
    "description": "The cap is a fixed $250,000.",
    "favours": ["Supplier"],
    "severity": "low",
}


@pytest.mark.parametrize("brief", BRIEFS, ids=lambda brief: brief.agent)
def test_each_agent_has_a_prompt_contract_in_three_wordings(brief):
    contract = load_contract("veridict.panel.agents", f"prompts/{brief.agent}", brief.reply)

    prompts = [contract.render(wording, {"clause": DELIVER}) for wording in range(3)]

    assert len({prompt.user for prompt in prompts}) == 3
    assert '"quote"' in prompts[0].system
    assert '"confidence"' not in prompts[0].system


def test_a_point_keeps_its_words_when_only_its_importance_is_overruled():
    before = analysis_of(INTEREST, Agent.CLAUSE_ANALYSIS)
    point = {
        "quote": INTEREST,
        "finding_type": before.points[0].finding_type,
        "finding_text": "Late invoices bear 0.75% a month.",
        "importance": "critical",
    }

    (heard,) = hear([before], in_turn([point])).analysis.points

    assert replace(heard, votes=()) == replace(before.points[0], importance=Severity.CRITICAL)


def test_a_cap_is_agreed_however_its_words_are_cut():
    loose = LIMIT | {"cap_amount": "shall not exceed $250,000", "exceptions": ["fraud"]}

    (cap,) = hear([analysis_of(CAP, Agent.CAPS)], in_turn([loose], [LIMIT])).analysis.caps

    assert standings(cap, "cap_amount") == {"$250,000": 4}
    assert standings(cap, "exceptions") == {"fraud": 4}
    assert not undecided(cap)


@pytest.mark.parametrize(
    ("amount", "read"), [("$250,000", (250_000, "USD")), ("exceed $250,000", (None, None))]
)
def test_only_a_bare_sum_becomes_a_number(amount, read):
    missed = replace(analysis_of(CAP, Agent.CAPS), caps=())

    (cap,) = hear([missed], in_turn([LIMIT | {"cap_amount": amount}])).analysis.caps

    assert (cap.cap_amount_numeric, cap.currency) == read


def test_a_risk_keeps_its_rule_and_a_claim_of_absence_cannot_be_voted_out():
    heard = hear([analysis_of(INDEMNITY, Agent.RISKS)], in_turn([RISK])).analysis

    risks = {risk.rule: risk for risk in heard.risks}
    assert risks["own_negligence_indemnity"].severity is Severity.CRITICAL
    assert not undecided(risks["own_negligence_indemnity"])
    assert standings(risks["one_sided_indemnity"], "present") == {"no": 4, "yes": 1}
    assert "present" in undecided(risks["one_sided_indemnity"])


def test_a_gap_is_matched_by_its_term_and_models_are_told_what_is_defined():
    heard = hear([analysis_of(RESELL, Agent.DEFINITIONS)], in_turn([GAP]))

    (gap,) = heard.analysis.gaps
    assert (gap.kind, gap.term) == (GapKind.TERM, "Sales Territory")
    assert standings(gap, "present") == {"yes": 4}
    assert heard.requests[0].data["defined_terms"].split("\n") == ["Customer", "Goods"]


def test_a_deviation_carries_the_librarys_wording_and_no_count():
    missed = replace(analysis_of(CAP, Agent.COMPARISON), deviations=())

    heard = hear([missed], in_turn([DEVIATION]))

    (deviation,) = heard.analysis.deviations
    assert deviation.feature == ""
    assert f"cap_on_liability: {deviation.standard_language}" in heard.requests[0].data["standards"]


def test_a_deviation_that_rests_on_the_whole_contract_outlasts_the_models_silence():
    heard = hear([analysis_of(INDEMNITY, Agent.COMPARISON)], in_turn([])).analysis

    assert "indemnity.one_sided" in [deviation.feature for deviation in heard.deviations]
    assert [item for item in heard.voted_out if "negligence" in item.description]


@pytest.mark.parametrize(
    ("words", "agent", "entry", "reason"),
    [
        (CAP, Agent.CAPS, LIMIT | {"cap_amount": "$25"}, Rejection.QUOTE_NOT_IN_SOURCE),
        (CAP, Agent.CAPS, LIMIT | {"exceptions": ["death"]}, Rejection.QUOTE_NOT_IN_SOURCE),
        (INDEMNITY, Agent.RISKS, RISK | {"favours": ["Lender"]}, Rejection.QUOTE_NOT_IN_SOURCE),
        (
            INDEMNITY,
            Agent.RISKS,
            RISK | {"remediation_suggestion": "Cap it at $1,000,000."},
            Rejection.NUMBER_NOT_IN_SOURCE,
        ),
        (RESELL, Agent.DEFINITIONS, GAP | {"term": "Goods"}, Rejection.OFF_SCHEMA),
        (RESELL, Agent.DEFINITIONS, GAP | {"term": "Region"}, Rejection.QUOTE_NOT_IN_SOURCE),
        (CAP, Agent.COMPARISON, DEVIATION | {"provision": "audit"}, Rejection.OFF_SCHEMA),
    ],
)
def test_a_reply_that_the_contract_belies_is_rejected(words, agent, entry, reason):
    heard = hear([analysis_of(words, agent)], in_turn([entry]), seats=3)

    assert heard.outcomes == [reason] * 3
