import pytest

from tests.support.terms import agreement, contract_of
from veridict.analysis.agents.caps import read_caps
from veridict.analysis.agents.case import Case

DEAL = {"Seller": "Orvanta Castings LLC", "Buyer": "Pellwick Foods Inc."}
BOTH = ("Supplier", "Customer")


def caps_of(body, **parties):
    case = Case(agreement(body, **parties), ())
    return [cap for clause in case.outline.clauses for cap in read_caps(case, clause) or ()]


@pytest.mark.parametrize(
    ("text", "amount", "figure", "protects"),
    [
        (
            "Supplier's total liability shall not exceed $250,000.",
            "$250,000",
            250_000,
            ("Supplier",),
        ),
        ("Each party's liability is capped at EUR 2 million.", "EUR 2 million", 2_000_000, BOTH),
        ("IN NO EVENT WILL SUPPLIER BE LIABLE FOR MORE THAN $900.", "$900", 900, ("Supplier",)),
        ("Customer's maximum liability is £40,000.", "£40,000", 40_000, ("Customer",)),
        ("Neither party's liability shall exceed [***].", "[***]", None, BOTH),
        (
            "Supplier's liability is limited to the Fees paid by Customer in the last six months.",
            "the Fees paid by Customer in the last six months",
            None,
            ("Supplier",),
        ),
        (
            "Supplier's liability shall not exceed the greater of $5,000 and the Fees paid.",
            "the greater of $5,000 and the Fees paid",
            None,
            ("Supplier",),
        ),
        ("Customer may not recover from Supplier more than $7,500.", "$7,500", 7500, ("Supplier",)),
        ("The liability of the Custodian shall not exceed $800.", "$800", 800, ("Custodian",)),
    ],
)
def test_a_ceiling_is_given_in_the_contracts_words(text, amount, figure, protects):
    (cap,) = caps_of(f"2. {text}")
    assert cap.cap_type == "liability_cap"
    assert (cap.cap_amount, cap.cap_amount_numeric, cap.protects) == (amount, figure, protects)


@pytest.mark.parametrize(
    ("text", "losses", "protects"),
    [
        (
            "Neither party is liable for indirect or punitive damages, even if warned of them.",
            "indirect or punitive damages",
            BOTH,
        ),
        (
            "Supplier has no liability for downtime, spoilage or lost profits.",
            "downtime, spoilage or lost profits",
            ("Supplier",),
        ),
        ("Customer waives any right to exemplary damages.", "exemplary damages", ("Supplier",)),
    ],
)
def test_excluded_kinds_of_loss_have_no_amount(text, losses, protects):
    (cap,) = caps_of(f"2. {text}")
    assert (cap.cap_type, cap.cap_amount) == ("damages_limitation", None)
    assert (cap.applies_to, cap.protects) == (losses, protects)


@pytest.mark.parametrize(
    "text",
    [
        "Supplier shall keep liability insurance with a deductible of not more than $10,000.",
        "Customer is liable for interest at a rate not to exceed 8% of the amount due.",
        "Supplier has no liabilities in excess of $50,000 that are not on its balance sheet.",
        "Supplier has not incurred any pension liability in excess of $75,000.",
        "Supplier shall not settle any liability other than in an amount not to exceed $9,000.",
        "The price shall not exceed $4 a unit, and Customer is liable for freight.",
        "If Supplier's liability exceeds $1,000,000, Customer may terminate.",
        "Supplier shall indemnify Customer for all damages, including consequential damages.",
        "Nothing in this Agreement limits Customer's right to recover lost profits.",
        "Supplier's liability includes, but is not limited to, the cost of a recall.",
    ],
)
def test_other_limits_and_other_talk_of_loss_are_no_caps(text):
    assert caps_of(f"2. {text}") == []


def test_a_purchase_agreement_has_a_de_minimis_a_basket_and_two_caps():
    caps = caps_of(
        "2. Limits\n\n"
        "2.1 Seller shall not be liable for any single claim of less than $15,000.\n\n"
        "2.2 Seller shall not be required to indemnify Buyer under Section 1 until the Losses "
        "exceed $300,000, in which case Seller shall pay them from the first dollar.\n\n"
        "2.3 Seller's obligation to indemnify for breach of a warranty shall not exceed 10% of the "
        "Purchase Price; provided that Seller's liability for Tax Claims shall not exceed the "
        "Purchase Price.\n\n"
        "2.4 The limitations in Sections 2.2 and 2.3 shall not apply to claims for fraud.",
        parties=DEAL,
    )
    assert [(c.cap_type, c.cap_amount, c.exceptions) for c in caps] == [
        ("deductible", "$15,000", ()),
        ("deductible", "$300,000", ("claims for fraud",)),
        ("indemnity_cap", "10% of the Purchase Price", ("claims for fraud",)),
        ("liability_cap", "the Purchase Price", ("claims for fraud",)),
    ]
    assert {cap.protects for cap in caps} == {("Seller",)}
    assert caps[3].applies_to == "liability for Tax Claims"


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("Buyer may recover only to the extent that its Losses exceed $80,000.", "$80,000"),
        ("Seller is not liable for the first $20,000 of Losses.", "$20,000 of Losses"),
        (
            "No claim for indemnification may be made against Seller unless and until all Losses "
            'exceed 1% of the Purchase Price (the "Basket"), and then only for the excess.',
            '1% of the Purchase Price (the "Basket")',
        ),
    ],
)
def test_a_threshold_is_a_deductible_and_no_ceiling(text, amount):
    (cap,) = caps_of(f"2. {text}", parties=DEAL)
    assert (cap.cap_type, cap.cap_amount, cap.protects) == ("deductible", amount, ("Seller",))


def test_a_higher_cap_is_an_item_and_no_carve_out():
    general, higher = caps_of(
        "2. Supplier's liability shall not exceed $100,000, except that its liability for a data "
        "breach shall not exceed $2,000,000."
    )
    assert (general.cap_amount_numeric, general.exceptions) == (100_000, ())
    assert (higher.cap_amount_numeric, higher.currency) == (2_000_000, "USD")
    assert (higher.applies_to, higher.protects) == ("liability for a data breach", ("Supplier",))


def test_an_opening_exception_holds_for_every_limit_of_its_sentence():
    caps = caps_of(
        "2. Except for (i) fraud and (ii) Customer's unpaid Fees, neither party shall be liable "
        "for consequential damages, and each party's liability shall not exceed $60,000."
    )
    assert [cap.cap_type for cap in caps] == ["damages_limitation", "liability_cap"]
    assert {cap.exceptions for cap in caps} == {("fraud", "Customer's unpaid Fees")}


def test_a_proviso_takes_claims_out_of_a_waiver():
    (cap,) = caps_of(
        "2. Customer shall not recover from Supplier any punitive damages; provided that this "
        "Section shall not be construed to limit (a) claims for fraud or (b) any indemnity."
    )
    assert (cap.applies_to, cap.protects) == ("any punitive damages", ("Supplier",))
    assert cap.exceptions == ("claims for fraud", "any indemnity")


def test_a_neighbouring_clause_lifts_only_the_limit_that_it_names():
    waiver, ceiling = caps_of(
        "2. Liability\n\n2.1 Neither party is liable for indirect loss.\n\n"
        "2.2 Neither party's liability shall exceed $60,000.\n\n"
        "2.3 The cap does not apply to a breach of confidence.\n\n"
        "2.4 Nothing in this Agreement limits liability for death."
    )
    assert waiver.exceptions == ("liability for death",)
    assert ceiling.exceptions == ("a breach of confidence", "liability for death")


def test_the_agent_does_not_apply_to_boilerplate():
    case = Case(agreement("2. Counterparts. This Agreement may be signed in counterparts."), ())
    assert read_caps(case, case.outline.clauses[-1]) is None


def test_an_endless_sentence_is_read_to_its_end():
    opening = "Customer is not liable for freight; " * 2000
    (cap,) = caps_of(f"2. {opening}Supplier's liability shall not exceed $5,000.")
    assert (cap.cap_amount, cap.protects) == ("$5,000", ("Supplier",))


@pytest.mark.parametrize(
    ("text", "kind", "amount"),
    [
        ("The most that Supplier will pay for all claims is $500.", "liability_cap", "$500"),
        ("The Escrow Fund is the sole source of recovery.", "indemnity_cap", "The Escrow Fund"),
        ("No claim may be made where the loss is less than $900.", "deductible", "$900"),
        ("Claims of $5,000 or less shall be disregarded.", "deductible", "$5,000"),
        ("Supplier will never owe Customer any lost profits.", "damages_limitation", None),
        ("The following losses are excluded: loss of profits.", "damages_limitation", None),
        (
            "Supplier's liability is limited to the lesser of: (i) $900; and (ii) the Fees.",
            "liability_cap",
            "the lesser of: (i) $900; and (ii) the Fees",
        ),
    ],
)
def test_a_limit_is_found_in_plain_or_inverted_wording(text, kind, amount):
    assert [(cap.cap_type, cap.cap_amount) for cap in caps_of(f"2. {text}")] == [(kind, amount)]


def test_a_carve_out_from_a_named_cap_leaves_other_caps_whole():
    general, title = caps_of(
        '2. Supplier\'s liability shall not exceed $900 (the "Cap"). The Cap shall not apply to a '
        "breach of title. Supplier's liability for a breach of title shall not exceed $8,000."
    )
    assert (general.exceptions, title.exceptions) == (("a breach of title",), ())


def test_the_condition_of_a_basket_is_not_its_carve_out():
    (basket,) = caps_of("2. Supplier is not liable for a claim unless the claim exceeds $900.")
    assert basket.exceptions == ()


@pytest.mark.parametrize(
    "text",
    [
        "Supplier expressly disclaims all liability for consequential damages.",
        "The damages for which Supplier shall be liable shall not exceed $900.",
    ],
)
def test_the_protected_party_need_not_own_the_word_liability(text):
    assert [cap.protects for cap in caps_of(f"2. {text}")] == [("Supplier",)]


def test_a_lettered_list_of_losses_is_one_exclusion_quoted_to_its_end():
    (cap,) = caps_of(
        "2. Supplier is not liable for: (a) loss of profits; (b) loss of data; or (c) lost time."
    )
    assert cap.applies_to.endswith("(c) lost time")


def test_an_indemnity_that_a_limit_does_not_limit_is_a_carve_out():
    (cap,) = caps_of("2. Without limiting its indemnities, Supplier's liability is capped at $900.")
    assert cap.exceptions == ("its indemnities",)


def test_willful_conduct_does_not_end_a_list_of_carve_outs():
    (cap,) = caps_of(
        "2. Except for (i) fraud, (ii) Supplier's willful breach or (iii) a recall, "
        "Supplier's liability shall not exceed $900."
    )
    assert cap.exceptions == ("fraud", "Supplier's willful breach", "a recall")


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        (
            "WITH RESPECT TO MOULDS, CRATES AND SAND, in no event shall liability exceed $500.",
            "WITH RESPECT TO MOULDS, CRATES AND SAND",
        ),
        (
            "As to the moulds, Supplier's liability under this Agreement is limited to $500.",
            "as to the moulds, under this Agreement",
        ),
        ("For any late crate, the total liability is limited to $60.", "for any late crate"),
        (
            "Supplier limits its liability for any harm that may be caused by a mould to $40.",
            "for any harm that may be caused by a mould",
        ),
        ("If Supplier is held liable for rust, its liability is limited to $40.", "for rust"),
        (
            "Supplier's liability shall not exceed $40 for any loss caused by rust.",
            "for any loss caused by rust",
        ),
        ("For the avoidance of doubt, Supplier's liability is limited to $40.", "in general"),
        ("Supplier's liability is limited to the fees paid for the moulds.", "in general"),
    ],
)
def test_the_scope_of_a_cap_is_read_wherever_the_sentence_puts_it(text, scope):
    (cap,) = caps_of(f"2. {text}")
    assert cap.applies_to == f"liability {scope}"


def test_a_mutual_cap_protects_each_party_where_the_parties_are_not_known():
    case = Case(contract_of("TERMS\n\n1. Either party's liability is limited to $900."), ())
    (cap,) = (cap for clause in case.outline.clauses for cap in read_caps(case, clause) or ())
    assert cap.protects == ("Each party",)
