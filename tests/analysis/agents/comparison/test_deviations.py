# ruff: noqa: E501
from dataclasses import replace

import pytest

from tests.support.comparison import case_of, compared, deviations
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import (
    entries_for,
    fallback_wording,
    load_library,
    standard_wording,
)
from veridict.analysis.agents.comparison.roles import fill

LIBRARY = load_library()
ONE_WAY = "Supplier may not assign this Agreement without the written consent of Customer."
SECRET = "Each party shall keep the other party's confidential information secret."
DEPARTURES = {
    "anti_assignment": {
        "one_sided": ONE_WAY,
        "no_successor_exception": ONE_WAY,
        "sole_discretion": ONE_WAY[:-1] + ", which Customer may withhold in its sole discretion.",
        "outright_ban": "Neither party may assign this Agreement.",
        "operation_of_law": ONE_WAY[:-1] + ", whether by operation of law or otherwise.",
    },
    "change_of_control": {
        "consent": "Supplier shall not undergo a change of control without Customer's consent.",
        "termination": "Customer may terminate this Agreement on a change of control of Supplier.",
        "automatic_termination": "This Agreement terminates automatically on a change of control of Supplier.",
        "payment": "On a change of control of Supplier, Supplier shall pay Customer a fee of $90,000.",
        "low_threshold": "Customer may terminate this Agreement if any person acquires more than 20% of the voting stock of Supplier.",
    },
    "cap_on_liability": {
        "one_sided": "Supplier's total liability shall not exceed $40,000.",
        "no_misconduct_carve_out": "Supplier's total liability shall not exceed $40,000.",
        "no_ceiling": "Neither party is liable for indirect or consequential damages.",
        "short_look_back": "Each party's liability shall not exceed the fees paid in the three (3) months before the claim.",
        "lesser_of": "Each party's liability shall not exceed the lesser of $9,000 and the fees paid in the previous twelve months.",
    },
    "termination_for_convenience": {
        "one_sided": "Customer may terminate this Agreement for convenience on 60 days' notice.",
        "short_notice": "Either party may terminate this Agreement without cause on two weeks' notice.",
        "long_notice": "Either party may terminate this Agreement without cause on 12 months' notice.",
        "fee": "Customer may terminate this Agreement for convenience on 60 days' notice by paying a termination fee of $8,000.",
    },
    "renewal_term": {
        "long_renewal": "This Agreement renews automatically for successive three-year terms.",
        "early_notice": "This Agreement renews automatically each year unless either party gives notice at least six months before the term ends.",
        "one_sided": "This Agreement renews automatically for one year unless Supplier gives 30 days' notice of non-renewal.",
    },
    "exclusivity": {
        "affiliates": "Customer and its affiliates shall purchase castings exclusively from Supplier.",
    },
    "non_compete": {
        "affiliates": "Supplier shall not, and shall cause its affiliates not to, sell competing goods.",
        "long_tail": "For three years after termination, Supplier shall not compete with Customer.",
        "worldwide": "Supplier shall not compete with Customer anywhere in the world.",
    },
    "most_favored_nation": {
        "affiliates": "If Supplier or any of its affiliates offers a lower price to another buyer, Supplier shall give Customer that price.",
        "retroactive": "If Supplier gives another buyer a lower price, Supplier shall refund the difference to Customer.",
    },
    "governing_law": {"no_forum": "This Agreement is governed by the laws of Ohio."},
    "indemnity": {
        "one_sided": "Supplier shall indemnify Customer against all third-party claims.",
        "no_procedure": "Supplier shall indemnify Customer against all third-party claims.",
        "own_fault": "Supplier shall indemnify Customer for every injury, even if caused by Customer's negligence.",
        "tipping_basket": "Supplier shall indemnify Customer for losses only once they exceed $50,000, and then for all losses from the first dollar.",
    },
    "confidentiality": {
        "no_public_exception": SECRET,
        "no_compelled_disclosure": SECRET,
        "residuals": "A recipient may use whatever its staff retain in unaided memory.",
        "short_survival": "The duty of confidence ends six months after termination.",
    },
    "termination_for_cause": {
        "no_cure": "Customer may terminate this Agreement at once if Supplier breaches it.",
        "short_cure": "Either party may terminate for a breach that is not cured within five days.",
    },
    "warranty": {
        "as_is": "The software is provided “as is”.",
        "fitness": "Supplier warrants that the castings will be fit for Customer's purposes.",
        "error_free": "Supplier warrants that the service will be error-free.",
    },
    "payment_terms": {
        "slow_payment": "Customer shall pay within ninety (90) days of the invoice.",
        "unilateral_price_change": "Supplier may increase its prices at any time.",
        "paid_when_paid": "Customer has no obligation to pay Supplier until it has received payment from its own client.",
    },
    "data_protection": {
        "no_breach_notice": "Supplier shall process personal data only on behalf of Customer.",
        "slow_breach_notice": "Supplier shall notify Customer of a data breach within 30 days.",
    },
    "audit_rights": {"without_notice": "Customer may audit Supplier's books without notice."},
    "no_solicit_of_employees": {
        "no_advertising_exception": "Supplier shall not solicit any employee of Customer.",
    },
    "ip_ownership_assignment": {
        "promise_only": "Supplier agrees to assign to Customer every right in the designs.",
    },
}  # fmt: skip


@pytest.mark.parametrize(
    ("provision", "position"),
    [(key, name) for key, entry in LIBRARY.entries.items() for name in entry.positions],
)
def test_every_position_finds_its_departure_and_quotes_the_sentence(provision, position):
    text = DEPARTURES[provision][position]
    case = case_of(provision, text)
    assert case.cut(deviations(case)[position].span) == text


@pytest.mark.parametrize("provision", LIBRARY.entries)
def test_our_standard_wording_does_not_depart_from_itself(provision):
    wording = standard_wording(case_of("insurance", ONE_WAY), LIBRARY.entries[provision])
    results = {analysis.deviations for analysis in compared(case_of(provision, wording))}
    assert results == {None, ()}


@pytest.mark.parametrize(
    ("provision", "position", "elsewhere"),
    [
        ("governing_law", "no_forum", "Disputes go to arbitration in Dayton."),
        ("termination_for_cause", "no_cure", "A party first has 30 days to cure any breach."),
        ("cap_on_liability", "no_ceiling", "Damages shall never exceed $1,000,000."),
        ("confidentiality", "no_public_exception", "Nothing in the public domain is secret."),
        ("indemnity", "one_sided", "Goods travel by sea.\n\n4. Customer shall indemnify Supplier."),
    ],
)
def test_a_safeguard_that_stands_elsewhere_is_not_missing(provision, position, elsewhere):
    assert position not in deviations(
        case_of(provision, DEPARTURES[provision][position], elsewhere)
    )


def test_an_amendment_is_not_faulted_for_what_its_agreement_may_hold():
    case = case_of("governing_law", DEPARTURES["governing_law"]["no_forum"])
    facts = replace(case.contract.facts, title="Second Amendment")
    assert not deviations(Case(replace(case.contract, facts=facts), case.findings.values()))


def test_an_open_term_is_no_departure():
    text = "Either party may terminate this Agreement without cause on ten (90) days' notice."
    assert not deviations(case_of("termination_for_convenience", text))


def test_a_doubtful_finding_is_not_compared():
    case = case_of("anti_assignment", ONE_WAY, probability=0.6)
    assert {analysis.deviations for analysis in compared(case)} == {None}


def test_a_heading_is_never_the_departure():
    case = case_of("anti_assignment", f"No Assignment. {ONE_WAY}")
    assert case.cut(deviations(case)["one_sided"].span) == ONE_WAY


def test_entries_apply_exactly_where_clauses_are_compared():
    case = case_of("anti_assignment", ONE_WAY)
    applies = [bool(entries_for(case, clause, LIBRARY)) for clause in case.outline.clauses]
    assert applies == [analysis.deviations is not None for analysis in compared(case)]
    assert sum(applies) == 1


def test_a_departure_says_whom_it_favours_unless_it_works_both_ways():
    assert deviations(case_of("anti_assignment", ONE_WAY))["one_sided"].favours == ("Customer",)
    mutual = case_of("anti_assignment", "Neither party may assign this Agreement.")
    assert deviations(mutual)["outright_ban"].favours == ()


def test_fallback_wording_names_the_contracts_own_parties():
    case = case_of("non_compete", DEPARTURES["non_compete"]["long_tail"])
    wording = fallback_wording(case, LIBRARY.entries["non_compete"])
    assert "Supplier shall not sell" in wording
    assert wording.endswith("confidential information of Customer.")


def test_an_unknown_role_becomes_a_blank_and_an_article_is_capitalised():
    filled = fill("{customer} pays {supplier}.", {"customer": "the Client"})
    assert filled == "The Client pays [Supplier]."
