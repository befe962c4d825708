"""Trains the classifier of clause types.

Drafters' headings are the labels, and the model sees only the wording under them.
"""

import json
import random
import re
import sys
import tomllib
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from veridict.clauses import types
from veridict.clauses.features import count_features, feature_keys, tokens
from veridict.clauses.model import Clause, Outline, Part
from veridict.clauses.outline import build_outline
from veridict.clauses.taxonomy import ClauseType, type_of_heading
from veridict.clauses.types import TYPES, TypeModel
from veridict.documents.reading import read_document

WEIGHTS = Path(types.__file__).with_name(types.WEIGHTS_FILE)
WRITTEN_EXAMPLES = Path(__file__).with_name("clause_type_examples.toml")

SEED = 0
SHORTEST, LONGEST = 60, 3000
FEWEST_SOURCES = 3
"""A word must occur in this many documents, which keeps parties' names out of the weights."""
MOST_FEATURES = 40_000
MOST_OF_A_KIND = 2500
INVERSE_PENALTY = 30.0

# How far a label is trusted, by where it comes from.
OWN_HEADING, PARENT_HEADING, SILENT_HEADING, WRITTEN = 1.0, 0.25, 0.2, 4.0


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    label: ClauseType
    weight: float
    source: str


def train(corpus: Path) -> None:
    save(fit(gather(corpus)))


def validate(corpus: Path) -> tuple[float, int]:
    """Accuracy averaged over the types, on headed clauses of documents held out of training."""
    examples = gather(corpus)
    held_out = {e.source for e in examples if zlib.crc32(e.source.encode()) % 5 == 0}
    model = fit([e for e in examples if e.source not in held_out])
    tests = [e for e in examples if e.source in held_out and e.weight >= OWN_HEADING]
    scores, lengths = model.scores([e.text for e in tests])
    guesses = (scores / lengths.clip(min=1)[:, None] + model.bias).argmax(axis=1)
    truth = np.array([TYPES.index(e.label) for e in tests])
    recalls = [np.mean(guesses[truth == kind] == kind) for kind in range(len(TYPES))]
    return float(np.mean(recalls)), len(tests)


def gather(corpus: Path) -> list[Example]:
    found = {e.text: e for path in _contracts(corpus) for e in _headed_clauses(path)}
    examples = list(found.values())
    random.Random(SEED).shuffle(examples)
    seen: Counter[tuple[ClauseType, float]] = Counter()
    kept = []
    for example in examples:
        seen[example.label, example.weight] += 1
        if seen[example.label, example.weight] <= MOST_OF_A_KIND:
            kept.append(example)
    return [*kept, *_written_examples()]


def fit(examples: Sequence[Example]) -> TypeModel:
    vocabulary = _vocabulary(examples)
    rows, keys = feature_keys([e.text for e in examples], vocabulary)
    known = _commonest(rows, keys)
    rows, columns, counts = count_features(rows, keys, known)
    idf = 1 + np.log(len(examples) / np.bincount(columns, minlength=len(known)))
    matrix = normalize(
        csr_matrix((counts * idf[columns], (rows, columns)), (len(examples), len(known)))
    )
    labels = np.array([TYPES.index(e.label) for e in examples])
    weights = np.array([e.weight for e in examples])
    totals = np.bincount(labels, weights)
    weights *= np.sqrt(totals.mean() / totals)[labels]
    regression = LogisticRegression(C=INVERSE_PENALTY, max_iter=200, random_state=SEED)
    regression.fit(matrix, labels, sample_weight=weights)
    return TypeModel(vocabulary, known, idf, regression.coef_, regression.intercept_)


def save(model: TypeModel) -> None:
    np.savez_compressed(
        WEIGHTS,
        words=np.frombuffer(" ".join(model.vocabulary).encode(), np.uint8),
        keys=model.keys.astype(np.uint32),
        idf=model.idf.astype(np.float16),
        weights=model.weights.astype(np.float16),
        bias=model.bias.astype(np.float32),
    )


def _contracts(corpus: Path) -> list[Path]:
    lines = (corpus / "cuad/labels.jsonl").read_text("utf-8").split("\n")
    rows = [json.loads(line) for line in lines if line]
    cuad = [corpus / f"cuad/text/{row['id']}.txt" for row in rows if row["split"] == "train"]
    return [*cuad, *sorted((corpus / "questions/documents").glob("*.txt"))]


def _headed_clauses(path: Path) -> Iterator[Example]:
    document = read_document(path.read_bytes(), path.name)
    outline = build_outline(document)
    headed_parents = {c.parent for c in outline.clauses if c.title and c.number}
    for clause in outline.clauses:
        # A clause with headed sub-clauses is learnt through them.
        end = clause.span.end if clause.index in headed_parents else clause.extent.end
        text = document.text[clause.body_start : end][:LONGEST].strip()
        if clause.part is Part.BODY and len(text) >= SHORTEST:
            if labelled := _label(clause, outline, text):
                yield Example(text, *labelled, path.name)


def _label(clause: Clause, outline: Outline, text: str) -> tuple[ClauseType, float] | None:
    if not clause.title:
        return None
    above = [type_of_heading(c.title or "") for c in outline.lineage(clause)]
    inherited = next(filter(None, above[1:]), None)
    if inherited is ClauseType.DEFINITIONS or re.match(r"[“\"]", text):
        is_entry = clause.title in text[:120]
        return (ClauseType.DEFINITIONS, PARENT_HEADING) if is_entry else None
    if above[0]:
        return above[0], OWN_HEADING
    return (inherited, PARENT_HEADING) if inherited else (ClauseType.OTHER, SILENT_HEADING)


def _written_examples() -> Iterator[Example]:
    for label, texts in tomllib.loads(WRITTEN_EXAMPLES.read_text("utf-8")).items():
        for number, text in enumerate(texts):
            yield Example(text, ClauseType(label), WRITTEN, f"{label} {number}")


def _vocabulary(examples: Sequence[Example]) -> dict[str, int]:
    uses = {(word, e.source) for e in examples for word in tokens(e.text)}
    sources = Counter(word for word, _ in uses)
    words = sorted(word for word, count in sources.items() if count >= FEWEST_SOURCES)
    return {word: number for number, word in enumerate(words, 1)}


def _commonest(rows: np.ndarray, keys: np.ndarray) -> np.ndarray:
    limit = keys.max() + 1
    distinct, counts = np.unique(np.unique(rows * limit + keys) % limit, return_counts=True)
    return np.sort(distinct[np.argsort(-counts, kind="stable")[:MOST_FEATURES]])


if __name__ == "__main__":
    accuracy, size = validate(Path(sys.argv[1]))
    print(f"balanced accuracy {accuracy:.3f} on {size} held-out clauses")
