from datetime import date

import pytest

from tests.support.dated import NOTICES, RENEWS, agreement, amendment, family_of


def dates_of(*texts, **options):
    return {key.event: key for key in family_of(*texts, **options).dates}


def test_a_deadline_shows_who_must_act_by_when_and_why():
    dates = dates_of(agreement(RENEWS, NOTICES), as_of=date(2026, 6, 1))
    deadline = dates["notice_deadline"]
    assert (deadline.date, deadline.send_by) == (date(2026, 11, 30), date(2026, 11, 25))
    assert deadline.settled
    assert deadline.actors == ("Supplier", "Customer")
    assert deadline.result_of_silence == "The contract renews for 12 months."
    assert deadline.calculation == (
        "90 days before the term ends on 28 February 2027 is 30 November 2026. "
        "Allowing 3 business days for deemed receipt, send it by 25 November 2026. "
        "Business days skip weekends only, not holidays."
    )
    assert dates["renewal"].date == date(2027, 3, 1)


@pytest.mark.parametrize(
    ("as_of", "due"),
    [(date(2026, 11, 30), date(2026, 11, 30)), (date(2026, 12, 1), date(2027, 12, 1))],
)
def test_a_deadline_that_has_passed_gives_way_to_the_next(as_of, due):
    dates = dates_of(agreement(RENEWS), as_of=as_of)
    assert dates["notice_deadline"].date == due
    assert ("was due by 30 November 2026" in dates["renewal"].calculation) == (due.year == 2027)


def test_a_deadline_on_a_weekend_is_met_on_the_friday():
    deadline = dates_of(agreement(RENEWS), as_of=date(2024, 6, 1))["notice_deadline"]
    assert (deadline.date, deadline.send_by) == (date(2024, 11, 30), date(2024, 11, 29))


def test_an_amended_notice_period_is_the_one_used():
    longer = RENEWS.partition(". ")[2].replace("ninety (90) days", "six (6) months")
    change = amendment(f'The second sentence of Section 2 is amended to read: "{longer}"')
    assert dates_of(agreement(RENEWS), change)["notice_deadline"].date == date(2027, 8, 29)


def test_an_extension_leaves_the_automatic_renewal_standing():
    extension = amendment("The parties agree to extend the Agreement for a further five (5) years.")
    dates = dates_of(agreement(RENEWS), extension)
    assert dates["renewal"].date == date(2028, 3, 1)
    assert dates["notice_deadline"].date == date(2027, 12, 1)


def test_an_option_has_a_window():
    words = (
        "This Agreement expires on December 31, 2027. Customer may renew this Agreement for one "
        "additional term of three (3) years by giving written notice not more than twelve (12) "
        "months and not less than six (6) months before the end of the term."
    )
    option = dates_of(agreement(words))["option_deadline"]
    assert (option.window_opens, option.date) == (date(2026, 12, 31), date(2027, 6, 30))
    assert (option.actors, option.result_of_silence) == (
        ("Customer",),
        "The option lapses and the contract ends.",
    )


def test_words_and_digits_that_disagree_leave_the_deadline_open():
    deadline = dates_of(agreement(RENEWS.replace("ninety", "sixty")))["notice_deadline"]
    assert deadline.date
    assert not deadline.settled


def test_no_deadline_is_computed_from_an_unknown_start():
    deadline = dates_of(agreement(RENEWS.replace("the Effective Date", "go-live")))[
        "notice_deadline"
    ]
    assert deadline.date is None
    assert "cannot be computed" in deadline.calculation


def test_each_party_has_its_address_and_copy():
    supplier, customer = family_of(agreement(RENEWS, NOTICES)).notices
    assert (supplier.party, supplier.address, supplier.copy_to) == (
        "Alder Pumps, Inc.",
        "4 Kiln Lane, Tarrow, OH 44101",
        "Orme & Pask LLP, 9 Court Street, Tarrow, OH 44102",
    )
    assert (customer.party, customer.copy_to) == ("Birch Mills LLC", None)
    assert customer.address == "71 Quay Road, Wexley, ME 04101"


def test_addresses_side_by_side_are_kept_apart():
    clause = (
        "5. Notices. Notices must be sent by hand to:\n\nIf to Supplier:\tIf to Customer:\n\n"
        "4 Kiln Lane\t71 Quay Road\n\nTarrow\tWexley\n\n6. Costs. Each party bears its own."
    )
    addresses = [terms.address for terms in family_of(agreement(RENEWS, clause)).notices]
    assert addresses == ["4 Kiln Lane, Tarrow", "71 Quay Road, Wexley"]


@pytest.mark.parametrize(
    ("words", "methods", "days", "business"),
    [
        (
            "A notice must be delivered by hand or sent by pre-paid first-class post, and is "
            "deemed received at 9.00 am on the second Business Day after posting.",
            ("hand", "mail"), 2, True,
        ),
        (
            "Notices go by courier, with a copy by email. A notice is effective on receipt.",
            ("courier",), None, False,
        ),
        (
            "Send notices by email. They count as received 48 hours later. A change of address is "
            "effective ten days after notice of it.",
            ("email",), 2, False,
        ),
    ],
)  # fmt: skip
def test_methods_and_deemed_receipt_are_read(words, methods, days, business):
    (terms,) = family_of(agreement(RENEWS, f"5. Notices. {words}")).notices
    assert (terms.methods, terms.receipt_days) == (methods, days)
    assert terms.receipt_in_business_days == business
