"""Veridict's time and memory on the dev PDFs.

python -m benchmarks.speed CORPUS               beside pdfplumber's text extraction
python -m benchmarks.speed CORPUS --copies 10   beside a room ten times the size
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import pdfplumber
import pypdfium2

from benchmarks.processes import Cost, measure
from benchmarks.rooms import dev_pdfs

VERIDICT = (sys.executable, "-m", "veridict")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--copies", type=int)
    arguments = parser.parse_args()
    pdfs = dev_pdfs(arguments.corpus)
    pages = sum(len(pypdfium2.PdfDocument(pdf)) for pdf in pdfs)
    print(f"{len(pdfs)} contracts, {pages} pages")
    if arguments.copies:
        review(pdfs, pages, 1)
        review(pdfs, pages, arguments.copies)
        return
    clauses = measure([*VERIDICT, "clauses", *pdfs])
    report("clauses", clauses, pages)
    whole = review(pdfs, pages, 1)
    baseline = extract_with_pdfplumber(pdfs)
    print(
        f"pdfplumber, text only: {baseline:.1f} CPU-s. Clauses take {clauses.cpu / baseline:.3f} "
        f"of that, and the review {whole.cpu / baseline:.3f}."
    )


def review(pdfs: list[Path], pages: int, copies: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        room = copy_into(Path(scratch, "room"), pdfs, copies)
        command = [*VERIDICT, "review", room, "--out", Path(scratch, "out")]
        first, again = measure(command), measure(command)
    report(f"review of {copies * len(pdfs)}", first, copies * pages)
    print(f"  unchanged rerun: {again.cpu:.1f} CPU-s, {again.cpu / first.cpu:.1%} of the first")
    return first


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


def report(job: str, cost: Cost, pages: int) -> None:
    print(
        f"{job}: {cost.cpu:.1f} CPU-s, "
        f"{1000 * cost.cpu / pages:.1f} ms a page, {cost.wall:.0f} s on "
        f"{cost.cpu / cost.wall:.2f} cores, {cost.memory / 2**20:.0f} MB"
    )


if __name__ == "__main__":
    main()
