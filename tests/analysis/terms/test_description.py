import json

import pytest

from tests.support.terms import clause_terms
from veridict.analysis.terms import describe


@pytest.mark.parametrize(
    ("provision", "text", "answer"),
    [
        (
            "anti_assignment",
            "Neither party may assign this Agreement without consent, except that Customer may "
            "assign it to an Affiliate.",
            "Supplier and Customer need consent to assign; exception for affiliate (Customer only)",
        ),
        (
            "change_of_control",
            "Customer may terminate within 60 days after a sale of over 50% of Supplier's shares.",
            "On a change of control of Supplier (50%): Customer may terminate within 60 days",
        ),
        (
            "cap_on_liability",
            "Except for fraud, Supplier's liability is limited to the greater of £5,000 and the "
            "fees paid in the last 12 months.",
            "Capped at the greater of GBP 5,000 and 12 months of fees for Supplier; "
            "does not apply to fraud",
        ),
        (
            "termination_for_convenience",
            "Customer may terminate for any reason on one month's notice.",
            "Customer may terminate on 1 month’s notice",
        ),
        (
            "renewal_term",
            "This Agreement renews for two years unless either party gives 3 months' notice.",
            "Renews automatically for 2 years unless Supplier or Customer gives 3 months’ notice",
        ),
        (
            "non_compete",
            "Supplier and its Affiliates shall not compete for 18 months after termination.",
            "Binds Supplier; reaches affiliates; lasts 18 months after the term",
        ),
        ("governing_law", "This Agreement is governed by the laws of Ohio.", "Ohio law"),
        (
            "indemnity",
            "Supplier shall indemnify Customer against third-party claims.",
            "Given by Supplier; third-party claims only",
        ),
    ],
)
def test_terms_read_as_a_short_answer_before_and_after_a_trip_through_json(provision, text, answer):
    values = clause_terms(provision, text).values

    assert describe(provision, values) == answer
    assert describe(provision, json.loads(json.dumps(values))) == answer


def test_there_is_nothing_to_say_without_terms():
    assert describe("audit_rights", {}) == ""
    assert describe("renewal_term", {"automatic": None, "notice_by": []}) == ""
