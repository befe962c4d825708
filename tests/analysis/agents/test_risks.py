from dataclasses import replace

import pytest

from tests.support.terms import agreement
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.risks import read_risks
from veridict.analysis.agents.risks.catalogue import catalogue
from veridict.analysis.findings import Doubt, Finding, State
from veridict.analysis.terms import read_terms
from veridict.documents.flags import UNREAD_PICTURES
from veridict.voting.tally import Tally

S, C, BOTH, NOBODY = ("Supplier",), ("Customer",), ("Supplier", "Customer"), ()
RULES = {rule.key: rule for rule in catalogue()}
INDEMNITY = "Supplier shall indemnify Customer against all claims."

# For each rule: wording that raises it, whom that exposes, and near wording that does not.
CASES = {
    "one_sided_cap": (
        "Supplier's total liability shall not exceed $50,000.",
        C,
        "Supplier's total liability shall not exceed $50,000. "
        "Customer's liability is limited to $9,000.",
    ),
    "one_sided_loss_waiver": (
        "Supplier is not liable for consequential loss.",
        C,
        "Neither party is liable for consequential loss.",
    ),
    "nominal_cap": (
        "Supplier's liability shall not exceed $100.",
        C,
        "Supplier's liability shall not exceed the greater of $100 and the Fees paid.",
    ),
    "indemnity_outside_cap": (
        "Except for its indemnities, Supplier's liability shall not exceed $50,000.",
        S,
        "Except for fraud, Supplier's liability shall not exceed $50,000.",
    ),
    "unlimited_liability": (
        "Supplier's liability for a recall is unlimited.",
        S,
        "Supplier's liability is not affected by Customer's unlimited use of the portal.",
    ),
    "own_negligence_indemnity": (
        "Supplier shall indemnify Customer for injury, even if caused by Customer's negligence.",
        S,
        "Supplier shall indemnify Customer for any injury, whether or not foreseeable, "
        "except for Customer's negligence.",
    ),
    "one_sided_indemnity": (
        INDEMNITY,
        S,
        f"{INDEMNITY} Customer shall hold Supplier harmless from fines.",
    ),
    "no_cap_beside_indemnity": (
        INDEMNITY,
        S,
        f"{INDEMNITY} Its liability shall not exceed $50,000.",
    ),
    "no_loss_waiver": (
        "Supplier's liability shall not exceed $50,000.",
        S,
        "Supplier's liability shall not exceed $50,000. Consequential loss is excluded.",
    ),
    "short_time_to_sue": (
        "No action may be brought more than one year after the claim arose.",
        NOBODY,
        "Interest on a claim accrues from the day on which an action is brought.",
    ),
    "one_sided_termination": (
        "Customer may terminate this Agreement for convenience on ten days' notice.",
        S,
        "Either party may terminate this Agreement for convenience on ten days' notice.",
    ),
    "termination_on_change_of_control": (
        "Customer may terminate this Agreement on a change of control of Supplier.",
        S,
        "Customer may not terminate this Agreement on a change of control of Supplier.",
    ),
    "no_cure_period": (
        "Customer may terminate this Agreement at once if Supplier is in breach.",
        S,
        "Customer may terminate this Agreement if Supplier is in breach and has not cured it.",
    ),
    "evergreen_without_exit": (
        "This Agreement renews automatically for successive one-year terms.",
        NOBODY,
        "This Agreement renews automatically for successive one-year terms unless a party objects.",
    ),
    "payment_on_termination": (
        "On early termination Customer shall pay all fees for the remainder of the Term.",
        C,
        "On early termination Customer shall not pay a termination fee.",
    ),
    "fees_accelerated": (
        "On early termination, the Fees for the rest of the term become due.",
        NOBODY,
        "On early termination, no Fees for the rest of the term become due.",
    ),
    "cross_default": (
        "A default under any other agreement between the parties constitutes a default here.",
        NOBODY,
        "Supplier warrants that signing will not be a breach of any other agreement with a lender.",
    ),
    "one_sided_assignment": (
        "Customer shall not assign this Agreement without Supplier's consent.",
        C,
        "Neither party shall assign this Agreement without the other party's consent.",
    ),
    "assignment_at_sole_discretion": (
        "Customer shall not assign this Agreement without consent, "
        "which Supplier may withhold in its sole discretion.",
        C,
        "Customer shall not assign this Agreement without consent, not unreasonably withheld.",
    ),
    "unilateral_amendment": (
        "Supplier may amend this Agreement at any time by posting new terms.",
        C,
        "The parties may amend this Agreement at any time by a signed writing.",
    ),
    "unilateral_price_change": (
        "Supplier may increase its prices on notice.",
        C,
        "Supplier may increase its prices on notice. No increase shall exceed 3% a year.",
    ),
    "suspension_at_will": (
        "Supplier may suspend the Services in its sole discretion.",
        C,
        "Supplier may suspend the Services at any time if Customer fails to pay.",
    ),
    "one_sided_legal_costs": (
        "Customer shall pay Supplier's legal fees of enforcing this Agreement.",
        C,
        "Customer shall pay Supplier's legal fees of enforcing this Agreement "
        "if Supplier is the prevailing party.",
    ),
    "power_of_attorney": (
        "Customer irrevocably appoints Supplier its attorney-in-fact to sign filings.",
        C,
        "Customer appoints Supplier its attorney-in-fact until it gives notice.",
    ),
    "terms_on_a_website": (
        "Customer is bound by the terms at https://example.com/terms.",
        NOBODY,
        "Support is available at https://example.com/help.",
    ),
    "non_compete_binds_affiliates": (
        "Supplier shall not, and shall cause its Affiliates not to, sell a competing product.",
        S,
        "Supplier shall not sell a product that competes with those of Customer's Affiliates.",
    ),
    "exclusivity_binds_affiliates": (
        "Supplier and its Affiliates shall not sell the Products to any other person.",
        S,
        "Supplier shall not sell the Products to any other person than Customer's Affiliates.",
    ),
    "non_compete_without_end": (
        "Supplier shall not compete with Customer during the Term or at any time thereafter.",
        S,
        "Supplier shall not compete with Customer during the Term and thereafter for two years.",
    ),
    "most_favoured_terms": (
        "Supplier shall give Customer any lower price that it gives to any other customer.",
        S,
        "In a shortage Supplier shall treat Customer no less favourably than any other customer.",
    ),
    "take_or_pay": (
        "If it orders less than the minimum volume, Customer shall pay for the shortfall.",
        C,
        "Customer shall pay for each order, for which there is no minimum volume.",
    ),
    "perpetual_licence": (
        "Supplier grants Customer a perpetual licence to the Designs.",
        S,
        "Customer grants Supplier a perpetual licence to its feedback.",
    ),
    "confidentiality_without_exceptions": (
        "Supplier shall not disclose Customer's confidential information.",
        NOBODY,
        "Supplier shall not disclose Customer's confidential information unless required by law.",
    ),
    "agreement_to_agree": (
        "The royalty shall be agreed after launch.",
        NOBODY,
        "The royalty shall be agreed after launch. Where they cannot agree, it is 4%.",
    ),
    "words_against_digits": (
        "Invoices are due in forty (14) days.",
        NOBODY,
        "Invoices of two hundred and five dollars ($205.00) are due in forty-five (45) days.",
    ),
    "blank_left_in": (
        "Customer shall pay $______ a month.",
        NOBODY,
        "Customer shall pay $[***] a month.",
    ),
}


def case_of(text, found=None, title=None, contract_type="Supply", flags=(), doubts=()):
    """The clause in an agreement, where the jury found one provision and ruled out the rest."""
    contract = agreement(f"2. {text}")
    facts = replace(contract.facts, contract_type=contract_type, title=title)
    contract = replace(contract, facts=facts, document=replace(contract.document, flags=flags))
    absent = {key for rule in catalogue() for key in rule.unless_found}
    findings = [Finding(key, State.NOT_FOUND, 0.01, (), Tally(), doubts=doubts) for key in absent]
    if found:
        evidence = (contract.outline.clauses[-1].span,)
        terms = read_terms(found, contract, evidence)
        findings.append(Finding(found, State.FOUND, 0.99, evidence, Tally(), terms))
    return Case(contract, findings)


def risks_of(case, rule=None):
    found = [risk for clause in case.outline.clauses for risk in read_risks(case, clause) or ()]
    return [risk for risk in found if rule in (None, risk.rule)]


def test_every_rule_of_the_catalogue_has_a_case():
    assert CASES.keys() == RULES.keys()


@pytest.mark.parametrize("rule", CASES)
def test_a_rule_quotes_its_wording_and_says_who_is_exposed(rule):
    text, exposed, _ = CASES[rule]
    case = case_of(text, RULES[rule].provision)
    (risk,) = risks_of(case, rule)
    assert (case.cut(risk.span), risk.exposes) == (text, exposed)
    assert not set(risk.favours) & set(exposed)


@pytest.mark.parametrize("rule", CASES)
def test_a_rule_is_quiet_on_wording_that_is_near_but_harmless(rule):
    assert risks_of(case_of(CASES[rule][2], RULES[rule].provision), rule) == []


def test_boilerplate_raises_nothing():
    text = (
        "This Agreement may be amended only in a writing signed by both parties. If a term is "
        "void, the parties shall negotiate a valid one. No waiver of a breach waives any other."
    )
    assert risks_of(case_of(text)) == []


@pytest.mark.parametrize(
    "circumstance",
    [
        {"title": "Amendment No. 2 to Supply Agreement"},
        {"flags": (UNREAD_PICTURES,)},
        {"doubts": (Doubt.UNFAMILIAR,)},
        {"contract_type": "Credit"},
    ],
)
def test_a_protection_is_not_called_missing_where_the_contract_cannot_show_it(circumstance):
    assert risks_of(case_of(INDEMNITY, **circumstance), "no_cap_beside_indemnity") == []


def test_a_missing_protection_is_raised_once_under_the_heading_that_needs_it():
    case = case_of(f"Freight. {INDEMNITY}\n\n3. Indemnity. {INDEMNITY}")
    (risk,) = risks_of(case, "no_cap_beside_indemnity")
    assert case.outline.clause_at(risk.span.start).title == "Indemnity"


def test_a_description_names_the_parties_by_role():
    (risk,) = risks_of(case_of(INDEMNITY), "one_sided_indemnity")
    assert risk.risk_description == "Supplier gives an indemnity. None was found from Customer."
    assert risk.favours == C


@pytest.mark.parametrize(
    ("rule", "text", "exposed"),
    [
        ("one_sided_termination", "Supplier may end this Agreement for convenience.", C),
        ("one_sided_termination", "Supplier may terminate this agreement on giving notice.", C),
        ("one_sided_indemnity", "Customer shall keep Supplier indemnified against all loss.", C),
        ("unlimited_liability", "Customer's liability under clause 1 shall not be limited.", C),
        ("unilateral_amendment", "Supplier may vary these Conditions from time to time.", C),
        ("perpetual_licence", "Customer grants Supplier a perpetual right to use its data.", C),
        (
            "short_time_to_sue",
            "A claim must be brought within six months after the event giving rise to it.",
            NOBODY,
        ),
    ],
)
def test_a_rule_knows_plain_and_english_wording(rule, text, exposed):
    assert [risk.exposes for risk in risks_of(case_of(text), rule)] == [exposed]


def test_a_denial_of_an_indemnity_is_no_indemnity():
    text = "Supplier makes no promise, and has no obligation to indemnify Customer against claims."
    assert risks_of(case_of(text)) == []
