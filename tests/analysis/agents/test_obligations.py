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


@pytest.mark.parametrize(
    ("sentence", "deadline"),
    [
        ("Customer shall pay each invoice 15 days after receipt.", "15 days after receipt"),
        ("Supplier shall weigh the moulds at least once a year.", "at least once a year"),
        ("Supplier shall report its output monthly.", "monthly"),
        ("At the Closing, Supplier shall hand over the keys.", "At the Closing"),
        ("Customer shall pay a monthly fee of $90.", None),
        ("Supplier shall store the moulds for 30 days after the last order.", None),
        ("Supplier shall cover losses occurring on or before the Closing Date.", None),
        (
            "Supplier shall obtain, prior to the Closing, all permits, seals and stamps.",
            "prior to the Closing",
        ),
        (
            "Supplier shall promptly tell Customer (and in any event within two days) of a fire.",
            "promptly … (and in any event within two days)",
        ),
        (
            "Customer shall sign the proof of the drawing and return it within five days.",
            "within five days",
        ),
        ("Supplier shall promptly (a) stop the furnace and (b) notify Customer.", "promptly"),
    ],
)
def test_a_set_recurring_or_shared_time_is_a_deadline_only_if_it_times_the_act(sentence, deadline):
    assert duties(sentence)[-1].deadline == deadline


@pytest.mark.parametrize(
    ("sentence", "trigger"),
    [
        (
            "In the event any mould shall have been lost, Supplier shall recast it.",
            "In the event any mould shall have been lost",
        ),
        (
            "Should Customer agree to buy more, Supplier shall quote a price.",
            "Should Customer agree to buy more",
        ),
        (
            "If the furnace fails, orders shall lapse and Supplier shall refund the deposit.",
            "If the furnace fails",
        ),
    ],
)
def test_a_shall_in_or_after_a_condition_does_not_hide_the_trigger(sentence, trigger):
    assert [duty.trigger_condition for duty in duties(sentence)] == [trigger]


@pytest.mark.parametrize(
    "sentence",
    [
        "Supplier shall ensure that after the move Customer will face no new dues",
        "Customer shall not lend the moulds and all patterns without consent, which consent may"
        " not be delayed",
        "Customer shall pay the rent; provided, no rent shall be due in August",
        "Supplier shall, and, if Supplier is unable to, Customer shall, insure the moulds",
        f"Supplier shall defend claims about {'crates, moulds, ' * 50}and sand, if told in time",
    ],
)
def test_a_duty_that_cannot_be_divided_with_confidence_is_kept_whole(sentence):
    assert told(f"{sentence}.")[0][1] == sentence


def test_the_opening_of_a_list_of_clauses_limits_each_of_them():
    found = told(
        "Before the move, (a) Supplier shall dry the sand and (b) Customer shall pay dues."
    )
    assert found == [
        ("Supplier", "Before the move, Supplier shall dry the sand"),
        ("Customer", "Before the move, Customer shall pay dues"),
    ]


@pytest.mark.parametrize(
    ("sentence", "obligor"),
    [
        (
            "Supplier, on the one hand, and Customer, on the other hand, shall share the dues.",
            "Supplier and Customer",
        ),
        ("The audit shall take place in May and shall be at the expense of Customer.", "Customer"),
    ],
)
def test_a_subject_far_from_its_verb_is_named_in_full(sentence, obligor):
    ((who, description),) = told(sentence)
    assert (who, description[:9]) == (obligor, sentence[:9])


@pytest.mark.parametrize(
    "sentence",
    [
        "The bonus shall not be payable by Customer.",
        "Supplier cannot predict the price of tin.",
        "Customer may not terminate this Agreement under this Section if it is in breach.",
        "The parties agree to delete Schedule 4.",
    ],
)
def test_a_release_an_inability_or_a_limit_on_a_right_is_no_duty(sentence):
    assert told(sentence) == []


@pytest.mark.parametrize(
    ("sentence", "obligor"),
    [
        ("Supplier shall repair the crate, or Supplier shall send a new one", "Supplier"),
        ("Harbour dues shall be paid by the party incurring them", "The party incurring them"),
    ],
)
def test_a_choice_of_acts_or_of_payers_is_one_duty(sentence, obligor):
    assert told(f"{sentence}.") == [(obligor, sentence)]


def test_two_duties_with_one_object_both_name_it():
    found = told("Supplier agrees to sell and Customer agrees to buy ninety moulds.")
    assert [description.endswith("ninety moulds") for _, description in found] == [True, True]


def test_a_proviso_within_the_opening_does_not_cut_off_its_exceptions():
    sentence = (
        "During the move, except (a) as listed; provided that Supplier will update the list,"
        " or (b) as the law requires, Supplier shall run the foundry as usual"
    )
    last = duties(f"{sentence}.")[-1]
    assert (last.obligation_description, last.trigger_condition) == (sentence, None)


def test_whatever_stands_between_if_and_then_is_the_trigger():
    condition = "If Supplier finds that for want of tin it cannot cast"
    (duty,) = duties(f"{condition}, then Supplier shall tell Customer.")
    assert duty.trigger_condition == condition


def test_the_next_clause_s_subject_is_not_a_payer():
    found = told("Dues shall be paid by Customer, and Supplier shall have no part in them.")
    assert found == [("Customer", "Dues shall be paid by Customer")]


@pytest.mark.parametrize(
    ("sentence", "trigger"),
    [
        (
            "If a claim is made, (a) Supplier shall advance costs provided that they are fair"
            " and (b) Customer shall assist the defence.",
            "If a claim is made",
        ),
        (
            "If a quarrel, other than over price, cannot be settled, Supplier shall seek advice.",
            "If a quarrel, other than over price, cannot be settled",
        ),
        ("As soon as the tin arrives, Supplier shall start casting.", "As soon as the tin arrives"),
    ],
)
def test_a_trigger_reaches_its_duty_past_provisos_and_asides(sentence, trigger):
    assert duties(sentence)[-1].trigger_condition == trigger


def test_a_date_set_off_by_commas_keeps_its_year():
    (duty,) = duties("Customer must buy ten moulds, of any size, by April 15, 2027.")
    assert duty.deadline == "by April 15, 2027"


@pytest.mark.parametrize(
    "sentence",
    [
        "Supplier shall tell Customer if any mould (a) may be cracked or (b) may be pledged",
        "Customer shall sign a lease, which lease will run a year and shall grant a right of way",
    ],
)
def test_a_verb_of_a_side_clause_neither_ends_a_duty_nor_starts_one(sentence):
    assert [description for _, description in told(f"{sentence}.")] == [sentence]


def test_a_proviso_to_the_foregoing_is_shown_with_every_duty_before_it():
    proviso = "provided that nothing here covers the vault"
    found = told(f"Supplier shall open the yard, and Customer shall open the shop; {proviso}.")
    assert [description.endswith(proviso) for _, description in found] == [True, True]


def test_if_any_is_no_trigger():
    sentence = "Until the date, if any, on which it moves, Supplier shall not sell the foundry"
    (duty,) = duties(f"{sentence}.")
    assert (duty.obligation_description, duty.trigger_condition) == (sentence, None)


@pytest.mark.parametrize(
    ("sentence", "deadline"),
    [
        (
            "Customer shall pay within ten days of the invoice and Supplier's right to interest"
            " will start on the next day.",
            "within ten days of the invoice",
        ),
        (
            "Customer shall object no later than May 1, 2026 and its right to a refund will lapse.",
            "no later than May 1, 2026",
        ),
        (
            "Supplier shall pack within two days of notice that Customer and Carrier will collect.",
            "within two days of notice that Customer and Carrier will collect",
        ),
        (
            "Supplier shall confirm in a signed letter, and ship, each crate within a week.",
            "within a week",
        ),
    ],
)
def test_a_deadline_is_the_time_phrase_alone(sentence, deadline):
    assert duties(sentence)[0].deadline == deadline


@pytest.mark.parametrize("stop", ["", "."])
def test_a_list_announced_without_a_colon_is_told_with_its_lead_in(stop):
    lead_in = f"Supplier shall provide the following Services{stop}"
    found = told(f"{lead_in}\n\n(a) casting; and\n\n(b) storage.")
    assert found == [("Supplier", f"{lead_in} (a) casting; and (b) storage")]


def test_a_list_that_never_comes_gives_nothing_but_the_following_month_is_no_list():
    assert told("Supplier shall provide the following Services") == []
    assert len(told("Customer shall pay in the following month.")) == 1


@pytest.mark.parametrize(
    ("subject", "obligor"),
    [
        ("Dr. Quill", "Dr. Quill"),
        ("Dr.\nQuill", "Dr. Quill"),
        ("Supplier and Dr. Quill", "Supplier and Dr. Quill"),
        ("While it employs Prof.\nQuill, Customer", "Customer"),
    ],
)
def test_the_full_stop_of_an_honorific_ends_nothing(subject, obligor):
    found = told(f"{subject} shall:\n\n(a) inspect the moulds; and\n\n(b) sign the report.")
    assert found[-1] == (obligor, f"{' '.join(subject.split())} shall: sign the report")


def test_a_name_for_several_parties_is_not_given_as_one_of_them():
    contract = contract_of(
        'AGREEMENT\n\nThis Agreement is made between Orvanta Inc. (the "Company") and Harrow'
        ' Bancorp, Inc. ("Holdings") and Harrow Bank (the "Bank" and together with Holdings, the'
        ' "Harrow Parties").\n\n1. The Harrow Parties shall sign the plan. The Bank shall pay dues.'
    )
    assert [duty.obligor for duty in duties_in(contract)] == ["Harrow Parties", "Bank"]


def test_a_shall_in_an_item_s_relative_clause_stays_in_the_item():
    item = "settle the budget, if any, at which time the Committee shall set the dues"
    found = told(f"The Committee shall:\n\n(a) review the plan; and\n\n(b) {item}.")
    assert [words for _, words in found] == [
        "The Committee shall: review the plan",
        f"The Committee shall: {item}",
    ]


def test_a_comma_inside_a_closing_quote_is_not_repeated():
    sentence = "Except for crates marked “Fragile,” Supplier shall stack the crates"
    assert told(f"{sentence}.") == [("Supplier", sentence)]


def test_a_qualification_after_however_stays_with_its_duty():
    sentence = "Customer shall not lend the moulds without leave; however, leave will be prompt"
    assert told(f"{sentence}.") == [("Customer", sentence)]


def test_as_soon_as_an_event_is_a_trigger_after_the_verb_too():
    (duty,) = duties("Supplier shall send a sample as soon as the first batch cools.")
    assert duty.trigger_condition == "As soon as the first batch cools"


def test_a_duty_that_may_be_a_third_person_s_stays_within_the_duty_to_procure_it():
    sentence = "Supplier shall ensure that its carrier will seal the van and will not lend the keys"
    assert told(f"{sentence}.") == [("Supplier", sentence)]


def test_a_deadline_stops_before_the_purpose_of_the_act():
    (duty,) = duties("Supplier shall call within a week of a fire for the purpose of repair.")
    assert duty.deadline == "within a week of a fire"
