import random

import pytest

from tests.support.dossiers import ASSIGN, CAP, EXIT, PAY, Study, vote
from veridict.analysis.agents.comparison import load_library
from veridict.analysis.agents.records import RiskArea, Severity
from veridict.analysis.agents.risks.catalogue import catalogue
from veridict.analysis.provisions import provisions
from veridict.documents.model import Flag, FlagKind
from veridict.reports.contract.scoring import rule, score

UNREAD = (Flag(FlagKind.UNREAD_PAGES, "One page gave no text.", (2,)),)


@pytest.mark.parametrize(
    ("severities", "expected"),
    [
        ("", 0),
        ("low", 2),
        ("high", 6),
        ("medium high high", 7.3),
        ("critical low", 8.3),
        ("medium " * 40, 5),
        ("critical " * 40, 10),
    ],
)
def test_the_three_gravest_issues_make_the_score(severities, expected):
    assert score(map(Severity, severities.split()), in_doubt=False) == expected


def test_an_issue_never_lowers_a_score_and_no_number_of_them_outweighs_a_graver_one():
    rng = random.Random(4)
    for _ in range(200):
        *some, extra = rng.choices(list(Severity), k=rng.randint(2, 9))
        assert score([*some, extra], False) >= score(some, False)
        if all(extra.rank < severity.rank for severity in some):
            assert score([extra], False) > score(some, False)


def test_the_rule_names_only_what_exists():
    entries = load_library().entries
    known = {risk.key for risk in catalogue()}
    known |= {f"{key}.{name}" for key, entry in entries.items() for name in entry.positions}
    assert {key for keys in rule().same_matter for key in keys} <= known
    assert set(rule().categories) == {provision.group for provision in provisions().values()}


def test_a_matter_that_two_agents_raise_counts_once():
    report = Study().risk(CAP, "medium", favours=("Supplier",)).departure(CAP, "high").report()
    (finding,) = report.analysis_results.key_findings
    assert set(finding.agents) == {"risks", "comparison"}
    assert (finding.risk_level, finding.favours) == ("HIGH", ("Supplier",))
    assert finding.recommendation == "Make it mutual."
    assert report.risk_dashboard.overall_risk_score == 6


def test_two_matters_on_the_same_words_stay_two():
    study = Study().risk(CAP).departure(CAP, "medium", "cap_on_liability.lesser_of")
    assert [finding.risk_level for finding in study.results().key_findings] == ["HIGH", "MEDIUM"]


def test_what_only_models_found_joins_the_other_agents_finding_on_the_same_words():
    study = Study().risk(CAP, rule="").departure(CAP, "medium").departure(EXIT, "low", "")
    assert [len(finding.agents) for finding in study.results().key_findings] == [2, 1]


def test_a_repeated_finding_stands_once_with_every_place():
    study = Study().gap(PAY, "Invoice").gap(EXIT, "Agreement")
    report = study.risk(EXIT, "low").risk(ASSIGN, "high").report()
    risk, terms = report.analysis_results.key_findings
    assert [(place.section, place.page) for place in risk.evidence] == [("5", 3), ("4", 2)]
    assert terms.finding == "“Invoice” and “Agreement” are used but not defined."
    assert report.risk_dashboard.overall_risk_score == 6.5


def test_a_matter_that_cuts_both_ways_favours_neither_and_keeps_both_accounts():
    study = Study().risk(EXIT, favours=("Supplier",), risk_description="Supplier may leave.")
    study.risk(ASSIGN, favours=("Customer",), risk_description="Customer may leave.")
    (finding,) = study.results().key_findings
    assert (finding.favours, finding.related_findings) == ((), ("Customer may leave.",))


def test_each_category_is_scored_on_its_own_issues():
    study = Study().risk(EXIT, "critical", "exit", area=RiskArea.OPERATIONAL).departure(CAP, "low")
    board = study.report().risk_dashboard
    assert [category.score for _, category in board.risk_categories] == [2, 0, 8]
    assert [(action.priority, action.rank) for action in board.required_actions] == [
        ("CRITICAL", 1)
    ]


def doubting(study):
    study.draft.doubts("exclusivity", EXIT, probability=0.2)
    return study


@pytest.mark.parametrize(
    ("study", "rating", "figure"),
    [
        (Study(), "NONE_FOUND", 0),
        (doubting(Study()), "UNDETERMINED", None),
        (Study(flags=UNREAD), "UNDETERMINED", None),
        (Study(flags=UNREAD).risk(CAP, "low"), "UNDETERMINED", None),
        (Study(flags=UNREAD).risk(CAP, "high"), "HIGH", 6),
        (Study().sets(CAP, risks=(), completeness=(vote("risks", False),)), "UNDETERMINED", None),
    ],
)
def test_a_contract_is_never_cleared_on_doubt(study, rating, figure):
    report = study.report()
    assert report.analysis_results.overall_risk_rating == rating
    assert report.risk_dashboard.overall_risk_score == figure


def test_an_outage_does_not_lower_a_score():
    unheard = (vote("present", False, ("built-in", "yes")),)
    results = Study().risk(CAP, votes=unheard).results()
    assert (results.overall_risk_rating, results.key_findings[0].status) == ("HIGH", "undecided")


def test_a_models_undecided_proposal_is_shown_but_not_scored():
    split = (vote("present", False, ("a:one", "yes"), ("a:two", "no")),)
    results = Study().risk(CAP, "critical", "", votes=split).risk(EXIT, "medium").results()
    assert results.overall_risk_rating == "MEDIUM"
    assert [finding.scored for finding in results.key_findings] == [True, False]
    assert results.open_questions[0].evidence[0].supporting_quote == CAP
