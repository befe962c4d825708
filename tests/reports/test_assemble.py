from datetime import date
from itertools import permutations

import pytest

from tests.support import stored_matter as sample
from veridict.results.assemble import RoomFile, assemble, originals, review_json
from veridict.results.review import Review
from veridict.store.store import Store


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    with Store.in_folder(tmp_path_factory.mktemp("store")) as store:
        return assemble(sample.ROOM, sample.fill(store.only_matter()), 0.025)


def test_every_file_has_a_row_in_the_rooms_order(review):
    assert [(file.status, file.duplicate_of) for file in review.documents] == [
        ("container", None),
        ("reviewed", None),
        ("duplicate", "Heliotrope.zip/supply.gazebo"),
        ("unreadable", None),
    ]


def test_a_quote_is_cut_from_the_text_with_its_page_and_section(review):
    cell = review.documents[1].provisions["anti_assignment"]
    (evidence,) = cell.evidence
    assert (evidence.quote, evidence.page, evidence.section) == (sample.WORDING, 2, "4.2")
    assert (cell.settled, cell.open_terms, cell.terms["days"]) == (True, ("days",), 30)
    assert cell.term_sources[0].quote == sample.PREAMBLE


def test_only_an_unsettled_not_found_keeps_its_candidates(review):
    cells = review.documents[1].provisions
    assert (cells["audit_rights"].settled, cells["audit_rights"].evidence) == (True, ())
    assert not cells["change_of_control"].settled
    assert cells["change_of_control"].evidence[0].quote == sample.WORDING


def test_facts_have_their_words_and_an_ambiguous_date_is_open(review):
    file = review.documents[1]
    assert (file.agreement_date, file.open_facts) == (date(2025, 3, 4), ("agreement_date",))
    assert {name: found[0].quote for name, found in file.fact_evidence.items()} == {
        "parties": "Zanzibar Ströme GmbH",
        "agreement_date": "03/04/2025",
    }


def test_the_users_own_level_is_among_the_choices(review):
    costs = {choice.max_error: choice.cells_to_review for choice in review.error_choices}
    assert list(costs) == sorted(costs)
    assert costs[0.025] == 1


def test_review_json_reads_back_as_the_same_review(review):
    assert Review.model_validate_json(review_json(review)) == review


@pytest.mark.parametrize(
    "names",
    [
        ("z/deep/master agreement.pdf", "Copy of msa.pdf", "msa - Copy.pdf", "msa (1).pdf"),
        ("Copyright licence.pdf", "a_copy.pdf", "Duplicates/a.pdf"),
        ("MSA Execution Copy.pdf", "MSA Execution Copy (2).pdf"),
        ("msa.pdf", "a.zip/msa.pdf"),
    ],
)
def test_the_original_is_the_least_like_a_copy_in_any_order(names):
    for order in permutations(names):
        assert originals(RoomFile(name, "id") for name in order) == {"id": names[0]}


def test_heard_cells_and_terms_show_their_rivals(tmp_path):
    with Store.in_folder(tmp_path) as store:
        review = assemble(sample.ROOM, sample.hear(sample.fill(store.only_matter())), 0.01)
    cells = review.documents[1].provisions
    days, control = cells["anti_assignment"].term_rivals["days"], cells["change_of_control"]
    assert [(rival.value, rival.votes) for rival in days] == [(30, 2), ("unclear", 1)]
    assert (control.settled, control.unmeasured) == (True, ("weak_scan", "unmeasured_models"))
