import json

import pytest
from openpyxl import load_workbook
from typer.testing import CliRunner

from tests.support.processes import contract, make_room
from veridict import review
from veridict.cli.app import app
from veridict.errors import InputError


def audit(*arguments):
    return CliRunner().invoke(app, ["audit", *map(str, arguments)], catch_exceptions=False).stdout


def test_a_sample_is_drawn_checked_and_certified_in_the_deliverables(tmp_path):
    room, out = make_room(tmp_path / "room", {"msa.txt": contract()}), tmp_path / "out"
    review(room, out, workers=1)
    assert "audit 1.xlsx" in audit(out, "--bound", "30%", "--seed", 7)
    with pytest.raises(InputError, match="seed 7"):
        audit(out, "--seed", 8)

    book = load_workbook(out / "audit 1.xlsx")
    rows = list(book.active.iter_rows(min_row=2))
    for row in rows:
        row[5].value = "Right"
    rows[0][5].value = "yes"
    book.save(out / "audit 1.xlsx")
    with pytest.raises(InputError, match=r"audit 1\.xlsx, row 2"):
        audit(out, "--verdicts", out / "audit 1.xlsx", "--by", "AB")
    rows[0][5].value = "right"
    book.save(out / "audit 1.xlsx")
    said = audit(out, "--verdicts", out / "audit 1.xlsx", "--by", "AB")

    certificate = json.loads((out / "review.json").read_bytes())["certificate"]
    assert certificate["found"]["checked"] + certificate["not_found"]["checked"] == len(rows)
    assert 0 < certificate["error_bound"] <= 0.3
    assert "With 95% confidence" in said
    assert review(room, out, workers=1).certificate.checked_by == ("AB",)
