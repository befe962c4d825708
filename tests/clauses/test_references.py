import pytest

from tests.support.outlines import SIGNED, read

AGREEMENT = f"""
    ARTICLE I
    1.01 Goods. This Agreement covers oak.
    1.02 Price.
    (a) ...
    (b) ...
    (c) The Buyer shall pay {{body}}.
    1.03 Term. ...
    1.04 Law. ...
    {SIGNED}
    EXHIBIT A
    1.01 Oak. The price is fixed {{exhibit}}.
"""


def targets(body="", exhibit=""):
    _, outline = read(AGREEMENT.format(body=body, exhibit=exhibit))
    found = (reference.target for reference in outline.references)
    return [None if index is None else outline.clauses[index].number for index in found]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("under Section 1.03", ["1.03"]),
        ("under clause 1.3 of this Agreement", ["1.03"]),
        ("under § 1.04", ["1.04"]),
        ("under Article 1", ["I"]),
        ("under Sections 1.01 (Goods), 1.02(a) and 1.04", ["1.01", "1.02(a)", "1.04"]),
        ("under Section 1.02(a) or (b)", ["1.02(a)", "1.02(b)"]),
        ("under Sections 1.01 through 1.04", ["1.01", "1.02", "1.03", "1.04"]),
        ("under clause (b) above", ["1.02(b)"]),
        ("under paragraph (a) of Section 1.02", ["1.02(a)", "1.02"]),
        ("under Section 1.03(ii)", ["1.03"]),
        ("under Section 1.03, and (b) collect the Goods", ["1.03"]),
        ("under Sections 1.01 and 1.03 and 30 days later", ["1.01", "1.03"]),
        ("as in Exhibit A", ["Exhibit A"]),
        ("under Section 1.01 of Exhibit A", ["1.01 of Exhibit A", "Exhibit A"]),
        ("under Section 9.9 and Schedule 4", [None, None]),
    ],
)
def test_a_reference_finds_its_clause(words, meant):
    assert targets(body=words) == meant


@pytest.mark.parametrize(
    "words",
    [
        "under Section 365(n) of the Bankruptcy Code",
        "under 11 U.S.C. § 101",
        "under Code Section 409A",
        "under Sections 1.01 and 1.02 of the Credit Agreement",
        "under the Lease and Section 1.03 thereof",
    ],
)
def test_a_statute_or_another_agreement_is_no_cross_reference(words):
    assert targets(body=words) == []


def test_an_exhibit_means_its_own_sections_unless_it_names_the_agreement():
    assert targets(exhibit="by Section 1.01") == ["1.01 of Exhibit A"]
    assert targets(exhibit="by Section 1.01 of the Agreement") == ["1.01"]


def test_in_an_amendment_the_agreement_is_another_document():
    _, outline = read("1. This Amendment deletes Section 2 of the Agreement.\n2. ...")
    assert outline.references == ()
