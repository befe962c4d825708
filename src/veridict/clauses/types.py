"""Gives each clause one of the nine types, from its wording, its heading and its parent."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from veridict.clauses.cues import DEFINITION_ENTRY
from veridict.clauses.features import Integers, count_features, feature_keys
from veridict.clauses.model import Clause, Outline, Part
from veridict.clauses.taxonomy import ClauseType, type_of_heading
from veridict.documents.model import Document

Floats = NDArray[np.float64]

WEIGHTS_FILE = "types.npz"
TYPES = tuple(ClauseType)
LEAST_CONFIDENCE = 0.6
_LEAST_FOR_A_GUESS = 1 / 3
_LONGEST_EXCERPT = 6000

# Evidence from outside the wording, in log odds.
_HEADING_WEIGHT = 5.0
_DEFINITION_WEIGHT = 8.0
_PARENT_WEIGHT = 4.0
_OUTSIDE_THE_TERMS = {Part.FRONT: 3.0, Part.CONTENTS: 12.0, Part.SIGNATURES: 6.0}


@dataclass(frozen=True, slots=True)
class Classification:
    clause_type: ClauseType
    confidence: float
    """The model's own probability for the type, which is not a measured rate."""
    runner_up: ClauseType

    @property
    def is_uncertain(self) -> bool:
        return self.confidence < LEAST_CONFIDENCE


@dataclass(frozen=True, slots=True)
class TypeModel:
    """A multinomial logistic regression over scaled counts of words and pairs of words."""

    vocabulary: dict[str, int]
    keys: Integers
    scale: Floats
    weights: Floats
    """A row for each type, a column for each key."""
    bias: Floats

    def scores(self, texts: Sequence[str]) -> tuple[Floats, Floats]:
        """Each text's raw score for each type, and the length of its feature vector."""
        rows, columns, counts = count_features(*feature_keys(texts, self.vocabulary), self.keys)
        values = counts * self.scale[columns]
        sums = [np.bincount(rows, values * row[columns], len(texts)) for row in self.weights]
        lengths = np.sqrt(np.bincount(rows, values**2, len(texts)), dtype=np.float64)
        return np.stack(sums, axis=1).astype(np.float64), lengths

    def logits(self, scores: Floats, lengths: Floats) -> Floats:
        return np.asarray(scores / lengths.clip(min=1)[:, None] + self.bias)


def classify(document: Document, outline: Outline) -> tuple[Classification, ...]:
    """One for each clause of the outline, in its order."""
    logits = _wording_logits(document, outline.clauses)
    probabilities = np.empty_like(logits)
    for clause in outline.clauses:
        own = logits[clause.index]
        if announced := _announced(document, clause):
            own[TYPES.index(announced[0])] += announced[1]
        if clause.parent is not None:
            own += (
                _inheritance(outline.clauses[clause.parent], clause) * probabilities[clause.parent]
            )
        odds = np.exp(own - own.max())
        probabilities[clause.index] = odds / odds.sum()
    return tuple(map(_verdict, probabilities.tolist()))


def _verdict(probabilities: list[float]) -> Classification:
    best, second = sorted(range(len(TYPES)), key=probabilities.__getitem__, reverse=True)[:2]
    other = TYPES.index(ClauseType.OTHER)
    if best != other and probabilities[best] < _LEAST_FOR_A_GUESS:
        best, second = other, best
    return Classification(TYPES[best], round(probabilities[best], 4), TYPES[second])


@cache
def load_model() -> TypeModel:
    with (files(__package__) / WEIGHTS_FILE).open("rb") as file, np.load(file) as arrays:
        words = arrays["words"].tobytes().decode().split()
        return TypeModel(
            {word: number for number, word in enumerate(words, 1)},
            arrays["keys"].astype(np.int64),
            *(arrays[name].astype(np.float64) for name in ("scale", "weights", "bias")),
        )


def _wording_logits(document: Document, clauses: Sequence[Clause]) -> Floats:
    """A clause is read with its sub-clauses, since a lead-in alone says little."""
    model = load_model()
    scores, lengths = model.scores([document.text[c.body_start : c.span.end] for c in clauses])
    for clause in reversed(clauses):
        if clause.parent is not None:
            scores[clause.parent] += scores[clause.index]
            lengths[clause.parent] += lengths[clause.index]
    # The limbs of a clause quoted without its opening words are read together.
    limbs = [c.index for c in clauses if c.parent is None and (c.number or "").startswith("(")]
    if limbs and len(document.text) < _LONGEST_EXCERPT:
        scores[limbs] += scores[limbs].sum(axis=0)
        lengths[limbs] += lengths[limbs].sum()
    return model.logits(scores, lengths)


def _announced(document: Document, clause: Clause) -> tuple[ClauseType, float] | None:
    if clause.part in _OUTSIDE_THE_TERMS:
        return ClauseType.OTHER, _OUTSIDE_THE_TERMS[clause.part]
    if DEFINITION_ENTRY.match(document.text, clause.body_start, clause.span.end):
        return ClauseType.DEFINITIONS, _DEFINITION_WEIGHT
    kind = type_of_heading(clause.title) if clause.title else None
    return (kind, _HEADING_WEIGHT) if kind else None


def _inheritance(parent: Clause, clause: Clause) -> float:
    """An item goes with its lead-in, but "Miscellaneous" says nothing of the sections under it."""
    if parent.title and type_of_heading(parent.title):
        return _PARENT_WEIGHT
    if clause.title or (parent.parent is None and parent.part is Part.EXHIBIT):
        return 0.0
    if parent.body_start < parent.span.end:
        return _PARENT_WEIGHT
    return _PARENT_WEIGHT / 2 if (clause.number or "").endswith(")") else 0.0
