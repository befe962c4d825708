"""The labelled passages that every juror learns from."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from veridict.analysis.jury.passages import Passage, cut_passages
from veridict.analysis.jury.quotes import widen
from veridict.analysis.jury.rules import Strength, apply_rules
from veridict.analysis.provisions import provisions
from veridict.clauses.outline import build_outline
from veridict.documents.model import Span
from veridict.documents.reading import read_document
from veridict.evaluation.overlap import Wording

KEYS = list(provisions())
LABELS = Path(__file__).parent.parent / "labels"
_SENTENCES_A_CONTRACT = 3


@dataclass(frozen=True)
class Example:
    """One contract. The matrices have a row for each passage and a column for each provision."""

    name: str
    passages: list[Passage]
    labels: NDArray[np.bool_]
    """Whether the passage states the provision."""
    cites: NDArray[np.bool_]
    """Whether the passage's quote would count as citing a labelled span."""
    present: NDArray[np.bool_]
    """By provision: whether the contract has it."""
    by_lawyers: NDArray[np.bool_]
    """By provision: whether lawyers gave the labels. Only those cells measure the error."""

    def fold(self, folds: int) -> int:
        return crc32(self.name.encode()) % folds


def corpus_examples(corpus: Path) -> Iterator[Example]:
    """CUAD's `train` split, read from the PDFs just as a review reads them."""
    for line in (corpus / "cuad/labels.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        if row["split"] == "train":
            spans = {k: [s["text"] for s in v["spans"]] for k, v in row["provisions"].items()}
            yield _label(corpus / "cuad/pdf" / f"{row['id']}.pdf", spans)


def _label(pdf: Path, spans: dict[str, list[str]]) -> Example:
    document = read_document(pdf.read_bytes(), pdf.name)
    outline = build_outline(document)
    passages = cut_passages(document, outline)
    by_lawyers = np.array([key in spans for key in KEYS])
    # CUAD has no labels for six of our provisions. There the rules stand in.
    labels = (apply_rules(passages) >= Strength.SUGGESTS) & ~by_lawyers
    cites = labels.copy()
    wordings = [Wording.of(passage.text) for passage in passages]
    quotes = [Wording.of(document.cut(widen(document, outline, p.span))) for p in passages]
    for key, texts in spans.items():
        for span in map(Wording.of, texts):
            labels[_locate(span, wordings), KEYS.index(key)] = True
            cites[:, KEYS.index(key)] |= np.array([quote.cites(span) for quote in quotes], bool)
    present = np.where(by_lawyers, [bool(spans.get(key)) for key in KEYS], labels.any(axis=0))
    return Example(pdf.stem, passages, labels, cites, present, by_lawyers)


def _locate(span: Wording, passages: list[Wording]) -> list[int]:
    """The passages that hold a span: its best match, and neighbours that lie mostly within it."""
    shared = np.array([len(span.trigrams & passage.trigrams) for passage in passages])
    if not shared.any() or shared.max() < min(8, len(span.trigrams) / 2):
        return []
    best = np.flatnonzero(shared == shared.max())
    if len(best) > 3:
        return []  # a fragment that stands in many places says nothing about any of them
    return [
        row
        for row, passage in enumerate(passages)
        if row in best
        or (abs(row - best).min() <= 6 and shared[row] >= 0.6 * len(passage.trigrams))
    ]


def written_examples() -> Iterator[Example]:
    """Our own model-labelled sentences, dealt into very short contracts."""
    nowhere = np.zeros(len(KEYS), bool)
    for file in sorted(LABELS.glob("clauses-*.tsv")):
        rows = [line.split("\t") for line in file.read_text("utf-8").splitlines()]
        rows.sort(key=lambda row: crc32(row[1].encode()))
        for number, first in enumerate(range(0, len(rows), _SENTENCES_A_CONTRACT)):
            dealt = rows[first : first + _SENTENCES_A_CONTRACT]
            passages = [
                Passage(Span(0, len(text)), text, clause=n) for n, (_, text) in enumerate(dealt)
            ]
            labels = np.array([[key in names.split() for key in KEYS] for names, _ in dealt])
            yield Example(
                f"{file.stem}-{number}", passages, labels, labels, labels.any(axis=0), nowhere
            )
