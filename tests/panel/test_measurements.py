import json

import pytest

from veridict.errors import InputError
from veridict.panel.measurements import Weight, read_calibration

RATE = {"count": 9, "total": 10, "value": 0.9, "low": 0.6, "high": 0.98}
FIRST_FORMAT = {
    "format_version": 1,
    "prompt_version": 1,
    "jury": "0123456789abcdef",
    "contracts": 2,
    "cells": 10,
    "draws": 6,
    "models": [
        {
            "model": "local:a",
            "server": "",
            **dict.fromkeys(("valid", "accuracy", "sensitivity", "specificity"), RATE),
            "weight": {"found": 0.5, "not_found": 0.25},
            "no_weight": None,
        }
    ],
    "joint_errors": [{"first": "a", "second": "a", "observed": RATE, "if_independent": 0.01}],
    "thresholds": [{"max_error": 0.01, "k": 4.5, "settled": RATE, "error": RATE}],
}
"""Never edit this: every release must open it."""
TEXT = json.dumps(FIRST_FORMAT, indent=2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_opens_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "calibration.json"
    path.write_text(TEXT, encoding, newline="\r\n")
    calibration = read_calibration(path)
    assert calibration.models[0].weight == Weight(found=0.5, not_found=0.25)
    path.write_bytes(calibration.to_json())
    assert read_calibration(path) == calibration


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "cannot be read"),
        (TEXT[:50], "not JSON"),
        ("[]", "not a calibration"),
        (TEXT.replace('"format_version": 1', '"format_version": 2'), "later release"),
        (TEXT.replace("0.25", "-1"), "weight.not_found"),
        (TEXT.replace("4.5", "NaN"), "thresholds.0.k"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, text, cause):
    path = tmp_path / "mine.json"
    if text:
        path.write_text(text)
    with pytest.raises(InputError, match=f"mine.json.*{cause}"):
        read_calibration(path)
