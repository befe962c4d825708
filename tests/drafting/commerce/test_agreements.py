from datetime import date

import pytest

from tests.support.commerce import contract, dealings, from_the_client


def statements(found):
    return [fact.statement for fact in found.facts]


def test_promises_become_sentences_of_a_pleading():
    terms = (
        "1. Goods. Supplier shall deliver 40 signs to Customer by 1 May 2026.\n\n"
        "2. Price. Customer shall pay $9,000 as follows:\n"
        "(a) $3,000 on signing; and\n(b) $6,000 when Supplier delivers the signs."
    )
    assert statements(dealings({"a.txt": contract(terms)})) == [
        "On March 2, 2026, Brindle Works, Inc. and Quillon Foods LLC entered into a written "
        "Supply Agreement.",
        "Brindle Works, Inc. agreed to deliver 40 signs to Quillon Foods LLC by May 1, 2026.",
        "Quillon Foods LLC agreed to pay $9,000 as follows: $3,000 on signing; and $6,000 when "
        "Brindle Works, Inc. delivered the signs.",
    ]


@pytest.mark.parametrize(
    ("words", "kinds"),
    [
        ("The prevailing party recovers its reasonable attorneys’ fees.", {"fees"}),
        ("Each party bears its own attorney's fees.", set()),
        ("Late sums bear interest at 9% a year.", {"interest"}),
        (
            "No interest accrues until maturity; then the sum bears interest at 8% a year.",
            {"interest"},
        ),
        ("The loan bears no interest at any time.", set()),
        ("Any dispute goes to binding arbitration in Fresno.", {"arbitration"}),
        ("Each party waives its right to a trial by jury.", {"jury_waiver"}),
        ("Any suit must be brought in the courts of Yolo County.", {"forum"}),
        ("A party in breach has ten days after notice to cure.", {"cure"}),
        ("No action may be brought more than one year after delivery.", {"limitation"}),
        ("In no event is either party liable for lost profits.", {"liability_limit"}),
    ],
)
def test_the_clauses_that_bear_on_a_suit(words, kinds):
    agreement = dealings({"a.txt": contract(words)}).agreements[0]
    assert {clause.kind for clause in agreement.clauses} == kinds


def test_an_agreement_made_by_telephone():
    told = (
        "On February 9, 2026, by phone, we agreed to paint Quillon's lobby, and Quillon agreed "
        "to pay us $38,000."
    )
    found = dealings({"a.eml": from_the_client(told)})
    agreement = found.agreements[0]
    assert (agreement.written, agreement.dated) == (False, date(2026, 2, 9))
    assert statements(found)[1:] == [
        "Brindle Works, Inc. agreed to paint Quillon Foods LLC's lobby.",
        "Quillon Foods LLC agreed to pay Brindle Works, Inc. $38,000.",
    ]


def test_a_quotation_that_nobody_took_up_is_no_agreement():
    quote = "Brindle Works, Inc.\nQUOTATION\nFor Quillon Foods LLC\nTotal: $9,000.00"
    found = dealings({"a.txt": quote})
    assert (found.agreements, found.damages.total) == ((), None)


def test_two_promises_in_one_sentence():
    found = dealings({"a.txt": contract("Customer shall buy and Supplier shall sell the pumps.")})
    assert statements(found)[1] == (
        "Quillon Foods LLC agreed to buy and Brindle Works, Inc. agreed to sell the pumps."
    )


@pytest.mark.parametrize(
    ("terms", "pleaded"),
    [
        ("Work is to be complete by April 15, 2026.", "work was to be complete by April 15, 2026."),
        ("Supplier sells and Customer buys four looms.", "LLC agreed to buy four looms."),
        ("If Supplier does not deliver, it must return all sums paid.", "return all sums paid."),
    ],
)
def test_terms_that_are_no_plain_promises_are_pleaded(terms, pleaded):
    assert statements(dealings({"a.txt": contract(terms)}))[1].endswith(pleaded)


@pytest.mark.parametrize(
    "terms",
    [
        "The monthly fee in Section 4.1 of the Order is reduced to $385 per site.",
        "The fee under Schedule 2 is $385 per site.",
        "4.1 Sites are charged at $385 per site.",
    ],
)
def test_the_number_of_a_section_is_no_quantity(terms):
    assert dealings({"a.txt": contract(terms)}).agreements[0].price is None


@pytest.mark.parametrize(
    "term",
    [
        "The portal will be up 99.9% of the time, but for work announced three days in advance.",
        "Fees paid in advance earn a 5% discount.",
    ],
)
def test_a_percentage_of_something_else_is_no_deposit(term):
    found = dealings({"a.txt": contract(f"1. Customer shall pay a price of $9,000.\n\n2. {term}")})
    assert not [doubt for doubt in found.unresolved if "at the outset" in doubt.text]
