"""What a solver finds."""

from dataclasses import dataclass

import numpy as np

from newsnav.pomdp.grid import Grid
from newsnav.pomdp.model import Floats, Indices, Rewards


@dataclass(frozen=True)
class Plan:
    """Q(b, a) with k points of frustration so far, for the K = patience + 1 values that k can take.

    This turn's reward and frustration come from the exact belief. Only what follows is read from the grid.
    """

    rewards: Rewards
    grid: Grid
    onward: Floats  # (G, A, K) the value of the next turn, after action a at point g has left k points

    @classmethod
    def last_turn(cls, rewards: Rewards, grid: Grid) -> Plan:
        """The plan when nothing follows but the bonus."""
        shape = len(grid.points), rewards.table.shape[1], rewards.patience + 1
        return cls(rewards, grid, np.full(shape, rewards.bonus, dtype=float))

    def values(self, beliefs: Floats, cells: Indices | None = None) -> Floats:
        """(N, S) -> (N, A, K). `cells` are the beliefs' nearest grid points, if already known."""
        rewards, levels = self.rewards, self.rewards.patience + 1
        onward = self.onward[self.grid.nearest(beliefs) if cells is None else cells]
        ahead = np.full(onward.shape, rewards.penalty, dtype=float)
        gain = onward - rewards.penalty  # of going on, over ending in frustration
        for points in range(min(int(rewards.frustration.max()) + 1, levels)):
            chance = beliefs @ (rewards.frustration == points)  # (N, A)
            ahead[..., : levels - points] += chance[..., None] * gain[..., points:]
        values: Floats = (beliefs @ rewards.table)[..., None] + rewards.discount * ahead
        return values
