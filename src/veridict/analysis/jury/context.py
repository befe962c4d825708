"""What the whole contract says about each provision, as a row of numbers."""

import numpy as np
from numpy.typing import NDArray

from veridict.analysis.jury.hearing import Hearing
from veridict.clauses.model import Part

_NOTHING = -3.0


def context(hearing: Hearing) -> dict[str, NDArray[np.floating]]:
    """Named features, each with one value a provision."""
    relevance, passages = hearing.relevance, hearing.passages
    columns = np.arange(relevance.shape[1])
    best = hearing.ranking[0]
    ranked = np.take_along_axis(relevance, hearing.ranking[:3], axis=0)
    first, second, third = np.vstack([ranked, np.full((2, len(columns)), _NOTHING)])[:3]
    padded = np.pad(relevance, ((1, 1), (0, 0)), constant_values=_NOTHING)
    others = np.where(np.eye(len(columns), dtype=bool), _NOTHING, relevance[best])
    return {
        "expected": hearing.skim.expected,
        "first": first,
        "second": second,
        "third": third,
        "linear": hearing.linear[best, columns],
        "encoder": hearing.encoder[best, columns],
        "rules": hearing.rules[best, columns],
        "undenied": (hearing.rules[hearing.encoder.argmax(axis=0), columns] >= 0).astype(float),
        "neighbours": np.maximum(padded[best, columns], padded[best + 2, columns]),
        "rival": others.max(axis=1),
        "length": np.array([len(passages[row].text) for row in best], float),
        "in_body": np.array([passages[row].part is Part.BODY for row in best], float),
        "passages": np.full(len(columns), float(len(passages))),
    }
