"""Trains the linear juror on TF-IDF features."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from training.jury.examples import KEYS, Example
from veridict.analysis.jury.features import Features, extract, is_single_word
from veridict.analysis.jury.linear import LinearModel, Vocabulary

_FEWEST_CONTRACTS = 3
"""A feature seen in fewer contracts is a name or an accident."""
_POSITIVE_WEIGHT = 3.0
_WORD_OVER_PAIR = 1.5
_LOG_ODDS_A_MARGIN = 5.0
_PLAIN_SHARE = 0.3
"""Of the passages that state nothing, the share that the logistic model sees."""
_RIDGE = 0.7


def fit_linear(examples: Sequence[Example]) -> LinearModel:
    features = [extract(example.passages) for example in examples]
    vocabulary = _vocabulary(features, sum(len(example.passages) for example in examples))
    matrices = [
        _matrix(vocabulary, found, len(example.passages))
        for example, found in zip(examples, features, strict=True)
    ]
    matrix = sparse.vstack(matrices, format="csr")
    labels = np.concatenate([example.labels for example in examples])
    # Lawyers mark a provision once or twice, not each time it recurs, so an unmarked passage is a
    # surer negative in a contract that lacks the provision altogether.
    trust = np.concatenate([np.tile(1 - e.present / 2, (len(e.passages), 1)) for e in examples])
    importance = np.where(labels, _POSITIVE_WEIGHT, trust)
    sample = labels.any(axis=1) | (np.random.default_rng(0).random(len(labels)) < _PLAIN_SHARE)
    commonness = matrix.getnnz(axis=0) / len(labels)
    fits = [
        _fit(matrix, commonness, labels[:, column], importance[:, column], sample)
        for column in range(len(KEYS))
    ]
    weights, bias = (np.array(part, np.float32) for part in zip(*fits, strict=True))
    whole = [(e, m) for e, m in zip(examples, matrices, strict=True) if e.by_lawyers.any()]
    profiles = np.array([vocabulary.profile(matrix.getnnz(axis=0)) for _, matrix in whole])
    present = np.array([example.present for example, _ in whole])
    return LinearModel(vocabulary, weights.T.copy(), bias, _ridge(profiles, present))


def _fit(
    matrix: sparse.csr_matrix,
    commonness: np.ndarray,
    labels: np.ndarray,
    importance: np.ndarray,
    sample: np.ndarray,
) -> tuple[np.ndarray, float]:
    """The mean of two models. The support vector machine draws the better line, and the logistic
    one tells an unlikely passage from a hopeless one, which is what settles an absence."""
    emphasis = _emphasis(matrix[labels], commonness)
    scaled = sparse.csr_matrix(
        (matrix.data * emphasis[matrix.indices], matrix.indices, matrix.indptr), matrix.shape
    )
    machine = LinearSVC(C=0.15, dual=True, tol=0.1, random_state=0).fit(scaled, labels, importance)
    logistic = LogisticRegression(
        C=1.5, solver="liblinear", dual=True, tol=0.3, intercept_scaling=3, random_state=0
    ).fit(scaled[sample], labels[sample], importance[sample])
    weights = machine.coef_[0] + logistic.coef_[0] / _LOG_ODDS_A_MARGIN
    bias = machine.intercept_[0] + logistic.intercept_[0] / _LOG_ODDS_A_MARGIN
    return weights * emphasis / 2, bias / 2


def _emphasis(positives: sparse.csr_matrix, commonness: np.ndarray) -> np.ndarray:
    """More for features that the positives have unusually often or seldom, as in NB-SVM."""
    expected = commonness * positives.shape[0]
    ratio = (positives.getnnz(axis=0) + 0.1 * expected + 0.3) / (1.1 * expected + 0.3)
    return 0.5 + np.abs(np.log(ratio))


def _ridge(profiles: np.ndarray, present: np.ndarray) -> np.ndarray:
    """Solved in its dual form, as contracts are few and features many."""
    kernel = profiles @ profiles.T + _RIDGE * np.eye(len(profiles))
    return profiles.T @ np.linalg.solve(kernel, present - present.mean(axis=0)).astype(np.float32)


def _vocabulary(features: Sequence[Features], passages: int) -> Vocabulary:
    keys, contracts = np.unique(
        np.concatenate([np.unique(found.keys) for found in features]), return_counts=True
    )
    _, uses = np.unique(np.concatenate([found.keys for found in features]), return_counts=True)
    kept = contracts >= _FEWEST_CONTRACTS
    idf = 1 + np.log1p(passages / uses[kept])
    idf[is_single_word(keys[kept])] *= _WORD_OVER_PAIR
    return Vocabulary(keys[kept], idf.astype(np.float32))


def _matrix(vocabulary: Vocabulary, features: Features, passages: int) -> sparse.csr_matrix:
    vectors = vocabulary.vectorise(features)
    shape = (passages, len(vocabulary.keys))
    return sparse.csr_matrix((vectors.values, (vectors.rows, vectors.columns)), shape, np.float64)
