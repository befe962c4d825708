"""Scores the end of the first term against the lawyers' `expiration_date` labels of CUAD.

    python -m benchmarks.dates CORPUS [--split dev]

Only labels that give a whole date count. A date is right within one day, since the labels mostly
give the anniversary and Veridict gives the day before it. The jury is left out, so this measures
the reading and the arithmetic, and not whether a date is settled.
"""

import argparse
import json
from collections import Counter
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from benchmarks.terms import load
from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.durations.reading import read_duration
from veridict.deal.dates.reckoning import end_of


def labelled(answer: str) -> date | None:
    for form in ("%m/%d/%y", "%m/%d/%Y", "%d/%m/%Y"):
        with suppress(ValueError):
            return datetime.strptime(answer.strip(), form).date()
    return None


def verdict(path: Path, wanted: date) -> str:
    endings = read_duration(Case(load(path), ())).endings
    found = end_of(endings[0], endings[0].since) if endings else None
    if found is None:
        return "no date"
    return "right" if abs((found - wanted).days) <= 1 else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=("train", "dev"), default="train")
    options = parser.parse_args()
    cuad, tally = options.corpus / "cuad", Counter[str]()
    for row in map(json.loads, (cuad / "labels.jsonl").read_text("utf-8").splitlines()):
        answer = row["provisions"].get("expiration_date", {}).get("answer")
        if row["split"] == options.split and (wanted := labelled(answer or "")):
            tally[verdict(cuad / "text" / f"{row['id']}.txt", wanted)] += 1
    print(f"{tally.total()} labelled:", ", ".join(f"{n} {name}" for name, n in tally.most_common()))


if __name__ == "__main__":
    main()
