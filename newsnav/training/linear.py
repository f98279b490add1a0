"""Fit a `LinearModel`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from sklearn.linear_model import LogisticRegression

from newsnav.language.linear import COLUMNS, Features, LinearModel, columns


def matrix(examples: Iterable[Features]) -> csr_matrix:
    """(examples, COLUMNS)"""
    rows = [(np.array(columns(each), np.int32), np.fromiter(each.values(), np.float32)) for each in examples]
    starts = np.cumsum([0, *(len(found) for found, _ in rows)])
    indices, values = (np.concatenate(part) for part in zip(*rows, strict=True))
    stacked = csr_matrix((values, indices, starts), (len(rows), COLUMNS))
    stacked.sum_duplicates()
    return stacked


def fit(examples: csr_matrix, labels: NDArray[np.bool_], weights: NDArray[np.float64], freedom: float) -> LinearModel:
    """`freedom` is the inverse of the penalty on large weights. The bias is penalised like any other weight."""
    used = np.unique(examples.indices)
    model = LogisticRegression(alpha=1 / freedom, solver="newton-cg", fit_intercept=False, tol=1e-6)
    model.fit(hstack([examples[:, used], np.ones((len(labels), 1))], "csr"), labels, weights)
    fitted = np.zeros(COLUMNS, np.float32)
    fitted[used] = model.coef_[0, :-1]
    return LinearModel(fitted, float(model.coef_[0, -1]))
