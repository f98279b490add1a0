"""The trained policy: it tracks the belief, and says what each action is worth."""

import json
from dataclasses import asdict, dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any, Literal

import numpy as np

from newsnav.decision.evidence import RoomTalk
from newsnav.decision.rewards import TABLE, Changes, rewards_with
from newsnav.decision.states import FULL, MODULES, PAPER
from newsnav.paths import MODELS
from newsnav.pomdp.belief import normalised, update
from newsnav.pomdp.grid import Grid
from newsnav.pomdp.model import Floats
from newsnav.pomdp.plan import Plan

FILE = "policy.npz"
MOST_FRUSTRATION = 6  # that counts live: it stops confirmations, and more would hedge even on clear requests

Method = Literal["value-iteration", "q-learning"]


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
class ListenerModel:
    """The paper's user model: what a listener does first, and what next after each action."""

    first: Floats  # (S,) the state of a session's first turn
    transition: Floats  # (A, S, S) P(s' | s, a) of equation 1


@dataclass(frozen=True)
class Policy:
    """A policy over the states and actions of `FULL`."""

    origin: Origin
    listener: ListenerModel
    room_talk: RoomTalk
    plan: Plan

    @property
    def version(self) -> str:
        return self.origin.version

    def update(self, belief: Floats | None, last_action: str | None, likelihood: Floats) -> Floats:
        """The belief (S,) after an utterance, by equation 1. A new session has no belief and no last action."""
        if belief is None or last_action is None:
            return normalised(self.listener.first * likelihood)
        return update(self.listener.transition, belief, FULL.actions.index(last_action), likelihood)

    def values(self, belief: Floats, frustration: int = 0) -> dict[str, float]:
        """The reward that each action can expect from here on."""
        # A mistake costs two points, so an odd total would leave one to spare, which the plan would spend on silence.
        points = min(frustration + frustration % 2, MOST_FRUSTRATION)
        return dict(zip(FULL.actions, self.plan.values(belief[None])[0, :, points].tolist(), strict=True))

    def describe(self) -> dict[str, Any]:
        """The origin, as JSON, with the whole reward table in place of the changes to it."""
        rows = dict(zip(FULL.names, self.plan.rewards.table.tolist(), strict=True))
        rewards = {name: dict(zip(FULL.actions, rows[name], strict=True)) for name in TABLE}
        return asdict(self.origin) | {"rewards": rewards, "grid_points": len(self.plan.grid.points)}

    def to_bytes(self) -> bytes:
        file = BytesIO()
        np.savez_compressed(
            file,
            origin=json.dumps(asdict(self.origin)),
            room_talk=json.dumps(self.room_talk.weights),
            first=self.listener.first,
            transition=self.listener.transition,
            grid=self.plan.grid.points,
            onward=self.plan.onward.astype(np.float32),
        )
        return file.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Policy:
        with np.load(BytesIO(stored)) as arrays:
            origin = Origin(**json.loads(arrays["origin"].item()))
            if arrays["transition"].shape[-1] == len(PAPER.states):
                return cls.load()._taking_over(origin, ListenerModel(arrays["opening"], arrays["transition"]))
            listener = ListenerModel(arrays["first"], arrays["transition"])
            plan = Plan(rewards_with(origin.rewards), Grid(arrays["grid"]), arrays["onward"].astype(float))
            return cls(origin, listener, RoomTalk(json.loads(arrays["room_talk"].item())), plan)

    @classmethod
    def load(cls, folder: Path = MODELS) -> Policy:
        return cls.from_bytes((folder / FILE).read_bytes())

    def save(self, folder: Path = MODELS) -> None:
        (folder / FILE).write_bytes(self.to_bytes())

    def _taking_over(self, origin: Origin, paper: ListenerModel) -> Policy:
        """This policy, with the rewards and the odds of each request from one that was stored with the paper's states.

        The value of later turns stays this policy's own until the next retraining.
        """
        transition = self.listener.transition.copy()
        transition[: len(MODULES)] = _with_requests(transition[: len(MODULES)], FULL.as_paper @ paper.transition)
        listener = ListenerModel(_with_requests(self.listener.first, paper.first), transition)
        return replace(
            self, origin=origin, listener=listener, plan=replace(self.plan, rewards=rewards_with(origin.rewards))
        )


def _with_requests(rows: Floats, paper_rows: Floats) -> Floats:
    """Shares out the requests' mass in `rows` (..., S) as `paper_rows` (..., 12) do."""
    requests = FULL.of_kind("TP", "ST", "QA")
    shares = normalised(paper_rows @ FULL.as_paper.T * requests)
    return np.where(requests, shares * (rows @ requests)[..., None], rows)
