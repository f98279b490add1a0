"""The trained policy: it tracks the belief, and says what each module is worth."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, Literal

import numpy as np

from newsnav.decision.rewards import Changes, rewards_with
from newsnav.decision.states import ACTIONS, INTENTS, STATES, likelihood_of, state_of
from newsnav.decision.user import UserModel
from newsnav.paths import MODELS
from newsnav.pomdp.belief import normalised, update
from newsnav.pomdp.grid import Grid
from newsnav.pomdp.model import Floats
from newsnav.pomdp.plan import Follower, Plan

FILE = "policy.npz"
MOST_FRUSTRATION = 6  # that counts live: it stops confirmations, and more would hedge even on clear requests

Method = Literal["value-iteration", "q-learning"]
Belief = Floats | Sequence[float] | Sequence[Sequence[float]]  # (6, 2) intents by focus, or the same flattened


@dataclass(frozen=True)
class Origin:
    """How a policy was trained."""

    version: str
    trained: str  # ISO 8601
    method: Method
    seed: int
    error_rate: float
    rewards: Changes
    logged_dialogues: int
    logged_turns: int


@dataclass(frozen=True)
class Policy:
    origin: Origin
    user: UserModel
    plan: Plan

    @property
    def version(self) -> str:
        return self.origin.version

    def update(
        self, belief: Belief | None, last_action: str | None, intents: Mapping[str, float], focus_probability: float
    ) -> Floats:
        """The belief (6, 2) after an utterance, by equation 1. A new session has no belief and no last action."""
        likelihood = likelihood_of(intents, focus_probability)
        if belief is None or last_action is None:
            return _by_intent(normalised(self.user.opening * likelihood))
        return _by_intent(update(self.user.transition, np.ravel(belief), ACTIONS.index(last_action), likelihood))

    def certain(self, intent: str, focus: bool) -> Floats:
        """The belief (6, 2) of a turn that leaves no doubt, such as a tap or a yes."""
        return _by_intent(np.eye(len(STATES))[state_of(intent, focus)])

    def values(self, belief: Belief, frustration: int = 0) -> dict[str, float]:
        """The reward that each action can expect from here on. The module to run is the one worth most."""
        # A slip costs two points, so an odd total would leave one to spare, which the plan would spend on silence.
        points = min(frustration + frustration % 2, MOST_FRUSTRATION)
        values = self.plan.values(np.reshape(belief, (1, -1)))[0, :, points]
        return dict(zip(ACTIONS, values.tolist(), strict=True))

    def agent(self) -> Follower:
        """This policy, for one simulation."""
        return Follower(self.user.transition, self.plan)

    def describe(self) -> dict[str, Any]:
        """The origin, as JSON, with the whole reward table in place of the changes to it."""
        rows = (dict(zip(ACTIONS, row, strict=True)) for row in self.plan.rewards.table.tolist())
        rewards = dict(zip(STATES, rows, strict=True))
        return asdict(self.origin) | {"rewards": rewards, "grid_points": len(self.plan.grid.points)}

    def to_bytes(self) -> bytes:
        file = BytesIO()
        np.savez_compressed(
            file,
            origin=json.dumps(asdict(self.origin)),
            opening=self.user.opening,
            transition=self.user.transition,
            grid=self.plan.grid.points,
            onward=self.plan.onward.astype(np.float32),
        )
        return file.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Policy":
        with np.load(BytesIO(stored)) as arrays:
            origin = Origin(**json.loads(arrays["origin"].item()))
            plan = Plan(rewards_with(origin.rewards), Grid(arrays["grid"]), arrays["onward"].astype(float))
            return cls(origin, UserModel(arrays["opening"], arrays["transition"]), plan)

    @classmethod
    def load(cls, folder: Path = MODELS) -> "Policy":
        return cls.from_bytes((folder / FILE).read_bytes())

    def save(self, folder: Path = MODELS) -> None:
        (folder / FILE).write_bytes(self.to_bytes())


def _by_intent(belief: Floats) -> Floats:
    return belief.reshape(len(INTENTS), 2)
