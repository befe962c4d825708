"""Scores the finding of personal data on model-labelled passages, or lists what contracts give.

    python -m benchmarks.masking [--verbose]
    python -m benchmarks.masking --contracts FOLDER

An item is found if every letter and digit of it is masked. A false alarm touches no label.
"""

import argparse
import re
import time
import tomllib
from collections import Counter
from pathlib import Path

from veridict.masking.finding import find_personal

_LABEL = re.compile(r"\{(\w+)\|([^}]*)\}")


def unlabelled(passage: str) -> tuple[str, list[tuple[str, int, int]]]:
    labels = []
    for label in _LABEL.finditer(passage):
        start = len(_LABEL.sub(r"\2", passage[: label.start()]))
        labels.append((label[1], start, start + len(label[2])))
    return _LABEL.sub(r"\2", passage), labels


def score(name: str, passages: list[str], verbose: bool) -> None:
    labelled, found, alarms, raised = Counter(), Counter(), 0, 0
    for text, labels in map(unlabelled, passages):
        spans = [item.span for item in find_personal(text)]
        masked = {at for span in spans for at in range(span.start, span.end)}
        for kind, start, end in labels:
            is_found = all(at in masked or not text[at].isalnum() for at in range(start, end))
            labelled[kind] += 1
            found[kind] += is_found
            if verbose and not is_found:
                print(f"  missed {kind}: {text[start:end]}")
        false = [s for s in spans if not any(s.start < end and at < s.end for _, at, end in labels)]
        alarms, raised = alarms + len(false), raised + len(spans)
        for span in false if verbose else ():
            print(f"  false alarm: {text[span.start : span.end]}")
    kinds = ", ".join(f"{kind} {found[kind]}/{labelled[kind]}" for kind in sorted(labelled))
    print(f"{name}: {found.total()}/{labelled.total()} found ({kinds}); {alarms}/{raised} false")


def listing(folder: Path) -> None:
    characters, seconds = 0, 0.0
    for path in sorted(folder.glob("*.txt")):
        text, began = path.read_text(errors="replace"), time.process_time()
        items = find_personal(text)
        characters, seconds = characters + len(text), seconds + time.process_time() - began
        for item in {item.words: item for item in items}.values():
            before = text[max(0, item.span.start - 30) : item.span.start]
            print(path.stem, item.kind, repr(before), repr(item.words), sep="\t")
    print(f"{characters:,} characters in {seconds:.1f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--verbose", action="store_true")
    parser.add_argument("--contracts", type=Path)
    options = parser.parse_args()
    if options.contracts:
        listing(options.contracts)
    else:
        sets = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
        for name, passages in sets.items():
            score(name, passages, options.verbose)
