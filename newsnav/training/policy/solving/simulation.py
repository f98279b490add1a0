"""Many episodes at once, in step."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from newsnav.pomdp.model import Floats, Indices, Pomdp

# Takes what each episode has just observed, as likelihoods (N, S), and gives its actions (N,).
# An agent remembers its episodes, so each simulation needs a new one. It is first shown the start belief.
Agent = Callable[[Floats], Indices]


class _Distributions:
    """A table of distributions over its last axis, to draw from many rows in one search."""

    def __init__(self, table: Floats) -> None:
        self._shape, self._width = table.shape[:-1], table.shape[-1]
        cumulative = table.reshape(-1, self._width).cumsum(axis=1)
        self._edges = (cumulative / cumulative[:, -1:] + np.arange(len(cumulative))[:, None]).ravel()

    def draw(self, index: tuple[Indices, ...], dice: np.random.Generator) -> Indices:
        rows = np.ravel_multi_index(index, self._shape)
        drawn: Indices = np.searchsorted(self._edges, rows + dice.random(len(rows)), side="right")
        drawn %= self._width
        return drawn


class Episodes:
    """The hidden side of N episodes."""

    def __init__(self, model: Pomdp, beliefs: Floats, dice: np.random.Generator) -> None:
        """Each starts in a state drawn from its belief (N, S)."""
        self._model, self._dice = model, dice
        self._transition, self._emission = _Distributions(model.transition), _Distributions(model.emission)
        self.states = _Distributions(beliefs).draw((np.arange(len(beliefs)),), dice)

    def step(self, actions: Indices) -> Floats:
        """Moves every episode on, and gives the likelihoods (N, S) of what is then observed."""
        self.states = self._transition.draw((actions, self.states), self._dice)
        return self._model.likelihood[actions, self._emission.draw((actions, self.states), self._dice)]


@dataclass(frozen=True)
class Outcome:
    """N episodes of up to T turns."""

    states: Indices  # (T, N)
    actions: Indices  # (T, N)
    earned: Floats  # (T, N), with the penalty or bonus in an episode's last turn and zeros after it
    lengths: Indices  # (N,)

    @property
    def played(self) -> NDArray[np.bool_]:
        """(T, N): whether the turn took place."""
        return np.arange(len(self.states))[:, None] < self.lengths

    def returns(self, discount: float = 1.0) -> Floats:
        return np.asarray(discount ** np.arange(len(self.earned)) @ self.earned)


def simulate(model: Pomdp, agent: Agent, count: int, *, seed: int = 0, cut_off: int = 200) -> Outcome:
    """Plays `count` episodes. One seed gives every agent the same dice. Endless episodes stop at `cut_off`."""
    rewards, observed = model.rewards, np.tile(model.start, (count, 1))
    episodes = Episodes(model, observed, np.random.default_rng(seed))
    turns = rewards.turns or cut_off
    states, actions = np.empty((2, turns, count), dtype=np.intp)
    for turn in range(turns):
        states[turn], actions[turn] = episodes.states, agent(observed)
        observed = episodes.step(actions[turn])

    fed_up = rewards.frustration[states, actions].cumsum(axis=0) > rewards.patience  # (T, N)
    lengths = np.minimum((~fed_up).sum(axis=0) + 1, turns)
    earned = rewards.table[states, actions] * (np.arange(turns)[:, None] < lengths)
    earned[lengths - 1, np.arange(count)] += np.where(fed_up[-1], rewards.penalty, rewards.bonus)
    return Outcome(states, actions, earned, lengths)


def mean_and_margin(values: Floats | Indices) -> tuple[float, float]:
    """The mean, and half the width of its 95% confidence interval."""
    return float(values.mean()), float(1.96 * values.std(ddof=1) / np.sqrt(len(values)))
