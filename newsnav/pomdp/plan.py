"""What a solver finds, and an agent that acts on it."""

from dataclasses import dataclass

import numpy as np

from newsnav.pomdp.belief import update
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
    def last_turn(cls, rewards: Rewards, grid: Grid) -> "Plan":
        """The plan when nothing follows but the bonus."""
        shape = len(grid.points), rewards.table.shape[1], rewards.patience + 1
        return cls(rewards, grid, np.full(shape, rewards.bonus, dtype=float))

    def values(self, beliefs: Floats, cells: Indices | None = None) -> Floats:
        """(N, S) -> (N, A, K). `cells` are the beliefs' nearest grid points, if already known."""
        rewards, levels = self.rewards, self.rewards.patience + 1
        onward = self.onward[self.grid.nearest(beliefs) if cells is None else cells]
        ahead = np.full(onward.shape, rewards.penalty, dtype=float)
        gain = onward - rewards.penalty  # of going on, over ending in frustration
        for points in range(min(rewards.frustration.max() + 1, levels)):
            chance = beliefs @ (rewards.frustration == points)  # (N, A)
            ahead[..., : levels - points] += chance[..., None] * gain[..., points:]
        values: Floats = (beliefs @ rewards.table)[..., None] + rewards.discount * ahead
        return values


class Follower:
    """An agent that tracks beliefs with its own transition model and takes the plan's best actions.

    It can't see its mistakes, so it counts only the frustration that it causes in every plausible state.
    """

    def __init__(self, transition: Floats, plan: Plan) -> None:
        self._transition, self._plan = transition, plan
        self._last: tuple[Floats, Indices, Indices] | None = None

    def __call__(self, likelihood: Floats) -> Indices:
        rewards = self._plan.rewards
        if self._last is None:
            beliefs, frustration = likelihood, np.zeros(len(likelihood), dtype=np.intp)
        else:
            beliefs, actions, frustration = self._last
            beliefs = update(self._transition, beliefs, actions, likelihood)
        best: Indices = self._plan.values(beliefs)[np.arange(len(beliefs)), :, frustration].argmax(axis=1)
        known = np.where(beliefs > 0.01, rewards.frustration.T[best], rewards.patience).min(axis=1)
        self._last = beliefs, best, np.minimum(frustration + known, rewards.patience)
        return best
