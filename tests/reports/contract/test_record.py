import json
from datetime import UTC, datetime

import pytest

from tests.support.dossiers import ASSIGN, CAP, EXIT, PAY, Study, vote
from veridict.analysis.agents.comparison import Prevalence, load_library
from veridict.analysis.agents.precision import measured_precision
from veridict.analysis.agents.records import (
    Agent,
    Cap,
    CapType,
    Obligation,
    Point,
    PointType,
    RiskType,
    Severity,
    VotedOut,
)
from veridict.analysis.findings import Doubt
from veridict.documents.model import Flag, FlagKind
from veridict.llm.asking import Rejection, Subject
from veridict.llm.ledger import Call, Progress
from veridict.reports.contract.formats import as_json
from veridict.reports.contract.record.report import ContractReport

ANALYSIS = "clauses.clause_analysis"
ANSWER = f"{ANALYSIS}.voting_analysis.winning_answer"
NAMES = {
    "": "report_id contract_id generated_timestamp",
    "contract_metadata": "file_name contract_type parties execution_date jurisdiction",
    "analysis_results": "total_clauses_analyzed clauses_flagged_critical clauses_flagged_high "
    "overall_risk_rating",
    "analysis_results.key_findings": "rank clause_id clause_type finding risk_level "
    "recommendation affected_party financial_impact_usd",
    "analysis_results.voting_statistics": "avg_votes_per_clause avg_convergence_rounds "
    "overall_confidence clauses_requiring_red_flag_retry clauses_flagged_suspicious",
    "cost_summary": "decomposition_cost_usd voting_cost_usd total_cost_usd cost_per_clause",
    "processing_time": "decomposition_time_seconds voting_time_seconds total_time_seconds "
    "human_equivalent_hours",
    "risk_dashboard": "contract_id overall_risk_score risk_trend compared_to_baseline",
    "risk_dashboard.risk_categories.financial_risk.issues": "clause issue impact_usd priority",
    "risk_dashboard.required_actions": "priority action estimated_hours involves_parties",
    ANALYSIS: "clause_id sequence_number clause_type clause_title clause_text red_flag_status "
    "analyst_confidence generated_timestamp",
    f"{ANALYSIS}.source_location": "page_start page_end char_offset_start char_offset_end",
    f"{ANALYSIS}.decomposition_metadata": "extraction_confidence classification_confidence "
    "alternative_classifications",
    f"{ANALYSIS}.voting_analysis.vote_distribution": "winner_votes total_votes "
    "convergence_achieved rounds_needed voting_confidence",
    f"{ANALYSIS}.risk_assessment.risk_factors": "factor description severity recommendation",
    f"{ANALYSIS}.deviations_from_standard": "deviation prevalence_in_spas market_norm "
    "recommendation",
    f"{ANALYSIS}.definitions_check": "all_terms_defined undefined_terms "
    "critical_definitions_present",
    f"{ANALYSIS}.compliance_check": "jurisdiction_specific_issues",
    ANSWER: "clause_id summary risk_level clarification_required clarification_note "
    "execution_timestamp model_used no_cap_found overall_risk_rating all_terms_defined",
    f"{ANSWER}.findings": "finding_type finding_text importance confidence supporting_quote",
    f"{ANSWER}.obligations": "obligor obligation_description trigger_condition deadline "
    "consequences_of_breach confidence",
    f"{ANSWER}.caps": "cap_type cap_amount cap_amount_numeric applies_to exceptions confidence",
    f"{ANSWER}.risks_identified": "risk_type risk_description severity remediation_suggestion "
    "confidence supporting_quote",
    f"{ANSWER}.undefined_terms": "term context_usage severity likelihood_defined_elsewhere "
    "search_suggestions",
    f"{ANSWER}.deviations_from_standard": "deviation_type standard_language actual_language "
    "impact market_prevalence severity",
}


def every_agent():
    study = Study().risk(CAP).departure(CAP).gap(PAY, "Invoice")
    point = {"finding_type": PointType.TRIGGER, "importance": Severity.HIGH}
    study.adds("points", Point, EXIT, finding_text="Supplier may leave.", **point)
    study.adds("obligations", Obligation, PAY, obligor="Customer", obligation_description="Pay.")
    study.adds("caps", Cap, CAP, cap_type=CapType.LIABILITY_CAP, applies_to="All liability")
    study.draft.finds("anti_assignment", ASSIGN)
    return study


def objects(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from objects(inner)


def call(key="0", **fields):
    usual = {"id": "1", "key": None, "contract": "risks", "version": 1, "wording": 0}
    usual |= {"vote_index": 0, "model": "a:one", "host": "127.0.0.1", "temperature": 0}
    usual |= {"characters": 9, "started_at": datetime(2026, 1, 5, tzinfo=UTC), "seconds": 1.5}
    usual |= {"outcome": Progress.ACCEPTED, "cost": 0.01}
    return Call(subject=Subject("d", "risks", key), **usual | fields)


@pytest.fixture(scope="module")
def published():
    return json.loads(as_json(every_agent().report()))


@pytest.mark.parametrize("path", NAMES)
def test_the_json_keeps_the_promised_names_and_nesting(published, path):
    found = [published]
    for step in filter(None, path.split(".")):
        values = [parent[step] or [] for parent in found]
        found = [one for v in values for one in (v if isinstance(v, list) else [v])]
    assert found
    assert all(set(NAMES[path].split()) <= set(one) for one in found)


def test_every_quote_is_the_text_at_its_offsets_with_its_page_and_section(published):
    text = every_agent().draft.document.text
    quotes = [one for one in objects(published) if "supporting_quote" in one]
    assert all(one["supporting_quote"] == text[one["start"] : one["end"]] for one in quotes)
    assert {(one["supporting_quote"], one["page"], one["section"]) for one in quotes} == {
        (PAY, 1, "2"),
        (CAP, 2, "3"),
        (EXIT, 2, "4"),
        (ASSIGN, 3, "5"),
    }


def test_the_record_is_read_back_as_it_was_written_and_is_the_same_each_time():
    report = every_agent().report()
    assert ContractReport.model_validate_json(as_json(report)) == report
    assert as_json(every_agent().report()) == as_json(report)


def test_what_has_no_basis_is_null(published):
    unfounded = {"risk_trend", "estimated_hours", "human_equivalent_hours", "market_prevalence"}
    unfounded |= {"prevalence_in_spas", "jurisdiction_specific_issues", "voting_time_seconds"}
    assert {one[name] for one in objects(published) for name in unfounded & set(one)} == {None}


def test_prevalence_is_the_librarys_count_and_a_models_own_departure_has_none():
    prevalence, feature = Prevalence(load_library()), "cap_on_liability.one_sided"
    study = Study().departure(CAP, feature=feature).departure(EXIT, feature="")
    counted, uncounted = study.results(prevalence=prevalence).key_findings
    assert "CUAD" in counted.market_prevalence
    assert counted.market_prevalence == prevalence.sentence(feature)
    assert uncounted.market_prevalence is None


def test_hours_come_from_a_stated_rate():
    times = Study().report().at_rate(2).processing_time
    assert (times.human_equivalent_hours, times.pages_per_hour) == (1.5, 2)
    assert Study(format="docx").report().at_rate(2).processing_time.human_equivalent_hours is None


@pytest.mark.parametrize(
    ("words", "fields", "amount"),
    [
        ("The fee is US$1.5 million.", {}, 1_500_000),
        ("The fee is five hundred US dollars (US$500).", {}, 500),
        ("The fee is £40,000.", {}, None),
        ("The fee is $40,000, and rent is in Canadian dollars.", {}, None),
        ("The fee is US$40,000, or US$90,000 if late.", {}, None),
        ("The fee is US$40,000.", {"risk_type": RiskType.UNLIMITED_EXPOSURE}, None),
    ],
)
def test_an_amount_is_given_only_where_the_words_state_one_sum_in_us_dollars(words, fields, amount):
    (finding,) = Study(words).risk(words, **fields).results().key_findings
    assert finding.financial_impact_usd == amount


def test_an_agent_that_found_nothing_is_told_from_one_that_did_not_run():
    study = Study().sets(CAP, caps=(), risks=(), gaps=())
    ran, idle = (study.clause(words).voting_analysis.winning_answer for words in (CAP, EXIT))
    assert (ran.no_cap_found, ran.overall_risk_rating, ran.all_terms_defined) == (
        True,
        "clean",
        True,
    )
    assert (idle.agents, idle.caps, idle.no_cap_found) == ((), None, None)


def test_a_clause_is_not_clean_when_too_few_replied_or_the_scan_is_weak():
    unheard = Study().sets(CAP, risks=(), completeness=(vote("risks", False, ("a:one", "heard")),))
    weak = Study(flags=(Flag(FlagKind.WEAK_SCAN, "Poor.", (2,)),)).sets(CAP, risks=())
    answers = [study.clause(CAP).voting_analysis.winning_answer for study in (unheard, weak)]
    assert [answer.overall_risk_rating for answer in answers] == [None, None]
    assert (answers[0].model_used, answers[0].clarification_required) == ("built-in, a:one", True)


def test_a_clauses_tally_has_the_jurys_votes_and_the_models_with_their_rivals():
    present = vote("present", True, ("built-in", "yes"), ("a:one", "yes"), ("a:two", "yes"))
    severity = vote("severity", False, ("built-in", "high"), ("a:one", "low"), ("a:two", "high"))
    study = Study().risk(CAP, votes=(present, severity))
    study.draft.finds("cap_on_liability", CAP)
    voting = study.clause(CAP).voting_analysis
    votes, (risk,) = voting.vote_distribution, voting.winning_answer.risks_identified
    assert (votes.winner_votes, votes.total_votes, votes.convergence_achieved) == (6, 7, False)
    assert [(c.question, c.status) for c in votes.provisions] == [("cap_on_liability", "settled")]
    assert [(one.value, one.votes) for one in risk.votes[1].answers] == [("high", 2), ("low", 1)]
    assert (risk.status, risk.confidence) == ("undecided", None)


def test_measured_precision_is_the_confidence_of_the_built_in_agents_alone():
    theirs = (vote("present", True, ("a:one", "yes"), ("a:two", "yes"), ("a:one", "yes")),)
    ours, models = Study().risk(CAP).risk(EXIT, rule="", votes=theirs).results().key_findings
    assert (ours.status, ours.confidence) == ("built_in", measured_precision(Agent.RISKS))
    assert (models.status, models.confidence) == ("agreed_error_not_measured", None)


def test_a_cell_that_unmeasured_models_settled_has_no_confidence():
    study = Study()
    study.draft.finds("cap_on_liability", CAP, unmeasured=(Doubt.UNMEASURED_MODELS,))
    study.draft.finds("anti_assignment", ASSIGN)
    agreed, measured = (study.clause(w).voting_analysis.vote_distribution for w in (CAP, ASSIGN))
    assert (agreed.voting_confidence, measured.voting_confidence) == (None, 0.995)
    assert agreed.provisions[0].status == "agreed_error_not_measured"


def test_an_item_that_was_voted_out_is_listed_and_not_counted():
    against = (vote("present", True, ("built-in", "yes"), *[("a:one", "no")] * 4),)
    fields = {"agent": Agent.RISKS, "description": "One-sided.", "votes": against}
    study = Study().adds("voted_out", VotedOut, CAP, **fields)
    assert study.clause(CAP).voting_analysis.voted_out[0].supporting_quote == CAP
    assert study.results().key_findings == ()


def test_cost_and_time_come_from_the_ledger_and_an_unknown_price_is_not_zero():
    calls = [call(), call("2", outcome=Rejection.NOT_JSON)]
    report = Study().report(calls=calls)
    assert report.cost_summary.total_cost_usd == 0.02
    assert report.cost_summary.cost_per_clause == round(0.02 / len(report.clauses), 6)
    assert report.processing_time.voting_time_seconds == 3
    assert report.analysis_results.voting_statistics.clauses_requiring_red_flag_retry == 1
    assert report.clauses[2].clause_analysis.red_flag_status == "REDRAWN"
    assert Study().report(calls=[call(cost=None)]).cost_summary.total_cost_usd is None


def test_a_clause_lists_the_defined_terms_that_it_uses():
    study = Study('"Late Fees" means interest.', "Late Fees accrue daily on Feedstock.")
    checks = [study.clause(words).definitions_check for words in (PAY, "Late Fees accrue")]
    assert [check.critical_definitions_present for check in checks] == [("Fees",), ("Late Fees",)]
