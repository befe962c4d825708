import pytest

from veridict.analysis.findings import Doubt
from veridict.documents.model import Flag, FlagKind
from veridict.reports import wording
from veridict.results.documents import Status


def test_every_status_flag_and_doubt_has_words():
    assert set(wording.STATUSES) == set(Status)
    assert set(wording.FLAGS) == set(FlagKind)
    assert set(wording.DOUBTS) == set(Doubt)


@pytest.mark.parametrize(
    ("probability", "words"),
    [(1.0, "over 99%"), (0.996, "over 99%"), (0.5, "50%"), (0, "under 1%")],
)
def test_a_chance_is_never_rounded_to_certainty(probability, words):
    assert wording.chance(probability) == words


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (1_250_000.0, "1,250,000"),
        (0.0075, "0.0075"),
        (0, "0"),
        (False, "No"),
        (("asset_sale", "merger"), "asset sale, merger"),
        ("Acme_US", "Acme_US"),
    ],
)
def test_a_term_is_written_out_without_rounding(value, words):
    assert wording.term_value(value) == words


@pytest.mark.parametrize(
    ("name", "value", "reading"),
    [
        ("threshold_percent", 50.0, ("Stake that counts", "50%")),
        ("renewal_months", 1, ("Renewal", "1 month")),
        ("notice_days", None, ("Notice", "Not stated")),
        ("triggers", ("undefined",), ("Events that count", "“change of control” is not defined")),
    ],
)
def test_a_term_is_read_with_its_unit_on_the_figure(name, value, reading):
    assert wording.term_reading(name, value) == reading


@pytest.mark.parametrize(
    ("section", "page", "words"),
    [
        ("14.2(a)", 3, "§ 14.2(a), p. 3"),
        ("Exhibit A", None, "Exhibit A"),
        ("VIII", None, "§ VIII"),
        ("2.3 of Annex A", None, "§ 2.3 of Annex A"),
        ("Schedule", 2, "Schedule, p. 2"),
        (None, 9, "p. 9"),
    ],
)
def test_a_place_is_cited_as_a_lawyer_would(section, page, words):
    assert wording.citation(section, page).replace("\xa0", " ") == words


def test_runs_of_pages_are_given_as_ranges():
    flag = Flag(FlagKind.WEAK_SCAN, "Hard to read.", (1, 2, 3, 7, 9, 10))
    assert wording.flag_name(flag) == "Weak scan (pp. 1–3, 7, 9–10)"


def test_a_long_text_is_cut_at_a_word_and_says_so():
    assert wording.opening("Seller shall,\nwithin ten days, pay.", 17) == "Seller shall…"
