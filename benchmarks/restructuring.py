"""What it costs to change the deal's structure, beside the first review of every corpus PDF.

python -m benchmarks.restructuring CORPUS
"""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.processes import Cost, measure
from benchmarks.speed import VERIDICT


def review(room: Path, scratch: Path, target: list[str], structure: str) -> Cost:
    deal = scratch / "deal.toml"
    deal.write_text(f'target = {json.dumps(target)}\nstructure = "{structure}"\n', "utf-8")
    return measure([*VERIDICT, "review", room, "--out", scratch / "out", "--deal", deal])


def one_party_of_each(corpus: Path) -> list[str]:
    """So that the target is a party to most contracts, as in a real room."""
    rows = map(json.loads, (corpus / "cuad/labels.jsonl").read_text("utf-8").splitlines())
    names = (party for row in rows for party in row["parties"][:1])
    return sorted({name for name in names if name.isascii()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    target = one_party_of_each(corpus)
    with tempfile.TemporaryDirectory() as scratch:
        first = review(corpus / "cuad/pdf", Path(scratch), target, "stock_purchase")
        again = review(corpus / "cuad/pdf", Path(scratch), target, "asset_purchase")
    print(
        f"First review: {first.cpu:.0f} CPU-s, {first.memory / 2**20:.0f} MB. Another structure: "
        f"{again.cpu:.1f} CPU-s, {again.cpu / first.cpu:.1%} of that."
    )
