import json

import pytest

from tests.support.processes import veridict

LAW = "This Agreement is governed by the laws of the State of Delaware."
ASSIGNMENT = "Neither party may assign this Agreement without the consent of the other party."
CONTRACT = f"""SUPPLY AGREEMENT

This Agreement is between Orvanta Castings LLC ("Supplier") and Pellwick Foods Inc. ("Customer").

1. Assignment. {ASSIGNMENT}

2. Governing Law. {LAW}
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "supply.txt").write_text(CONTRACT)
    (tmp_path / "empty.pdf").touch()
    (tmp_path / "labels.csv").write_text(
        "file,provision,quote\n"
        f"supply.txt,governing_law,{LAW}\n"
        "supply,anti_assignment,Words that stand in quite another part of the contract\n"
        "supply.txt,insurance,\n"
        f"empty.pdf,governing_law,{LAW}\n"
    )
    return tmp_path


def test_a_wrong_quote_and_an_unread_file_both_count_against_us(folder):
    result = json.loads(veridict("evaluate", folder, "--json").stdout)
    assert result["contracts"] == 2
    assert (result["precision"]["count"], result["precision"]["total"]) == (1, 2)
    assert (result["recall"]["count"], result["recall"]["total"]) == (1, 3)
    assert result["not_reviewed"] == ["empty.pdf"]
    assert [m["provision"] for m in result["mistakes"]] == ["anti_assignment", "governing_law"]


def test_the_scorecard_shows_the_chosen_error_and_each_provision(folder):
    scorecard = veridict("evaluate", folder, "--max-error", "2%").stdout
    assert "2% (chosen)" in scorecard
    assert ["Governing", "law", "2", "1", "100%", "50%"] in map(str.split, scorecard.splitlines())


def test_a_label_for_a_missing_file_stops_before_any_work(folder):
    (folder / "empty.pdf").unlink()
    run = veridict("evaluate", folder)
    assert run.returncode == 2
    assert "labels.csv: empty.pdf is not in" in run.stderr
