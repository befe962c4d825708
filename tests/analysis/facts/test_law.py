import pytest

from tests.support.papers import facts_of, paper
from veridict.analysis.facts.law import choice_of_law

OHIO = "This Agreement is governed by the laws of Ohio."


@pytest.mark.parametrize(
    ("clause", "law"),
    [
        ("THIS AGREEMENT SHALL BE GOVERNED BY THE LAWS OF THE STATE OF NEW JERSEY.", "New Jersey"),
        ("West Virginia law governs this Agreement.", "West Virginia"),
        ("This Agreement is governed by English law.", "England and Wales"),
        ("This Agreement shall be construed under Swiss substantive law.", "Switzerland"),
        ("The laws of the People’s Republic of China apply to this Contract.", "China"),
        ("This Agreement is governed by the laws of the Republic of China.", "Taiwan"),
        ("This Deed is governed by the law in force in Victoria, Australia.", "Victoria"),
        ("This Agreement is governed by the laws of the Kingdom of Tonga.", "Tonga"),
        ("The laws of the United States and the State of Iowa govern this Agreement.", "Iowa"),
        ("This Lease is governed by the laws of Quebec and the laws of Canada.", "Quebec"),
        ("The internal laws (and not the conflicts rules) of Utah govern this Lease.", "Utah"),
        ("This Agreement is made in Maine and governed by the laws of that State.", "Maine"),
        ("This Agreement is governed by Utah law and not by the laws of Idaho.", "Utah"),
        ("Tarn, organized under the laws of Utah, agrees that Iowa law governs.", "Iowa"),
        ("The courts of Utah shall apply the laws of Japan, not those of Utah, to it.", "Japan"),
        ("This Agreement is to be read under Delaware law.", "Delaware"),
        ("The parties choose New York law.", "New York"),
        ("Governing Law\tDelaware", "Delaware"),
        ("Governing Law: State of New York", "New York"),
        ("Governing Law\tThe laws of Ireland", "Ireland"),
        ("Governing State: Oregon", "Oregon"),
    ],
)
def test_the_chosen_law_has_one_name_however_it_is_written(clause, law):
    choice = choice_of_law(paper(clause))
    assert (choice.law, choice.in_doubt) == (law, False)
    assert facts_of(clause).governing_law == law


@pytest.mark.parametrize(
    "clause",
    [
        "Tarn is incorporated and existing under the laws of Utah, subject to this Lease.",
        "Supplier shall comply with the laws of Utah that govern privacy under this Agreement.",
        "Disputes under this Agreement go to the courts of Utah.",
        "This Agreement is subject to the export laws of the United States.",
        "This Agreement is governed by the laws of the Governing State.",
        "This Agreement is governed by the laws of the state where Customer resides.",
    ],
)
def test_naming_a_place_or_its_law_is_not_choosing_it(clause):
    assert choice_of_law(paper(clause)) is None


@pytest.mark.parametrize(
    ("text", "law"),
    [
        ("This Agreement is governed by the laws of the State of [***].", None),
        (f"{OHIO}\nThis Agreement shall be construed under Texas law.", "Ohio"),
        ("This Agreement is governed by the laws of Ohio and the laws of Japan.", "Ohio"),
    ],
)
def test_a_redacted_or_double_choice_is_in_doubt(text, law):
    choice = choice_of_law(paper(text))
    assert (choice.law, choice.in_doubt) == (law, True)


def test_the_law_of_a_side_issue_casts_no_doubt():
    choice = choice_of_law(paper(f"Inventorship is governed by the laws of Japan.\n{OHIO}"))
    assert (choice.law, choice.in_doubt) == ("Ohio", False)


def test_given_evidence_is_read_first():
    document = paper(f"{OHIO}\nThis Guaranty is governed by Texas law.")
    choice = choice_of_law(document, [document.blocks[1].span])
    assert (choice.law, choice.law_span) == ("Texas", document.blocks[1].span)


@pytest.mark.parametrize(
    ("clause", "forum", "arbitration"),
    [
        ("Each party submits to the courts in Washington County, Oregon.", "Oregon", False),
        ("The courts of England have exclusive jurisdiction.", "England and Wales", False),
        ("Suit must be brought in the United States District Court for Utah.", "Utah", False),
        ("Tarn, a Texas company, consents to the jurisdiction of Iowa courts.", "Iowa", False),
        ("The parties submit to the jurisdiction of the courts of Lyon.", "Lyon", False),
        ("Any dispute shall be arbitrated in Seattle, Washington.", "Washington", True),
        (
            "Disputes shall be settled by arbitration in English. The seat of arbitration is "
            "Singapore. Interim relief may be brought in the courts of Utah.",
            "Singapore",
            True,
        ),
        ("Disputes go to arbitration in London.", "London", True),
        ("The parties shall arbitrate all disputes in Toronto.", "Toronto", True),
        ("No dispute shall be submitted to arbitration.", None, False),
        ("It ends if a petition is filed in any court of Utah.", None, False),
    ],
)
def test_forum_and_arbitration_are_found_elsewhere_in_the_contract(clause, forum, arbitration):
    document = paper(f"{OHIO}\n{clause}")
    choice = choice_of_law(document, [document.blocks[0].span])
    assert (choice.law, choice.forum, choice.arbitration) == ("Ohio", forum, arbitration)
    assert forum is None or document.blocks[1].span.contains(choice.forum_span)


def test_the_courts_of_that_state_are_those_of_the_chosen_law():
    clause = (
        "Ohio law governs this Agreement, and suits must be brought in the courts of that State."
    )
    assert choice_of_law(paper(clause)).forum == "Ohio"
