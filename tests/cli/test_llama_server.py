"""A review through a real llama.cpp server, whose model cannot read."""

import json
import shutil

import pytest

from tests.support.model_rooms import FILES, RECORDS
from tests.support.processes import make_room, veridict
from tests.support.tiny_model import llama_server, write_model
from veridict import Review
from veridict.analysis.provisions import provisions

pytestmark = pytest.mark.skipif(not shutil.which("llama-server"), reason="needs llama.cpp")

PRESENT = {
    "anti_assignment": "Neither party may assign this Agreement without the prior written consent",
    "governing_law": "This Agreement shall be governed by and construed in accordance with",
    "audit_rights": RECORDS,
}


def test_once_measured_a_model_that_cannot_read_makes_no_settled_cell_worse(tmp_path):
    make_room(tmp_path / "room", {"pellwick.txt": FILES["pellwick.txt"]})
    labels = [f"pellwick.txt,{key},{PRESENT.get(key, '')}" for key in provisions()]
    (tmp_path / "labels.csv").write_text("\n".join(["file,provision,quote", *labels]))

    def run(command, *options):
        done = veridict(command, "room", "--out", "out", "--workers", 1, *options, cwd=tmp_path)
        assert done.returncode == 0, done.stderr

    def review(*options):
        run("review", *options)
        return Review.model_validate_json((tmp_path / "out/review.json").read_bytes())

    alone = review()
    with llama_server(write_model(tmp_path / "tiny.gguf"), "tiny") as url:
        model = ("--model", f"llamacpp:tiny@{url}")
        unmeasured = review(*model)
        run("calibrate", *model, "--labels", "labels.csv")
        measured = review(*model, "--calibration", "out/calibration.json")

    (sent,) = unmeasured.sent
    assert (sent.accepted > 0, sent.failed) == (True, {})
    assert any(cell.rivals for cell in unmeasured.documents[0].provisions.values())

    (result,) = json.loads((tmp_path / "out/calibration.json").read_bytes())["models"]
    assert (result["valid"]["count"] > 0, result["weight"]) == (True, None)
    assert measured.documents[0].provisions == alone.documents[0].provisions
    assert measured.sent == unmeasured.sent
