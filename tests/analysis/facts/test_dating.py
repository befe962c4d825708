import pytest

from tests.support.papers import facts_of, paper

PARTIES = 'between Tarn Inc. ("Supplier") and Quell Ltd ("Customer")'
MADE = f"This Agreement is made on March 3, 2025 {PARTIES}."
SIGNED = "By: /s/ Ida Obel\nDate: March 1, 2025\nBy: /s/ Owen Marsh\nDate: March 3, 2025"


def dates_of(text):
    facts = facts_of(text)
    return tuple(d and d.value.isoformat() for d in (facts.agreement_date, facts.effective_date))


@pytest.mark.parametrize(
    "text",
    [
        MADE,
        f"This Agreement is made {PARTIES} as of the 3rd day of March, 2025.",
        f'This Agreement, effective March 3, 2025 (the "Effective Date"), is {PARTIES}.',
        f"This Agreement is {PARTIES}.\n1. It ends on May 1, 2027.\nLyon, 3 March 2025\n/s/ Ida",
        f"SUPPLY AGREEMENT\nDated 3 March 2025\nThis Agreement is {PARTIES}.",
        f"This Agreement is made {PARTIES}.\n1. Fees are due by June 1, 2025.\n{SIGNED}",
        f'This Agreement is made on the date of last signature (the "Effective Date") {PARTIES}.'
        f"\n{SIGNED}",
        f'{MADE}\n"Effective Date" means the date of this Agreement.',
        "March 3, 2025\nQuell Ltd\nRe: Supply Agreement dated May 1, 2021\nDear Sirs\nWe end it.",
        "Re: Supply Agreement dated May 1, 2021\nDate: March 3, 2025\nDear Sirs\nWe end it.",
        "This Amendment to the Supply Agreement dated May 1, 2021 is entered into as of March 3, "
        f"2025 {PARTIES}.",
        f"This Amendment, dated March 3, 2025, amends the Agreement dated May 1, 2021 {PARTIES}.",
        f"This Amendment is made {PARTIES}, and amends their Supply Agreement dated May 1, 2021.\n"
        f"{SIGNED}",
        "AMENDMENT NO. 2 TO SUPPLY AGREEMENT DATED MAY 1, 2021\n"
        f"This Amendment is made {PARTIES}.\n{SIGNED}",
        f"This Amendment is made on March 3, 2025 {PARTIES}.\nWHEREAS the parties entered into a "
        'Supply Agreement effective May 1, 2021 (the "Original Effective Date").',
        f"This Amendment is made on March 3, 2025 {PARTIES}.\nThey signed a Supply Agreement "
        "with an effective date of May 1, 2021.",
    ],
)
def test_a_contract_takes_effect_on_its_own_date_unless_it_says_otherwise(text):
    assert dates_of(text) == ("2025-03-03", "2025-03-03")


@pytest.mark.parametrize(
    "text",
    [
        f"This Agreement is signed March 3, 2025, with effect from April 1, 2025, {PARTIES}.",
        f'{MADE}\n1. "Effective Date" means April 1, 2025.',
        f"{MADE}\n1. The term is two years from April 1, 2025.",
        f"{MADE}\nCommencement Date: 1 April 2025",
        f"{MADE}\n1. The term of this Agreement begins on April 1, 2025 and ends May 1, 2027.",
        f'{MADE}\n1. Supply starts on April 1, 2025 (the "Commencement Date").',
        "ORDER FORM\nCustomer\tQuell Ltd\nOrder Date\tMarch 3, 2025\nStart Date\tApril 1, 2025",
        "ORDER FORM\nEffective Date\tApril 1, 2025\nOrder Date\tMarch 3, 2025",
    ],
)
def test_a_later_start_is_the_effective_date(text):
    assert dates_of(text) == ("2025-03-03", "2025-04-01")


@pytest.mark.parametrize(
    "definition",
    [
        '"Effective Date" means the date on which the Closing occurs.',
        '"Effective Date" means [***].',
        '"Effective Date" means April __, 2025.',
    ],
)
def test_an_effective_date_that_cannot_be_known_is_not_guessed(definition):
    assert dates_of(f"{MADE}\n1. {definition}") == ("2025-03-03", None)


def test_a_blank_date_stays_blank():
    text = f"This Agreement is made this ___ day of March, 2025 {PARTIES}.\nIt ends May 1, 2027."
    assert dates_of(text) == (None, None)


def test_a_date_points_to_its_words_and_keeps_its_doubt():
    text = f"This Agreement is made on 03/04/2025 {PARTIES}."
    made = facts_of(text).agreement_date
    assert (paper(text).cut(made.span), made.ambiguous) == ("03/04/2025", True)


@pytest.mark.parametrize(
    "text",
    [
        "March 3, 2025\nDear Ida,\nOur Hosting Agreement with you, made May 1, 2020, will go on.",
        "March 3, 2025\nDear Ida,\nThis letter stands alongside our Lease of May 1, 2020.",
        f"ORDER\nIssued March 3, 2025 under Master Agreement No. 7 dated May 1, 2020 {PARTIES}.",
        "On March 3, 2025, Tarn Inc. and Quell Ltd agreed to vary their Lease made on May 1, 2020.",
        f"Tarn Inc. and Quell Ltd signed a Lease on May 1, 2020. It runs to May 1, 2030.\n{SIGNED}",
        "WORK ORDER\nMaster agreement: Services Agreement dated May 1, 2020\nDate: March 3, 2025",
    ],
)
def test_a_later_paper_does_not_take_the_date_of_the_agreement_that_it_hangs_on(text):
    assert dates_of(text) == ("2025-03-03", "2025-03-03")


def test_a_letter_is_made_on_its_own_date_though_it_takes_effect_later():
    text = "March 3, 2025\nDear Ida,\nThe rate rises with effect from June 1, 2025."
    assert dates_of(text) == ("2025-03-03", "2025-06-01")


@pytest.mark.parametrize(
    "start",
    [
        " It starts on June 1, 2025.",
        " It takes effect on June 1, 2025.",
        "\n1. The lease begins June 1, 2025.",
        "\n1. This arrangement begins on June 1, 2025.",
        "\nSubscription start\tJune 1, 2025",
    ],
)
def test_a_start_may_be_stated_in_plain_words(start):
    assert dates_of(MADE + start) == ("2025-03-03", "2025-06-01")


def test_the_start_of_something_else_is_not_the_contracts():
    text = f"{MADE}\n1. This clause gives a warranty. It starts on June 1, 2025."
    assert dates_of(text) == ("2025-03-03", "2025-03-03")
