"""A grid over the part of the belief simplex that is visited."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from newsnav.pomdp.model import Floats, Indices

_CHUNK = 512  # beliefs at a time, so that their distances stay in the CPU's cache


@dataclass(frozen=True)
class Grid:
    points: Floats  # (G, S)

    def nearest(self, beliefs: Floats) -> Indices:
        """(N, S) -> (N,), by Euclidean distance: the nearest p has the largest b·p - p·p / 2."""
        single = beliefs.astype(np.float32)
        chunks = (single[at : at + _CHUNK] for at in range(0, len(single), _CHUNK))
        return np.concatenate([(chunk @ self._closeness).argmax(axis=1) for chunk in chunks])

    @cached_property
    def _closeness(self) -> NDArray[np.float32]:
        """(S, G). A belief sums to 1, so the term p·p / 2 can be folded into the product."""
        return np.ascontiguousarray(self.points.T - (self.points**2).sum(axis=1) / 2, dtype=np.float32)
