"""A workspace that the real commands made, with a deal and a decision. It is its own room.

`python -m tests.support.stored_workspace NAME` freezes one as tests/jobs/frozen/NAME.zip.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.processes import contract, make_room, veridict

FROZEN = Path(__file__).parents[1] / "jobs" / "frozen"
NOTE = "Checked with Mary Major."
DEAL = 'target = ["Quarrendon Systems LLC"]\nstructure = "asset_purchase"\nas_of = 2026-01-15\n'


def freeze(name):
    with tempfile.TemporaryDirectory() as scratch:
        room, deal = Path(scratch, "Project Wren"), Path(scratch, "deal.toml")
        make_room(room, {"msa.txt": contract()})
        deal.write_text(DEAL)
        veridict("review", room, "--out", room, "--deal", deal, check=True)
        decision = ("dismiss", "msa.txt", "governing_law", "--by", "Jane Doe", "--note", NOTE)
        veridict("decide", room, *decision, check=True)
        shutil.make_archive(FROZEN / name, "zip", room)


if __name__ == "__main__":
    freeze(sys.argv[1])
