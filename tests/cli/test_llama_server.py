"""A review through a real llama.cpp server, whose model cannot read."""

import json
import shutil

import pytest

from tests.support.model_rooms import FILES, RECORDS
from tests.support.processes import make_room, veridict
from tests.support.tiny_model import llama_server, write_model
from veridict import review

pytestmark = pytest.mark.skipif(not shutil.which("llama-server"), reason="needs llama.cpp")

CONTRACT = FILES["pellwick.txt"]
LABELLED = {f"{day}.txt": CONTRACT.replace("March 3", f"May {day}") for day in range(1, 13)}
LABELS = "file,provision,quote\n" + "".join(
    f'{name},audit_rights,"{RECORDS}"\n{name},expiration_date,\n' for name in LABELLED
)


def test_once_measured_a_model_that_cannot_read_makes_no_settled_cell_worse(tmp_path):
    room, out = make_room(tmp_path / "room", {"pellwick.txt": CONTRACT}), tmp_path / "out"
    labelled = make_room(tmp_path / "labelled", LABELLED | {"labels.csv": LABELS})
    settings = tmp_path / "settings.toml"
    settings.write_text("calibration = 'out/calibration.json'")

    alone = review(room, out)
    with llama_server(write_model(tmp_path / "tiny.gguf"), "tiny") as url:
        model = f"llamacpp:tiny@{url}"
        unmeasured = review(room, out, models=model)
        done = veridict("calibrate", labelled, "--out", out, "--model", model, "--workers", 1)
        assert done.returncode == 0, done.stderr
        with pytest.warns(UserWarning, match="earned no weight"):
            measured = review(room, out, models=model, settings=settings)

    (sent,) = unmeasured.sent
    assert (sent.accepted > 0, sent.failed) == (True, {})
    assert any(cell.rivals for cell in unmeasured.documents[0].provisions.values())

    (result,) = json.loads((out / "calibration.json").read_bytes())["models"]
    assert (result["weight"], result["no_weight"]) == (None, "no_better_than_chance"), done.stdout
    assert measured.documents == alone.documents
    assert measured.sent == unmeasured.sent
