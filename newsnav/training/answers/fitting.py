"""Fits a `Network`, by L-BFGS on a penalised likelihood."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from newsnav.answering.layout import Features
from newsnav.answering.ranker import Array, Network, matrix

Flags = NDArray[np.bool_]
Loss = Callable[[Array], tuple[float, Array]]  # from every row's score, the loss and its gradient
STEPS = 70


def fit_choice(
    lists: Sequence[tuple[Features, Flags]], names: tuple[str, ...], *, units: int, decay: float, prior: str = ""
) -> Network:
    """So that a softmax over each list puts its mass on the right rows. The feature `prior` is not penalised."""
    lists = [(features, right) for features, right in lists if right.any() and not right.all()]
    sizes = np.array([len(right) for _, right in lists])
    starts, rights = sizes.cumsum() - sizes, np.concatenate([right for _, right in lists])

    def loss(scores: Array) -> tuple[float, Array]:
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes)) + 1e-30
        whole, wanted = np.add.reduceat(odds, starts), np.add.reduceat(odds * rights, starts)
        return np.log(whole / wanted).sum(), odds / whole.repeat(sizes) - odds * rights / wanted.repeat(sizes)

    return _fit([features for features, _ in lists], names, loss, units, decay, prior)


def fit_odds(rows: Sequence[tuple[Features, bool]], names: tuple[str, ...], *, units: int, decay: float) -> Network:
    """So that each row's score is the logit of its being right."""
    rights = np.array([right for _, right in rows])

    def loss(scores: Array) -> tuple[float, Array]:
        return (np.logaddexp(0, scores) - scores * rights).sum(), expit(scores) - rights

    return _fit([features for features, _ in rows], names, loss, units, decay, "")


def _fit(lists: list[Features], names: tuple[str, ...], loss: Loss, units: int, decay: float, prior: str) -> Network:
    rows = np.concatenate([matrix(features, names) for features in lists])  # (rows, features + 1)
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    mean[-1], spread = 0, np.maximum(spread, 0.3)  # a rare flag is not blown up
    spread[-1] = 1
    rows = (rows - mean) / spread
    width = len(names) + 1
    penalty = np.full(width * (1 + units) + units, float(decay))
    if prior:
        penalty[names.index(prior) * (1 + units)] = 0

    def unpack(flat: Array) -> tuple[Array, Array]:
        """(features + 1, 1 + units), the direct weights first, and (units,)."""
        return flat[: width * (1 + units)].reshape(width, 1 + units), flat[width * (1 + units) :]

    def objective(flat: Array) -> tuple[float, Array]:
        inner, output = unpack(flat.astype(np.float32))
        sums = rows @ inner
        active = np.tanh(sums[:, 1:])
        value, slope = loss((sums[:, 0] + active @ output).astype(np.float64))
        slope32 = slope.astype(np.float32)
        sums[:, 0], sums[:, 1:] = slope32, (1 - active**2) * slope32[:, None] * output
        gradient = np.concatenate([(rows.T @ sums).ravel(), slope32 @ active])
        return value + penalty @ flat**2 / 2, gradient + penalty * flat

    start = np.random.default_rng(0).normal(0, 0.1, len(penalty))
    inner, output = unpack(minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x)
    inner /= spread[:, None]
    inner[-1] -= mean @ inner  # so that it takes the features as they come
    return Network(names, inner[:, 0], inner[:, 1:], output)
