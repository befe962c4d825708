import pytest

from tests.support.outlines import WORDING, read


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("2.1 Limitation of Liability. ...", "Limitation of Liability"),
        ("2.1 Limitation of liability. ...", "Limitation of liability"),
        ("2.1 Fees; No Set-Off: ...", "Fees; No Set-Off"),
        ("2.1 U.S. Export Rules. ...", "U.S. Export Rules"),
        ("2.1 Rule 16b-3 Matters. ...", "Rule 16b-3 Matters"),
        ("2.1 Certain Section 16 Matters. ...", "Certain Section 16 Matters"),
        ("2.1 Buyer May Inspect. ...", "Buyer May Inspect"),
        ("2.1 GOVERNING LAW ...", "GOVERNING LAW"),
        ("2.1 Information Supplied ...", "Information Supplied"),
        ("2.1 What happens on exit** ...", "What happens on exit"),
        ("2.1 - Delivery\n...", "Delivery"),
        ("ARTICLE II\nSALE OF GOODS\n...", "SALE OF GOODS"),
        ("2.1\nDelivery. ...", "Delivery"),
    ],
)
def test_a_heading_is_parted_from_its_wording(text, title):
    document, outline = read(text)
    (clause,) = outline.clauses
    assert clause.title == title
    assert document.text[clause.body_start :].strip() == WORDING


@pytest.mark.parametrize(
    "wording",
    [
        "The Buyer shall pay. Time is short.",
        "Licensor owns all improvements. ...",
        "Payment due within 30 days. ...",
        "Alder Ltd** shall deliver the Goods.",
        "Alder Trading Co., Ltd. (the Agent) shall sell the Goods.",
        "THE SOFTWARE IS PROVIDED AS IS.",
    ],
)
def test_wording_is_never_lost_in_a_heading(wording):
    (clause,) = read(f"2.1 {wording}")[1].clauses
    assert (clause.title, clause.body_start) == (None, len("2.1 "))


def test_a_list_item_in_capitals_is_wording():
    clauses = read("1. The Supplier shall provide:\n(a) Hosting\n(b) Disaster Recovery")[1].clauses
    assert [clause.title for clause in clauses] == [None, None, None]
