"""Model-labelled clauses that are easy to misread. Each file is one batch."""

import json
from pathlib import Path

import pytest

from tests.support.terms import clause_terms

CASES = [
    case
    for path in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for case in map(json.loads, path.read_text("utf-8").splitlines())
    if case["found"]
]


def comparable(value):
    return sorted(value) if isinstance(value, list | tuple) else value


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_a_hard_clause_gives_its_labelled_terms_and_opens_its_conflicts(case):
    terms = clause_terms(case["provision"], case["text"], case["parties"])

    read = {name: comparable(terms.values[name]) for name in case["terms"]}
    assert read == {name: comparable(value) for name, value in case["terms"].items()}
    assert set(case["open_terms"]) <= set(terms.open)
