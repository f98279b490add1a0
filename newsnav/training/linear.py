"""Fit a `LinearModel`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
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
    """`freedom` is the inverse of the penalty on large weights."""
    model = LogisticRegression(C=freedom, solver="liblinear", dual=True, max_iter=1000, tol=0.01, random_state=0)
    model.fit(examples, labels, weights)
    return LinearModel(model.coef_[0].astype(np.float32), float(model.intercept_[0]))
