import random

import pytest

from tests.support.terms import agreement, contract_of
from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations import read_obligations


def duties_in(contract):
    case = Case(contract, ())
    return [o for clause in case.outline.clauses for o in read_obligations(case, clause) or ()]


def duties(text):
    return duties_in(agreement(f"2. {text}"))


def told(text):
    return [(duty.obligor, duty.obligation_description) for duty in duties(text)]


@pytest.mark.parametrize(
    ("sentence", "obligor"),
    [
        ("Supplier shall label every crate", "Supplier"),
        ("Orvanta Castings LLC will label every crate", "Supplier"),
        ("Customer must keep the moulds dry", "Customer"),
        ("Customer agrees to keep the moulds dry", "Customer"),
        ("Customer undertakes not to copy the moulds", "Customer"),
        ("Customer is responsible for unloading the crates", "Customer"),
        ("Customer may not resell the moulds", "Customer"),
        ("Neither party shall poach the other's foundry staff", "Each party"),
        ("In no event shall Customer melt the moulds", "Customer"),
        ("The receiving party shall lock the drawings away", "Receiving party"),
        ("The party seeking a refund shall keep the crates", "The party seeking a refund"),
        ("Harbour dues shall be paid by Customer", "Customer"),
        ("Supplier and Customer shall meet each spring", "Supplier and Customer"),
        ("Supplier, at its own cost, shall repaint the crates", "Supplier"),
        ("Supplier shall use reasonable efforts to ship early", "Supplier"),
        ("Supplier shall not, and shall cause its carriers not to, open the crates", "Supplier"),
        ("Supplier shall not sell or agree to sell the moulds", "Supplier"),
        ("Except in winter, Supplier shall ship by barge unless the river is closed", "Supplier"),
        ("Customer shall (a) keep the moulds and not (b) sell the patterns", "Customer"),
        ("Supplier shall either (a) repair the crate or (b) replace it", "Supplier"),
    ],
)
def test_a_duty_names_its_obligor_and_keeps_every_word_that_limits_it(sentence, obligor):
    assert told(f"{sentence}.") == [(obligor, sentence)]


@pytest.mark.parametrize(
    "sentence",
    [
        '"Crate" shall mean a box of twelve castings.',
        "Customer shall be deemed to have accepted the castings.",
        "This Agreement shall be governed by the laws of Ontario.",
        "Customer shall have the right to visit the foundry.",
        "Supplier shall not be liable for rust.",
        "Supplier shall not be required to ship on Sundays.",
        "Neither party is required to renew.",
        "This Section shall survive termination.",
        "If Supplier shall fail to ship, Customer may buy elsewhere.",
        "Customer may, if it has not been paid, keep the moulds.",
        "Supplier shall retain all title to the moulds.",
        "Customer will be notified of new prices.",
        "Castings made by Supplier shall weigh ten pounds.",
        "Customer may terminate if: (a) Supplier shall sell the foundry; or (b) it burns down.",
        "IN NO EVENT SHALL SUPPLIER BE LIABLE TO CUSTOMER FOR RUST.",
        "None of the reports of Supplier omits or will omit a test.",
        "Counterparts. Each party shall sign two copies.",
        "If a term is held invalid, the parties shall replace it.",
    ],
)
def test_a_shall_that_binds_nobody_and_boilerplate_give_nothing(sentence):
    assert told(sentence) == []


def test_plain_english_pronouns_are_obligors():
    terms = contract_of(
        "TERMS\n\n1. You must not share your key.\n\n2. We will back up your files."
    )
    assert [duty.obligor for duty in duties_in(terms)] == ["You", "We"]


@pytest.mark.parametrize(
    ("text", "descriptions"),
    [
        (
            "Supplier shall pack the castings in straw, and Customer shall return the crates.",
            ["Supplier shall pack the castings in straw", "Customer shall return the crates"],
        ),
        (
            "Customer may inspect the moulds on any weekday but shall not remove them.",
            ["Customer shall not remove them"],
        ),
        ("Customer agrees that it will insure the moulds.", ["Customer will insure the moulds"]),
        (
            "Customer shall not (a) copy the moulds or (b) sell the patterns.",
            ["Customer shall not copy the moulds", "Customer shall not sell the patterns"],
        ),
        (
            "Customer shall not:\n\n(a) copy the moulds; or\n\n(b) sell the patterns.",
            ["Customer shall not: copy the moulds", "Customer shall not: sell the patterns"],
        ),
        (
            "Supplier shall provide:\n\n(a) a packing list; and\n\n(b) a test report.",
            ["Supplier shall provide: (a) a packing list; and (b) a test report"],
        ),
    ],
)
def test_joined_duties_and_list_items_take_their_subject_and_negation_along(text, descriptions):
    assert [description for _, description in told(text)] == descriptions


@pytest.mark.parametrize(
    ("sentence", "trigger", "deadline"),
    [
        (
            "If a casting cracks, Supplier shall replace it within ten (10) days of notice.",
            "If a casting cracks",
            "within ten (10) days of notice",
        ),
        (
            "Upon termination, within 5 days, Customer shall return the moulds.",
            "Upon termination",
            "within 5 days",
        ),
        (
            "Supplier shall promptly tell Customer if the furnace fails.",
            "If the furnace fails",
            "promptly",
        ),
        ("Customer shall pay no later than May 1, 2026.", None, "no later than May 1, 2026"),
        ("Supplier shall replace castings that crack within 90 days.", None, None),
        (
            "If a casting cracks within 90 days, Supplier shall replace it.",
            "If a casting cracks within 90 days",
            None,
        ),
        (
            "If, prior to the Closing, a mould breaks, Supplier shall recast it.",
            "If, prior to the Closing, a mould breaks",
            None,
        ),
        ("Supplier shall ship weekly even if the river is closed.", None, None),
    ],
)
def test_trigger_and_deadline_are_the_duty_s_own(sentence, trigger, deadline):
    (duty,) = duties(sentence)
    assert (duty.trigger_condition, duty.deadline) == (trigger, deadline)


@pytest.mark.parametrize(
    ("duty", "sequel", "follows"),
    [
        ("Customer shall pay each invoice.", "Late payments bear interest at 1% a month", True),
        ("Customer may not assign its rights.", "Any attempted assignment is void", True),
        ("Supplier shall insure the moulds.", "If it fails to insure them, the price falls", True),
        ("Supplier shall insure the moulds.", "If it fails to ship, the price falls", False),
    ],
)
def test_a_consequence_is_given_only_for_the_duty_that_it_follows_from(duty, sequel, follows):
    assert duties(f"{duty} {sequel}.")[0].consequences_of_breach == (sequel if follows else None)


def test_an_item_that_is_a_sentence_keeps_its_own_trigger():
    found = duties(
        "Supplier shall act as follows:\n\n(a) If a mould breaks, Customer shall pay for it."
    )
    assert (found[-1].obligor, found[-1].trigger_condition) == ("Customer", "If a mould breaks")


def test_a_long_duty_is_cut_but_shows_its_exception():
    parts = ", ".join(f"pattern number {number}" for number in range(80))
    (duty,) = duties(f"Customer shall not copy {parts}, except for repairs.")
    assert duty.obligation_description.startswith("Customer shall not copy pattern")
    assert duty.obligation_description.endswith("… except for repairs")


def test_any_jumble_of_legal_words_gives_spans_that_lie_in_their_clause():
    words = "Supplier|Customer|shall|not|pay|if|(a)|(b)|(|)|,|;|:|and|it|agrees to|within 5 days|İ"
    choose = random.Random(4)
    jumbles = (" ".join(choose.choices(words.split("|"), k=25)) for _ in range(300))
    case = Case(agreement("\n\n".join(f"{n}. {j}." for n, j in enumerate(jumbles, 2))), ())
    found = [(c, o) for c in case.outline.clauses for o in read_obligations(case, c) or ()]
    assert found
    for clause, duty in found:
        assert clause.span.start <= duty.span.start < duty.span.end <= clause.span.end
