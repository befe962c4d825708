"""What poor scans cost in f1, on ten dev contracts: `python -m benchmarks.scans CORPUS`."""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.poor_scans import rasterise
from veridict.jobs.progress import ignore
from veridict.jobs.trial import run_trial

CONTRACTS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    cuad = parser.parse_args().corpus / "cuad"
    rows = map(json.loads, (cuad / "labels.jsonl").read_text("utf-8").splitlines())
    chosen = [row for row in rows if row["split"] == "dev"][:CONTRACTS]
    with tempfile.TemporaryDirectory() as scratch:
        scans = Path(scratch)
        labels = scans / "labels.jsonl"
        labels.write_text("".join(json.dumps(row) + "\n" for row in chosen))
        for seed, row in enumerate(chosen):
            rasterise(cuad / "pdf" / f"{row['id']}.pdf", scans / f"{row['id']}.pdf", seed)
        for name, folder in (("digital", cuad / "pdf"), ("scanned", scans)):
            result = run_trial(folder, labels, None, None, None, ignore)
            [default] = [t for t in result.tradeoffs if t.max_error == result.max_error]
            print(
                f"{name}: f1 {result.f1:.3f}, settled {default.settled.value:.3f}, "
                f"of which wrong {default.settled_error.value:.3f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
