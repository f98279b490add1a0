"""A POMDP with S states, A actions and O observations."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Rewards:
    """What an episode earns. With the defaults it never ends, as in the textbooks."""

    table: Floats  # (S, A)
    frustration: Indices  # (S, A) points, which add up over an episode
    discount: float
    patience: int = 0  # more points than this end the episode
    penalty: float = 0.0  # earned when they do
    turns: int | None = None  # an episode that lasts this long ends too
    bonus: float = 0.0  # earned when it does


@dataclass(frozen=True)
class Pomdp:
    """`likelihood` is apart from `emission` because a classifier reports its own odds, which may be wrong."""

    start: Floats  # (S,)
    transition: Floats  # (A, S, S) P(s' | s, a)
    emission: Floats  # (A, S, O) P(o | s', a)
    likelihood: Floats  # (A, O, S) what the agent takes P(o | s', a) to be, up to a factor
    rewards: Rewards

    @classmethod
    def exact(cls, start: Floats, transition: Floats, emission: Floats, rewards: Rewards) -> Pomdp:
        """The usual case, in which the agent knows the true emission probabilities."""
        return cls(start, transition, emission, emission.transpose(0, 2, 1), rewards)
