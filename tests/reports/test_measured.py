"""The figures that the app shows are those that the manual reports."""

import re
from pathlib import Path

from veridict.analysis.provisions import provisions
from veridict.reports.measured import measured

MANUAL = (Path(__file__).parents[2] / "docs" / "accuracy.md").read_text("utf-8")


def test_each_provision_has_the_manuals_precision_and_recall():
    rows = re.findall(r"^\| ([^|†]+?)(?: †)? \| (\d+) \| (\d+) \| (\S+) \| (\S+) \|$", MANUAL, re.M)
    assert rows == [
        (
            provisions()[key].name,
            str(each.labelled),
            str(each.found),
            f"{each.right / each.found:.2f}",
            f"{each.right / each.labelled:.2f}",
        )
        for key, each in measured().provisions.items()
    ]
    assert f"the {measured().contracts} `dev` contracts" in MANUAL


def test_each_accepted_error_has_the_manuals_count():
    rows = re.findall(r"^\| ([\d.]+)% \| \S+ \| \S+ \((\d+) of ([\d,]+);", MANUAL, re.M)
    shown = [(f"{s.max_error * 100:g}", str(s.wrong), f"{s.cells:,}") for s in measured().settled]
    assert rows == shown
    assert (measured().at(0.01).max_error, measured().at(0.015)) == (0.01, None)
