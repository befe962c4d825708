"""Shows that clauses cover the text of every contract in the corpus, once.

    python -m benchmarks.coverage CORPUS

Exits with 1 if a file fails, if less than 99% of its text lies in a clause, or if clauses overlap.
Coverage is of the text that the readers give: it says nothing of text that a reader missed.
"""

import argparse
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from veridict.clauses.checks import LEAST_COVERAGE, ProblemKind, check_outline
from veridict.clauses.outline import build_outline
from veridict.clauses.records import ContractMetadata, clause_records
from veridict.documents.errors import ReadError
from veridict.documents.reading import read_document

FOLDERS = ("cuad/pdf", "cuad/text", "outlines", "questions/documents", "forms", "other_contracts")


@dataclass
class Totals:
    files: int = 0
    clauses: int = 0
    least_coverage: float = 1.0
    seconds: float = 0.0
    problems: Counter[ProblemKind] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)


def measure(path: Path, totals: Totals) -> None:
    totals.files += 1
    try:
        document = read_document(path.read_bytes(), path.name)
    except ReadError as error:
        totals.failures.append(f"{path.name}: {error}")
        return
    started = time.process_time()
    outline = build_outline(document)
    metadata = ContractMetadata(contract_id=path.stem)
    totals.clauses += len(list(clause_records(document, outline, metadata, path.name)))
    totals.seconds += time.process_time() - started
    validation = check_outline(document, outline)
    kinds = [problem.kind for problem in validation.errors]
    totals.problems.update(kinds)
    totals.least_coverage = min(totals.least_coverage, validation.coverage_ratio)
    if validation.coverage_ratio < LEAST_COVERAGE or ProblemKind.OVERLAPPING_CLAUSES in kinds:
        totals.failures.append(f"{path.name}: {', '.join(sorted(set(kinds)))}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    failures = []
    for folder in FOLDERS:
        totals = Totals()
        for path in sorted((corpus / folder).iterdir()):
            if path.suffix != ".jsonl":
                measure(path, totals)
        problems = ", ".join(f"{count} {kind}" for kind, count in totals.problems.items())
        print(
            f"{folder}: {totals.files} files, {totals.clauses} clauses in {totals.seconds:.1f}"
            f" CPU-seconds, least coverage {totals.least_coverage:.2%}, {problems or 'no problems'}"
        )
        failures += totals.failures
    for failure in failures:
        print(f"FAILED {failure}")
    return int(bool(failures))


if __name__ == "__main__":
    raise SystemExit(main())
