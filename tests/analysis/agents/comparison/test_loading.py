import re
from pathlib import Path

import pytest

from tests.support.comparison import case_of, deviations, library_of
from veridict.analysis.agents.comparison import (
    Count,
    Prevalence,
    load_library,
    mistakes,
    profile_of,
)
from veridict.analysis.agents.comparison.prevalence import shipped_survey
from veridict.errors import InputError

RENEWS = (
    "This Agreement renews automatically for successive terms of 12 months unless either party "
    "gives notice at least {} days before the end of the term."
)
TOLD = 'type = "non_standard"\nseverity = "low"\ndescription = "Differs."\n'
MINE = f"[renewal_term.positions.mine]\n{TOLD}"
TIGHTER = (
    f'[renewal_term.positions.early_notice]\n{TOLD}term = "notice_period"\nat_most = "30 days"'
)


def test_our_library_passes_the_checks_that_a_users_must():
    for entry in load_library().entries.values():
        assert list(mistakes.in_entry(entry, entry.positions)) == []


def test_a_position_of_the_same_name_replaces_ours_and_changes_the_digest(tmp_path):
    library, case = library_of(tmp_path, TIGHTER), case_of("renewal_term", RENEWS.format(60))
    assert (list(deviations(case)), list(deviations(case, library))) == ([], ["early_notice"])
    assert library.digest != load_library().digest


def test_a_position_can_be_dropped(tmp_path):
    library = library_of(tmp_path, '[renewal_term]\nwithout = ["early_notice"]')
    assert not deviations(case_of("renewal_term", RENEWS.format(200)), library)


@pytest.mark.parametrize(
    ("provision", "wording", "position"),
    [
        ("renewal_term", RENEWS, "notice_period"),
        ("payment_terms", "Customer shall pay within {} days after the invoice.", "slow_payment"),
        ("insurance", "Supplier shall insure the goods for {} days.", "wording"),
    ],
)
def test_wording_alone_gives_positions(tmp_path, provision, wording, position):
    standard = wording.format(20).replace("Supplier", "{supplier}")
    library = library_of(tmp_path, f'[{provision}]\nstandard = "{standard}"')
    assert not deviations(case_of(provision, wording.format(20)), library)
    assert list(deviations(case_of(provision, wording.format(45)), library)) == [position]


def test_a_provision_of_the_users_own_is_found_by_its_heading(tmp_path):
    library = library_of(
        tmp_path,
        '[force_majeure]\nheadings = "force majeure"\nstandard = "Floods excuse delay."\n'
        f'[force_majeure.positions.strikes]\n{TOLD}says = "strike*"',
    )
    case = case_of("insurance", "Cover is kept.", "Force Majeure. Strikes excuse any delay.")
    assert case.cut(deviations(case, library)["strikes"].span) == "Strikes excuse any delay."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", " has no entries"),
        ('[renewal_terms]\nstandard = "A."', "renewal_terms: is not a known provision (did you"),
        ('[insurance]\nfallback = "A."', "insurance.standard: is missing"),
        ('[insurance]\nstandard = "{vendor} pays."', "insurance.standard: should have only"),
        ('[renewal_term]\nwithout = ["early"]', "renewal_term.without[1]: is not a position"),
        ('[renewal_term]\nnot_for = ["Mergers"]', "renewal_term.not_for[1]: should be one of"),
        ('[renewal_term]\nstandrd = "A."', "renewal_term.standrd: is not a known key"),
        (MINE, "positions.mine: should have a term"),
        (MINE + 'term = "renewal_month"\nat_most = 3', "mine.term: is not a term"),
        (MINE + 'term = "notice_period"\nat_most = 3', "mine.at_most: should be a period"),
        (MINE + 'term = "automatic"\nexpected = "no"', "mine.expected: should be true or false"),
        (MINE + "says = '(a+)+\\d'", "mine.says[1]: should be plain words"),
        (MINE + 'says = "renew"\nfavours = "us"', "mine.favours: should be notice_by or"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"firm\.toml.*{re.escape(message)}"):
        library_of(tmp_path, text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_gives_the_same_library(tmp_path, encoding):
    (tmp_path / "saved.toml").write_bytes(TIGHTER.replace("\n", "\r\n").encode(encoding))
    assert load_library([tmp_path / "saved.toml"]).digest == library_of(tmp_path, TIGHTER).digest


def test_the_shipped_counts_are_of_the_shipped_positions():
    counted = {feature: count.fingerprint for feature, count in shipped_survey().counts.items()}
    entries = load_library().entries.values()
    assert counted == {
        e.feature(name): e.fingerprint(name) for e in entries for name in e.positions
    }


def test_a_changed_position_does_not_borrow_our_count(tmp_path):
    prevalence = Prevalence(library_of(tmp_path, TIGHTER))
    assert prevalence.sentence("renewal_term.early_notice") is None
    assert prevalence.sentence("") is None
    assert "CUAD" in prevalence.sentence("renewal_term.long_renewal")


def test_the_room_counts_only_contracts_in_which_the_point_could_be_read():
    library = load_library()
    cases = [case_of("renewal_term", RENEWS.format(n)) for n in (30, 60, 200, "ten (200)")]
    prevalence = Prevalence(library, (profile_of(case, library) for case in cases))
    assert prevalence.in_room("renewal_term.early_notice") == Count(1, 3)
    sentence = prevalence.sentence("renewal_term.early_notice")
    assert sentence.endswith("1 of 3 comparable contracts in this room. Machine-read.")


def test_the_examples_in_the_manual_load(tmp_path):
    manual = (Path(__file__).parents[4] / "docs/library.md").read_text("utf-8")
    library = library_of(tmp_path, "".join(re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)))
    assert list(library.entries["force_majeure"].positions) == ["strikes"]
    assert "notice_period" in library.entries["renewal_term"].positions
