"""Trains the linear juror: TF-IDF features and one support vector machine a provision."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from training.jury.examples import KEYS, Example
from veridict.analysis.jury.features import extract
from veridict.analysis.jury.linear import LinearModel, Vocabulary

_FEWEST_CONTRACTS = 3
"""A feature seen in fewer contracts is a name or an accident."""
_COST = 0.5
_POSITIVE_WEIGHT = 3.0


def fit_linear(examples: Sequence[Example]) -> LinearModel:
    vocabulary = _vocabulary(examples)
    matrix = sparse.vstack([_matrix(vocabulary, example) for example in examples], format="csr")
    labels = np.concatenate([example.labels for example in examples])
    weights, bias = [], []
    for column in range(len(KEYS)):
        # Lawyers mark a provision once or twice, not each time it recurs, so an unmarked passage
        # is a surer negative in a contract that lacks the provision altogether.
        trust = [np.full(len(e.passages), 0.5 if e.present[column] else 1.0) for e in examples]
        importance = np.where(labels[:, column], _POSITIVE_WEIGHT, np.concatenate(trust))
        machine = LinearSVC(C=_COST, dual=True, tol=0.05, random_state=0)
        machine.fit(matrix, labels[:, column], sample_weight=importance)
        weights.append(machine.coef_[0])
        bias.append(machine.intercept_[0])
    return LinearModel(vocabulary, np.array(weights, np.float32).T.copy(), np.float32(bias))


def _vocabulary(examples: Sequence[Example]) -> Vocabulary:
    keys_by_contract = [extract(example.passages).keys for example in examples]
    keys, contracts = np.unique(
        np.concatenate([np.unique(keys) for keys in keys_by_contract]), return_counts=True
    )
    all_keys, uses = np.unique(np.concatenate(keys_by_contract), return_counts=True)
    assert np.array_equal(keys, all_keys)
    kept = contracts >= _FEWEST_CONTRACTS
    passages = sum(len(example.passages) for example in examples)
    idf = 1 + np.log1p(passages / uses[kept])
    return Vocabulary(keys[kept], idf.astype(np.float32))


def _matrix(vocabulary: Vocabulary, example: Example) -> sparse.csr_matrix:
    vectors = vocabulary.vectorise(extract(example.passages))
    shape = (len(example.passages), len(vocabulary.keys))
    return sparse.csr_matrix((vectors.values, (vectors.rows, vectors.columns)), shape, np.float64)
