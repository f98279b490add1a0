"""An agent that acts on a plan."""

import numpy as np

from newsnav.pomdp.belief import update
from newsnav.pomdp.model import Floats, Indices
from newsnav.pomdp.plan import Plan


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
