"""SIMULATED language models, 90% right, through the real panel on CUAD's dev split.

    python -m benchmarks.simulated_models CORPUS

No language model is asked. A simulated juror knows the lawyers' labels, but only for the text
that the panel shows it: where the labelled words are not shown, its right answer is "not found".
One vote in ten is the opposite of that. Correlated jurors copy, half the time, a vote that all of
them share on that cell. The measured panels are calibrated on the train split.

Terms, and the six provisions that CUAD does not label, are asked so that their calls are counted,
with the built-in reading standing in for the truth. They are in no figure of queue or error.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from veridict.analysis.analyse import analyse
from veridict.analysis.facts import read_facts
from veridict.analysis.findings import Contract, Finding, State
from veridict.analysis.jury.passages import cut_passages
from veridict.clauses.outline import build_outline
from veridict.documents.reading import read_document
from veridict.evaluation.labels import read_labels
from veridict.evaluation.overlap import Wording
from veridict.llm.asking import Draw, Prompt, Rejected, Subject
from veridict.panel.calibrating import Example, calibrate
from veridict.panel.cells import hear_cells
from veridict.panel.panel import Panel, Panelist
from veridict.panel.settling import settle
from veridict.voting.calibration import share

RIGHT = 0.9
COPYING = {"Independent": 0.0, "Correlated": 0.5}
MODELS = (Panelist("simulated:a"), Panelist("simulated:b"))
AGENTS = 6
wording = cache(Wording.of)


def cites(quote: str, labelled: str) -> bool:
    return wording(quote).cites(wording(labelled))


class Labels:
    """What the simulated jurors know."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = {example.document_id: example for example in examples}
        self.true_quotes = cache(self._true_quotes)
        self._passages = cache(self._cut)

    def finding(self, subject: Subject) -> Finding:
        findings = self.examples[subject.document_id].findings
        return next(finding for finding in findings if finding.provision == subject.key)

    def best_candidate(self, subject: Subject) -> str:
        document = self.examples[subject.document_id].contract.document
        return document.cut(self.finding(subject).evidence[0])

    def _true_quotes(self, subject: Subject) -> list[str]:
        labelled = self.examples[subject.document_id].quotes.get(subject.key)
        if labelled is None:
            return [self.best_candidate(subject)] * (self.finding(subject).state is State.FOUND)
        passages = self._passages(subject.document_id)
        return [text for words in labelled for text in passages if cites(text, words)]

    def _cut(self, document_id: str) -> list[str]:
        contract = self.examples[document_id].contract
        return [passage.text for passage in cut_passages(contract.document, contract.outline)]


@dataclass
class Simulation:
    """A `Caller` whose replies go through the panel's own checks."""

    labels: Labels
    copying: float
    calls: int = 0

    def ask(
        self, prompt: Prompt[Any], draw: Draw, subject: Subject, read: Callable[[Any], Any]
    ) -> Any:
        self.calls += 1
        own, shared = random.Random(f"{subject}{draw}"), random.Random(f"{subject}")
        right = (shared if own.random() < self.copying else own).random() < RIGHT
        answer = self._cell if subject.task == "cell" else self._terms
        try:
            return read(prompt.reply.model_construct(**answer(prompt, subject, right)))
        except Rejected:
            return None

    def _cell(self, prompt: Prompt[Any], subject: Subject, right: bool) -> dict[str, Any]:
        shown = next((q for q in self.labels.true_quotes(subject) if q in prompt.user), None)
        present = bool(shown) == right
        quote = shown or self.labels.best_candidate(subject)
        return {"present": present, "quote": quote if present else None}

    def _terms(self, prompt: Prompt[Any], subject: Subject, right: bool) -> dict[str, Any]:
        values = self.labels.finding(subject).terms.values
        names = [name for name in prompt.reply.model_fields if name not in ("quotes", "unclear")]
        quote = prompt.user.rpartition("<provision-")[2].split("\n")[1]
        given = {name: values.get(name) for name in names}
        given = {name: list(v) if isinstance(v, tuple) else v for name, v in given.items()}
        return given | {"quotes": [quote], "unclear": [] if right else names}


def read_split(corpus: Path, split: str) -> Iterator[Example]:
    for label in read_labels(corpus / "cuad/labels.jsonl", split):
        path = corpus / f"cuad/pdf/{label.file}.pdf"
        document = read_document(path.read_bytes(), path.name)
        outline = build_outline(document)
        contract = Contract(document, outline, read_facts(document, outline))
        yield Example(label.file, contract, analyse(contract).findings, label.quotes)


def is_wrong(example: Example, finding: Finding) -> bool:
    labelled = example.quotes[finding.provision]
    if finding.state is State.NOT_FOUND:
        return bool(labelled)
    quotes = map(example.contract.document.cut, finding.evidence)
    return not any(cites(quote, words) for quote in quotes for words in labelled)


def counts(panel: Panel, example: Example) -> list[int]:
    """Cells open; settled, and wrongly; of those by the models, and wrongly; silent misses."""
    heard = hear_cells(panel, example.document_id, example.contract, example.findings)
    totals = np.zeros(6, np.int64)
    for before, after in zip(example.findings, heard, strict=True):
        if after.provision in example.quotes:
            settled = settle(after, panel.max_error).settled
            newly = settled and not settle(before, panel.max_error).settled
            wrong = settled and is_wrong(example, after)
            missed = wrong and after.state is State.NOT_FOUND
            totals += [not settled, settled, wrong, newly, newly and wrong, missed]
    return list(totals)


def report(name: str, panel: Panel, simulation: Simulation, dev: Sequence[Example]) -> None:
    simulation.calls = 0
    queue, settled, wrong, newly, newly_wrong, missed = np.array([counts(panel, e) for e in dev]).T
    cells = (name, f"{simulation.calls / len(dev):.0f}", f"{queue.mean():.1f}")
    errors = spread(wrong, settled), spread(newly_wrong, newly), str(missed.sum())
    print("|", " | ".join([*cells, *errors]), "|", flush=True)


def spread(wrong: Any, total: Any) -> str:
    s = share(wrong, total)
    return (
        f"{s.value:.1%} ({s.count} of {s.total:,}; {s.low:.1%} to {s.high:.1%})" if s.total else "-"
    )


def compare(train: Sequence[Example], dev: Sequence[Example]) -> None:
    clauses = sum(len(example.contract.outline.clauses) for example in dev) / len(dev)
    print(f"SIMULATED. {len(dev)} contracts of {clauses:.0f} clauses on average. Six agents on")
    print(f"every clause make {AGENTS * clauses:.0f} calls a contract for each vote.\n")
    print(
        "| Jurors | Calls | Open cells | Settled wrongly | Of those the models settled | Misses |"
    )
    print("| --- " * 6 + "|")
    labels = Labels([*train, *dev])
    nobody = Simulation(labels, 0)
    report("Built-in alone", Panel(nobody, ()), nobody, dev)
    for name, copying in COPYING.items():
        simulation = Simulation(labels, copying)
        panel = Panel(simulation, MODELS, run=map)
        report(f"{name}, not measured", panel, simulation, dev)
        measured = replace(panel, calibration=calibrate(panel, train, cites))
        report(f"{name}, measured", measured, simulation, dev)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    compare(list(read_split(corpus, "train")), list(read_split(corpus, "dev")))


if __name__ == "__main__":
    main()
