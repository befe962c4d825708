"""Veridict's CPU time beside pdfplumber's, on the dev PDFs: `python -m benchmarks.speed CORPUS`."""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path

import pdfplumber
import pypdfium2

from benchmarks.processes import Cost, measure

VERIDICT = (sys.executable, "-m", "veridict")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "--copies", type=int, default=0, help="also review this many copies of each"
    )
    arguments = parser.parse_args()
    pdfs = dev_pdfs(arguments.corpus)
    pages = sum(len(pypdfium2.PdfDocument(pdf)) for pdf in pdfs)
    baseline = extract_with_pdfplumber(pdfs)
    print(f"{len(pdfs)} contracts, {pages} pages. pdfplumber, text only: {baseline:.1f} CPU-s")
    report("clauses", measure([*VERIDICT, "clauses", *pdfs]), pages, baseline)
    for copies in filter(None, (1, arguments.copies)):
        with tempfile.TemporaryDirectory() as scratch:
            room = copy_into(Path(scratch, "room"), pdfs, copies)
            review = [*VERIDICT, "review", room, "--out", Path(scratch, "out")]
            first, again = measure(review), measure(review)
        report(f"review of {copies * len(pdfs)}", first, copies * pages, copies * baseline)
        print(f"  unchanged rerun: {again.cpu:.1f} CPU-s, {again.cpu / first.cpu:.1%} of the first")


def dev_pdfs(corpus: Path) -> list[Path]:
    rows = map(json.loads, (corpus / "cuad/labels.jsonl").read_text("utf-8").splitlines())
    return [corpus / "cuad/pdf" / f"{row['id']}.pdf" for row in rows if row["split"] == "dev"]


def extract_with_pdfplumber(pdfs: list[Path]) -> float:
    started = time.process_time()
    for pdf in pdfs:
        with pdfplumber.open(pdf) as document:
            for page in document.pages:
                page.extract_text()
                page.close()
    return time.process_time() - started


def copy_into(room: Path, pdfs: list[Path], copies: int) -> Path:
    """Each copy ends in a comment of its own, so that none is skipped as a duplicate."""
    room.mkdir()
    for copy in range(copies):
        for pdf in pdfs:
            (room / f"{copy}-{pdf.name}").write_bytes(pdf.read_bytes() + b"\n%% copy %d\n" % copy)
    return room


def report(job: str, cost: Cost, pages: int, baseline: float) -> None:
    print(
        f"{job}: {cost.cpu:.1f} CPU-s, {cost.cpu / baseline:.3f} of pdfplumber, "
        f"{1000 * cost.cpu / pages:.1f} ms a page, {cost.wall:.0f} s on "
        f"{cost.cpu / cost.wall:.2f} cores, {cost.memory / 2**20:.0f} MB"
    )


if __name__ == "__main__":
    main()
