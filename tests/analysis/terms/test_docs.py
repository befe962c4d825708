from pathlib import Path

import pytest

from tests.support.terms import clause_terms
from veridict.analysis.terms.reading import READERS

PAGE = (Path(__file__).parents[3] / "docs/terms.md").read_text("utf-8")


@pytest.mark.parametrize("provision", sorted(READERS))
def test_the_manual_lists_exactly_the_terms_that_are_read(provision):
    table = PAGE.split(f"## `{provision}`")[1].split("\n## ")[0]
    listed = [row.split("`")[1] for row in table.splitlines() if row.startswith("| `")]

    assert listed == list(clause_terms(provision, "Fees are due monthly.").values)
