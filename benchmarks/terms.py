"""Scores the typed terms against labelled clauses, with the lawyers' spans as the evidence.

    python -m benchmarks.terms CORPUS [--set NAME] [--misses]

Sets: `build` and `held-out` are training/labels/terms.jsonl, model-labelled clauses of CUAD's
training split; `train` and `dev` are the corpus's own cuad/terms.jsonl. Read the misses of `build`
and `train` only, so that the other two stay a fair check. `held-out` has no change-of-control
clauses, as the training split had none left.

A term that is empty in both the label and the reading is not counted. "Settled" means not open.
"""

import argparse
import json
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from veridict.analysis.facts import read_facts
from veridict.analysis.findings import Contract, Party, Terms
from veridict.analysis.terms import read_terms
from veridict.clauses.outline import build_outline
from veridict.documents.model import Span
from veridict.documents.reading import read_document

LABELS = Path(__file__).parent.parent / "training/labels/terms.jsonl"
EACH_PARTY = "each party"
"""Stands in a label for all the parties, where the clause does not show their names."""
PARTY_TERMS = {
    "bound", "subject", "holder", "holders", "protects", "notice_by", "beneficiary", "indemnitors",
}  # fmt: skip
_ANCHOR = 40
_QUOTES = 3


@dataclass(frozen=True)
class Case:
    contract: str
    provision: str
    spans: list[Span]
    terms: dict[str, Any]


@dataclass(frozen=True)
class Outcome:
    case: Case
    term: str
    got: object
    right: bool
    settled: bool


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def cases(corpus: Path, name: str) -> list[Case]:
    if name in ("build", "held-out"):
        return [
            Case(row["contract"], row["provision"], [Span(*s) for s in row["spans"]], row["terms"])
            for row in _rows(LABELS)
            if row["held_out"] == (name == "held-out")
        ]
    by_title = {r["title"]: r for r in _rows(corpus / "cuad/labels.jsonl") if r["split"] == name}
    found = []
    for row in _rows(corpus / "cuad/terms.jsonl"):
        if labels := by_title.get(row["title"]):
            spans = labels["provisions"][row["provision"]]["spans"]
            evidence = [Span(span["start"], span["end"]) for span in spans]
            found.append(Case(labels["id"], row["provision"], evidence, row["terms"]))
    return found


def load(path: Path) -> Contract:
    document = read_document(path.read_bytes(), path.name)
    outline = build_outline(document)
    return Contract(document, outline, read_facts(document, outline))


def relocate(span: Span, source: str, text: str) -> Span | None:
    """Where a span of the corpus text stands once the reader has removed page furniture."""
    words = re.findall(r"[^\W_]+", source[span.start : span.end])
    for skip in range(0, min(len(words), _ANCHOR), 6):
        opening = re.compile(r"[\W_]*".join(words[skip : skip + 8]))
        expected = span.start * len(text) / len(source)
        if starts := [match.start() for match in opening.finditer(text)]:
            start = min(starts, key=lambda offset: abs(offset - expected))
            return Span(start, min(len(text), start + len(" ".join(words[skip:]))))
    return None


def _words(value: object) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", str(value or "").lower()))


def _party(name: object, parties: tuple[Party, ...]) -> tuple[str, ...]:
    """A party may be given by its role or by its name."""
    named = _words(name)
    fits = (p for p in parties if named == _words(p.role) or {*named} <= {*_words(p.name)})
    return next((_words(party.name) for party in fits if named), named)


def is_right(term: str, got: Any, want: Any, parties: tuple[Party, ...]) -> bool:
    if want == EACH_PARTY:
        return len(got or ()) > 1
    key = (lambda name: _party(name, parties)) if term in PARTY_TERMS else _words
    if isinstance(want, list):
        return {*map(key, got or ())} == {*map(key, want)}
    return key(got) == key(want) if isinstance(want, str) else bool(got == want)


def _judge(case: Case, terms: Terms, contract: Contract) -> Iterator[Outcome]:
    for term, want in case.terms.items():
        got = terms.values.get(term)
        if got or want:
            right = is_right(term, got, want, contract.facts.parties)
            yield Outcome(case, term, got, right, term not in terms.open)


def score(
    corpus: Path, labelled: list[Case], load: Callable[[Path], Contract] = load
) -> tuple[list[Outcome], float]:
    """Each term's outcome, and the CPU seconds spent reading terms."""
    outcomes: list[Outcome] = []
    seconds = 0.0
    for name, group in groupby(sorted(labelled, key=lambda c: c.contract), lambda c: c.contract):
        path = corpus / "cuad/text" / f"{name}.txt"
        source, contract = path.read_bytes().decode(), load(path)
        for case in group:
            moved = (relocate(span, source, contract.document.text) for span in case.spans)
            evidence = [span for span in moved if span][:_QUOTES]
            started = time.process_time()
            terms = read_terms(case.provision, contract, evidence)
            seconds += time.process_time() - started
            outcomes.extend(_judge(case, terms, contract))
    return outcomes, seconds


def summary(name: str, outcomes: list[Outcome]) -> str:
    count, settled = len(outcomes), [outcome for outcome in outcomes if outcome.settled]
    wrong = sum(not outcome.right for outcome in settled)
    return (
        f"{name:46} {count:4} terms  right {sum(o.right for o in outcomes) / count:.3f}"
        f"  settled {len(settled) / count:.3f}  silently wrong {wrong / count:.3f}"
        f"  ({wrong} of {len(settled)} settled)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--set", choices=("build", "held-out", "train", "dev"), default="held-out")
    parser.add_argument("--misses", action="store_true", help="list each wrong term")
    options = parser.parse_args()
    labelled = cases(options.corpus, options.set)
    outcomes, seconds = score(options.corpus, labelled)
    by_term = defaultdict(list)
    for outcome in outcomes:
        case = outcome.case
        by_term[f"{case.provision}.{outcome.term}"].append(outcome)
        if options.misses and not outcome.right:
            state = "settled" if outcome.settled else "open"
            want = case.terms[outcome.term]
            print(case.contract, case.provision, outcome.term, state, outcome.got, "not", want)
    for name in sorted(by_term):
        print(summary(name, by_term[name]))
    print(summary("all", outcomes))
    print(f"{1000 * seconds / len(labelled):.1f} CPU ms a clause, with start-up")


if __name__ == "__main__":
    main()
