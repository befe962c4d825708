import pytest

from tests.support.outlines import read
from veridict.clauses.types import classify


def types(text):
    return [found.clause_type for found in classify(*read(text))]


@pytest.mark.parametrize(
    ("expected", "wording"),
    [
        ("Indemnity", "Alder shall defend Birch and hold it harmless against third-party claims."),
        ("Termination", "Either party may terminate this Agreement on ninety days' notice."),
        ("Warranty", "Alder represents and warrants that the timber is sound and seasoned."),
        ("Liability", "In no event shall Alder be liable for indirect or consequential damages."),
        (
            "Confidentiality",
            "Birch shall keep Alder's drawings confidential and not disclose them.",
        ),
        ("IP", "Alder retains all patents, copyrights and trademarks in the designs."),
        ("Payment", "Birch shall pay each invoice within thirty days by wire transfer."),
        ("Definitions", '"Timber" means oak, ash or elm cut in the last two years.'),
        ("Other", "This Agreement is governed by the laws of the State of Oregon."),
    ],
)
def test_wording_alone_gives_the_type(expected, wording):
    assert types(wording) == [expected]


def test_a_heading_settles_wording_that_could_be_anything():
    wording = "See the attached policy."
    assert types(f"1. Confidentiality. {wording}\n2. Fees. {wording}") == [
        "Confidentiality",
        "Payment",
    ]


def test_a_heading_about_determinations_does_not_announce_termination():
    assert types("1. Determinations. The surveyor's decision is final and binding.") == ["Other"]


def test_an_item_takes_the_type_of_its_lead_in():
    text = "1. Birch may terminate this Agreement if Alder:\n(a) moves its mill; or\n(b) is sold."
    assert types(text) == ["Termination"] * 3


def test_a_general_heading_passes_nothing_down():
    text = (
        "9. General\n9.1 Alder shall indemnify Birch against all claims.\n9.2 Oregon law governs."
    )
    assert types(text)[1:] == ["Indemnity", "Other"]


def test_wording_that_the_model_does_not_know_is_marked_uncertain():
    (found,) = classify(*read("Zyx qwv plugh."))
    assert found.is_uncertain
    assert found.runner_up != found.clause_type
