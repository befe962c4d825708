"""Trains the linear juror: TF-IDF features and one support vector machine a provision."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from training.jury.examples import KEYS, Example
from veridict.analysis.jury.features import extract, is_single_word
from veridict.analysis.jury.linear import LinearModel, Vocabulary

_FEWEST_CONTRACTS = 3
"""A feature seen in fewer contracts is a name or an accident."""
_COST = 0.15
_POSITIVE_WEIGHT = 3.0
_WORD_OVER_PAIR = 1.5


def fit_linear(examples: Sequence[Example]) -> LinearModel:
    vocabulary = _vocabulary(examples)
    matrix = sparse.vstack([_matrix(vocabulary, example) for example in examples], format="csr")
    labels = np.concatenate([example.labels for example in examples])
    commonness = matrix.getnnz(axis=0) / matrix.shape[0]
    weights, bias = [], []
    for column in range(len(KEYS)):
        # Lawyers mark a provision once or twice, not each time it recurs, so an unmarked passage
        # is a surer negative in a contract that lacks the provision altogether.
        trust = [np.full(len(e.passages), 0.5 if e.present[column] else 1.0) for e in examples]
        importance = np.where(labels[:, column], _POSITIVE_WEIGHT, np.concatenate(trust))
        machine = LinearSVC(C=_COST, dual=True, tol=0.05, random_state=0)
        emphasis = _emphasis(matrix[labels[:, column]], commonness)
        scaled = sparse.csr_matrix(
            (matrix.data * emphasis[matrix.indices], matrix.indices, matrix.indptr), matrix.shape
        )
        machine.fit(scaled, labels[:, column], sample_weight=importance)
        weights.append(machine.coef_[0] * emphasis)
        bias.append(machine.intercept_[0])
    return LinearModel(vocabulary, np.array(weights, np.float32).T.copy(), np.float32(bias))


def _emphasis(positives: sparse.csr_matrix, commonness: np.ndarray) -> np.ndarray:
    """More for features that the positives have unusually often or seldom, as in NB-SVM."""
    expected = commonness * positives.shape[0]
    ratio = (positives.getnnz(axis=0) + 0.1 * expected + 0.3) / (1.1 * expected + 0.3)
    return 0.5 + np.abs(np.log(ratio))


def _vocabulary(examples: Sequence[Example]) -> Vocabulary:
    keys_by_contract = [extract(example.passages).keys for example in examples]
    keys, contracts = np.unique(
        np.concatenate([np.unique(keys) for keys in keys_by_contract]), return_counts=True
    )
    _, uses = np.unique(np.concatenate(keys_by_contract), return_counts=True)
    kept = contracts >= _FEWEST_CONTRACTS
    passages = sum(len(example.passages) for example in examples)
    idf = 1 + np.log1p(passages / uses[kept])
    idf[is_single_word(keys[kept])] *= _WORD_OVER_PAIR
    return Vocabulary(keys[kept], idf.astype(np.float32))


def _matrix(vocabulary: Vocabulary, example: Example) -> sparse.csr_matrix:
    vectors = vocabulary.vectorise(extract(example.passages))
    shape = (len(example.passages), len(vocabulary.keys))
    return sparse.csr_matrix((vectors.values, (vectors.rows, vectors.columns)), shape, np.float64)
