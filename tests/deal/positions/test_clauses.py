from pathlib import Path

import pytest

from tests.support.deals import contract, position

LETTERS = {
    "consent": "c",
    "termination_right": "t",
    "payment": "p",
    "notice": "n",
    "none": "-",
    "review": "r",
}
LINES = Path(__file__).with_name("clauses.txt").read_text("utf-8").splitlines()
CASES = [
    pytest.param(*line.split(" | "), id=f"line {number}")
    for number, line in enumerate(LINES, start=1)
    if not line.startswith("#")
]


@pytest.mark.parametrize(("who", "expected", "clause"), CASES)
def test_a_clause_gives_the_matrixs_action_under_each_structure(who, expected, clause):
    outcomes = position(contract(clause, *who.split("/"))).by_structure.values()
    actions = [LETTERS[outcome.action] for outcome in outcomes]

    assert all(map(str.__contains__, expected.split(), actions)), actions
