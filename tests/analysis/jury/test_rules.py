import pytest

from veridict.analysis.jury.passages import Passage
from veridict.analysis.jury.rules import Strength, apply_rules, rules
from veridict.analysis.provisions import provisions
from veridict.documents.model import Span


def strength(provision, text, lead_in=""):
    scores = apply_rules([Passage(Span(0, len(text)), text, lead_in=lead_in)])
    return scores[0, list(provisions()).index(provision)]


def test_every_provision_has_a_rule():
    assert {rule.column for rule in rules()} == set(range(len(provisions())))


@pytest.mark.parametrize(
    ("provision", "text"),
    [
        ("anti_assignment", "Tenant may not assign this Lease without Landlord’s consent."),
        ("change_of_control", "On a Change in Control of Vendor, Buyer may terminate."),
        ("exclusivity", "Maker appoints Dealer as its sole and exclusive distributor."),
        ("cap_on_liability", "OUR TOTAL LIABILITY WILL NOT EXCEED THE FEES PAID."),
        ("termination_for_convenience", "Client may cancel at any time for any reason."),
        ("confidentiality", "Recipient shall keep the plans strictly confidential."),
        ("data_protection", "Host shall process Personal Data only on instructions."),
    ],
)
def test_plain_wording_states_the_provision(provision, text):
    assert strength(provision, text) == Strength.STATES


@pytest.mark.parametrize(
    ("provision", "text"),
    [
        ("anti_assignment", "These terms bind each party's successors and assigns."),
        ("change_of_control", "Each request follows the change control procedure."),
        ("exclusivity", "The courts of Leeds have exclusive jurisdiction."),
        ("cap_on_liability", "Carrier shall maintain liability insurance of $1m per occurrence."),
        ("third_party_beneficiary", "There are no third-party beneficiaries."),
        ("non_compete", "Nothing here prevents Agency from working for a competitor."),
    ],
)
def test_a_look_alike_denies_it(provision, text):
    assert strength(provision, text) == Strength.DENIES


def test_a_bar_in_the_lead_in_reaches_the_list_item():
    item = "sell any goods that compete with the Products."
    assert strength("non_compete", item) == 0
    assert strength("non_compete", item, "Dealer shall not:") == Strength.STATES
