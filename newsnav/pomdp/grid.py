"""A grid over the part of the belief simplex that is visited.

A regular grid of step 0.1 over twelve states has 352,716 points, and a few hundred of them are ever near a belief.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from newsnav.pomdp.belief import normalised, update
from newsnav.pomdp.model import Floats, Indices, Pomdp
from newsnav.pomdp.simulation import Episodes

_CHUNK = 512  # beliefs at a time, so that their distances stay in the CPU's cache


@dataclass(frozen=True)
class Grid:
    points: Floats  # (G, S)

    @classmethod
    def covering(cls, beliefs: Floats, step: float, limit: int) -> "Grid":
        """The `limit` fullest cells of side `step`, each stood for by the mean of its beliefs (N, S)."""
        rounded = np.ascontiguousarray(np.rint(beliefs / step), dtype=np.int32)
        keys = rounded.view(f"V{rounded[0].nbytes}").ravel()
        _, cells, counts = np.unique(keys, return_inverse=True, return_counts=True)
        sums = np.stack([np.bincount(cells, column) for column in beliefs.T], axis=1, dtype=float)  # (cells, S)
        return cls(normalised(sums[np.argsort(-counts, kind="stable")[:limit]]))

    @classmethod
    def reachable(cls, model: Pomdp, *, step: float = 0.1, limit: int = 600, seed: int = 0) -> "Grid":
        """Covers the beliefs that random actions lead to from the start."""
        dice, count = np.random.default_rng(seed), 2000
        visited = [np.tile(model.start, (count, 1))]
        episodes = Episodes(model, visited[0], dice)
        for _ in range(20):
            actions = dice.integers(len(model.transition), size=count)
            visited.append(update(model.transition, visited[-1], actions, episodes.step(actions)))
        return cls.covering(np.concatenate(visited), step, limit)

    def nearest(self, beliefs: Floats) -> Indices:
        """(N, S) -> (N,), by Euclidean distance: the nearest p has the largest b·p - p·p / 2."""
        single = beliefs.astype(np.float32)
        chunks = (single[at : at + _CHUNK] for at in range(0, len(single), _CHUNK))
        return np.concatenate([(chunk @ self._closeness).argmax(axis=1) for chunk in chunks])

    @cached_property
    def _closeness(self) -> NDArray[np.float32]:
        """(S, G). A belief sums to 1, so the term p·p / 2 can be folded into the product."""
        return np.ascontiguousarray(self.points.T - (self.points**2).sum(axis=1) / 2, dtype=np.float32)
