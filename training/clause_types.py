"""Trains the classifier of clause types.

Drafters' headings are the labels, and the model sees only the wording under them.
"""

import json
import random
import re
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from veridict.clauses import types
from veridict.clauses.features import count_features, feature_keys, tokens
from veridict.clauses.model import Clause, Outline, Part
from veridict.clauses.outline import build_outline
from veridict.clauses.sentences import sentences
from veridict.clauses.taxonomy import ClauseType, type_of_heading, types_in_heading
from veridict.clauses.types import TYPES, TypeModel
from veridict.documents.model import Span
from veridict.documents.reading import read_document

WEIGHTS = Path(types.__file__).with_name(types.WEIGHTS_FILE)
WRITTEN_EXAMPLES = Path(__file__).parent / "labels/types.tsv"
"""Invented, model-labelled paragraphs from kinds of agreement that the corpus lacks."""

SEED = 0
SHORTEST, LONGEST = 60, 3000
FEWEST_SOURCES = 3
"""A word must occur in this many documents, which keeps parties' names out of the weights."""
MOST_FEATURES = 40_000
MOST_OF_A_KIND = 2500
INVERSE_PENALTY = 5.0
SMOOTHING = 0.005

# How far a label is trusted, by where it comes from.
WRITTEN, OWN_HEADING, RATED, PARENT_HEADING, SILENT_HEADING = 15.0, 1.0, 0.5, 0.25, 0.2

GOOD_RATING = 3
SEARCHES = (
    (ClauseType.LIABILITY, r"cap on liability|liability cap|damage|lost profits|strict liability"),
    (ClauseType.INDEMNITY, r"indemni"),
    (ClauseType.WARRANTY, r"warrant|as is"),
    (ClauseType.TERMINATION, r"^termination"),
    (ClauseType.OTHER, r"governing law|insurance|assignment|disparage|compete"),
)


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
    guesses = model.logits(*model.scores([e.text for e in tests])).argmax(axis=1)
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
    return [*kept, *_first_sentences(kept), *_rated_clauses(corpus), *_written_examples()]


def fit(examples: Sequence[Example]) -> TypeModel:
    vocabulary = _vocabulary(examples)
    rows, keys = feature_keys([e.text for e in examples], vocabulary)
    known = _commonest(rows, keys)
    rows, columns, counts = count_features(rows, keys, known)
    matrix = csr_matrix((counts, (rows, columns)), (len(examples), len(known)))
    labels = np.array([TYPES.index(e.label) for e in examples])
    weights = np.array([e.weight for e in examples])
    totals = np.bincount(labels, weights)
    weights *= (totals.mean() / totals)[labels]  # Boilerplate must not drown the rarer types.
    scale = _scale(matrix, labels, weights)
    regression = LogisticRegression(C=INVERSE_PENALTY, max_iter=200, random_state=SEED)
    regression.fit(normalize(matrix.multiply(scale).tocsr()), labels, sample_weight=weights)
    return TypeModel(vocabulary, known, scale, regression.coef_, regression.intercept_)


def _scale(matrix: csr_matrix, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Large for a feature that is common in one type alone, as "indemnify" is.

    Plain IDF favours rare words instead, and those do not carry over to other kinds of agreement.
    """
    occurs = matrix.sign()
    shares = np.eye(len(TYPES))[labels] * weights[:, None]
    rates = (occurs.T @ shares) / shares.sum(axis=0) + SMOOTHING
    idf = 1 + np.log(len(labels) / occurs.getnnz(axis=0))
    return np.log(rates.max(axis=1) / rates.mean(axis=1)) * np.sqrt(idf)


def save(model: TypeModel) -> None:
    np.savez_compressed(
        WEIGHTS,
        words=np.frombuffer(" ".join(model.vocabulary).encode(), np.uint8),
        keys=model.keys.astype(np.uint32),
        scale=model.scale.astype(np.float16),
        weights=model.weights.astype(np.float16),
        bias=model.bias.astype(np.float32),
    )


def _contracts(corpus: Path) -> list[Path]:
    return [*_cuad(corpus, "train"), *sorted((corpus / "questions/documents").glob("*.txt"))]


def _cuad(corpus: Path, split: str) -> list[Path]:
    rows = _rows(corpus / "cuad/labels.jsonl")
    return [corpus / f"cuad/text/{row['id']}.txt" for row in rows if row["split"] == split]


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def _rated_clauses(corpus: Path) -> Iterator[Example]:
    """Clauses that lawyers rated as good answers to searches that all name one type."""
    labels: defaultdict[str, set[ClauseType]] = defaultdict(set)
    for row in _rows(corpus / "clause_search/queries.jsonl"):
        kind = next((k for k, words in SEARCHES if re.search(words, row["query"], re.I)), None)
        for clause_id, rating in row["ratings"].items():
            if kind and rating >= GOOD_RATING:
                labels[clause_id].add(kind)
    measured_on = {run for path in _cuad(corpus, "dev") for run in _runs(path.read_text("utf-8"))}
    for row in _rows(corpus / "clause_search/clauses.jsonl"):
        runs = _runs(row["text"])
        if len(labels[row["id"]]) == 1 and len(runs & measured_on) < len(runs) / 2:
            yield Example(row["text"][:LONGEST], labels[row["id"]].pop(), RATED, "searches")


def _runs(text: str) -> set[int]:
    """Every run of eight words, by which a clause of a `dev` contract is known and left out."""
    words = tokens(text)
    return {hash(tuple(words[start : start + 8])) for start in range(len(words) - 7)}


def _headed_clauses(path: Path) -> Iterator[Example]:
    document = read_document(path.read_bytes(), path.name)
    outline = build_outline(document)
    headed_parents = {c.parent for c in outline.clauses if c.title and c.number}
    for clause in outline.clauses:
        # A clause with headed sub-clauses is learnt through them.
        end = clause.span.end if clause.index in headed_parents else clause.extent.end
        text = document.text[clause.body_start : end][:LONGEST].strip()
        is_usable = clause.part is Part.BODY and len(text) >= SHORTEST
        if is_usable and (labelled := _label(clause, outline, text)):
            yield Example(text, *labelled, path.name)


def _label(clause: Clause, outline: Outline, text: str) -> tuple[ClauseType, float] | None:
    if not clause.title or len(types_in_heading(clause.title)) > 1:
        return None
    above = [type_of_heading(c.title or "") for c in outline.lineage(clause)]
    inherited = next(filter(None, above[1:]), None)
    if inherited is ClauseType.DEFINITIONS or re.match(r"[“\"]", text):
        is_entry = clause.title in text[:120]
        return (ClauseType.DEFINITIONS, PARENT_HEADING) if is_entry else None
    if above[0]:
        return above[0], OWN_HEADING
    return (inherited, PARENT_HEADING) if inherited else (ClauseType.OTHER, SILENT_HEADING)


def _first_sentences(examples: Sequence[Example]) -> Iterator[Example]:
    """A clause's first sentence tends to state its subject, and teaches short clauses too."""
    for example in examples:
        if example.weight == OWN_HEADING:
            first, *rest = sentences(example.text, Span(0, len(example.text)))
            if rest and first.end > SHORTEST:
                yield replace(example, text=example.text[: first.end], weight=OWN_HEADING / 2)


def _written_examples() -> Iterator[Example]:
    for number, line in enumerate(WRITTEN_EXAMPLES.read_text("utf-8").splitlines()):
        label, text = line.split("\t")
        yield Example(text, ClauseType(label), WRITTEN, f"written {number}")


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
