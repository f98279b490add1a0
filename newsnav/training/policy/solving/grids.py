"""Where to put a grid's points.

A regular grid of step 0.1 over twelve states has 352,716 points, and a few hundred of them are ever near a belief.
"""

import numpy as np

from newsnav.pomdp.belief import normalised, update
from newsnav.pomdp.grid import Grid
from newsnav.pomdp.model import Floats, Pomdp
from newsnav.training.policy.solving.simulation import Episodes


def covering_grid(beliefs: Floats, step: float, limit: int) -> Grid:
    """The `limit` fullest cells of side `step`, each stood for by the mean of its beliefs (N, S)."""
    rounded = np.ascontiguousarray(np.rint(beliefs / step), dtype=np.int32)
    keys = rounded.view(f"V{rounded[0].nbytes}").ravel()
    _, cells, counts = np.unique(keys, return_inverse=True, return_counts=True)
    sums = np.stack([np.bincount(cells, column) for column in beliefs.T], axis=1, dtype=float)  # (cells, S)
    return Grid(normalised(sums[np.argsort(-counts, kind="stable")[:limit]]))


def reachable_grid(model: Pomdp, *, step: float = 0.1, limit: int = 600, seed: int = 0) -> Grid:
    """Covers the beliefs that random actions lead to from the start."""
    dice, count = np.random.default_rng(seed), 2000
    visited = [np.tile(model.start, (count, 1))]
    episodes = Episodes(model, visited[0], dice)
    for _ in range(20):
        actions = dice.integers(len(model.transition), size=count)
        visited.append(update(model.transition, visited[-1], actions, episodes.step(actions)))
    return covering_grid(np.concatenate(visited), step, limit)
