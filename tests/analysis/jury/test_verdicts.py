"""The shipped jury, from text to settled cell."""

import json
import math
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.terms import agreement, contract_of
from veridict.analysis.analyse import analyse
from veridict.analysis.findings import Doubt, State
from veridict.analysis.jury.settling import DEFAULT_MAX_ERROR, ERROR_CHOICES, lead_needed
from veridict.analysis.provisions import provisions
from veridict.documents.model import Flag, FlagKind

ASSIGNMENT = (
    "Assignment. Neither party may assign this Agreement or any of its rights hereunder without "
    "the prior written consent of the other party."
)


def findings(contract):
    return {finding.provision: finding for finding in analyse(contract).findings}


def flagged(contract, kind):
    return replace(contract, document=replace(contract.document, flags=(Flag(kind, "Flagged."),)))


def settled(finding, max_error=DEFAULT_MAX_ERROR):
    k = lead_needed(finding, max_error)
    return k is not None and finding.tally.lead >= k


@pytest.fixture(scope="module")
def contract():
    return agreement(ASSIGNMENT)


def test_a_plain_clause_is_found_quoted_and_settled(contract):
    finding = findings(contract)["anti_assignment"]
    assert (finding.state, settled(finding)) == (State.FOUND, True)
    assert contract.document.cut(finding.evidence[0]) == ASSIGNMENT.removeprefix("Assignment. ")
    assert finding.terms.values["consent_required"] is True


def test_every_provision_gets_a_probability_that_follows_from_its_tally(contract):
    found = findings(contract)
    assert list(found) == list(provisions())
    for finding in found.values():
        odds = sum(b.weight if b.value == "found" else -b.weight for b in finding.tally.ballots)
        assert finding.probability == pytest.approx(1 / (1 + math.exp(-odds)), abs=1e-4)
        assert finding.evidence


def test_the_cheap_jurors_vote_first(contract):
    ballots = findings(contract)["anti_assignment"].tally.ballots
    assert [ballot.juror for ballot in ballots] == ["rules", "linear", "encoder", "context"]


@pytest.mark.parametrize(
    "kind", [FlagKind.UNREAD_PAGES, FlagKind.HIDDEN_TEXT, FlagKind.OTHER_LANGUAGE]
)
def test_nothing_is_settled_as_absent_while_some_text_is_unread(contract, kind):
    absent = [f for f in findings(flagged(contract, kind)).values() if f.state is State.NOT_FOUND]
    assert absent
    assert not any(settled(finding, 0.1) for finding in absent)


def test_a_weak_scan_needs_a_wider_lead(contract):
    clear = findings(contract)["insurance"]
    weak = findings(flagged(contract, FlagKind.WEAK_SCAN))["insurance"]
    assert Doubt.WEAK_SCAN in weak.doubts
    assert lead_needed(weak, 0.01) > lead_needed(clear, 0.01)


def test_a_lease_does_not_borrow_the_error_measured_on_commercial_contracts(contract):
    lease = replace(contract, facts=replace(contract.facts, contract_type="Lease"))
    assert all(Doubt.UNFAMILIAR in finding.doubts for finding in findings(lease).values())


def test_nor_does_wording_unlike_any_training_contract():
    odd = contract_of("1. Skipper shall careen yon ketch, caulk her garboards and reeve halyards.")
    assert Doubt.UNFAMILIAR in findings(odd)["insurance"].doubts


def test_nor_does_a_provision_that_lawyers_seldom_labelled(contract):
    found = findings(contract)
    assert Doubt.FEW_LABELS in found["data_protection"].doubts
    assert Doubt.FEW_LABELS not in found["insurance"].doubts


def test_absence_needs_more_lead_where_the_provision_moves_deals(contract):
    found = findings(contract)
    assert lead_needed(found["non_compete"], 0.01) > lead_needed(found["insurance"], 0.01)


def test_a_smaller_accepted_error_needs_more_lead_and_none_settles_nothing(contract):
    finding = findings(contract)["insurance"]
    ks = [lead_needed(finding, error) for error in ERROR_CHOICES]
    assert ks == sorted(set(ks), reverse=True)
    assert lead_needed(finding, 0) is None


def test_a_document_with_no_sentences_settles_nothing():
    assert not any(map(settled, findings(contract_of("12 34")).values()))


def test_the_hard_cases_are_mostly_right_and_never_silently_wrong():
    lines = (Path(__file__).parent.parent / "terms/cases/hard.jsonl").read_text("utf-8")
    wrong = []
    for case in map(json.loads, lines.splitlines()):
        finding = findings(agreement(case["text"], case["parties"]))[case["provision"]]
        if (finding.state is State.FOUND) != case["found"]:
            wrong.append(finding)
    assert len(wrong) <= 3
    assert not any(map(settled, wrong))
