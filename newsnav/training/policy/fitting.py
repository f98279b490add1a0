"""Training a policy, and deciding whether a retrained one should take over."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from newsnav import clock
from newsnav.decision.policy import ListenerModel, Method, Origin, Policy
from newsnav.decision.rewards import Changes, rewards_with
from newsnav.decision.states import FULL, Configuration
from newsnav.errors import BadInput
from newsnav.paths import MODELS
from newsnav.pomdp.model import Pomdp, Rewards
from newsnav.pomdp.plan import Plan
from newsnav.training.policy.confusions import Confusions, load_room_talk
from newsnav.training.policy.dialogues import read_dialogues
from newsnav.training.policy.listeners import StoredDialogue, adapted, estimate, loosened
from newsnav.training.policy.recognition import Observations
from newsnav.training.policy.solving.follower import Follower
from newsnav.training.policy.solving.grids import reachable_grid
from newsnav.training.policy.solving.q_learning import q_learning
from newsnav.training.policy.solving.simulation import mean_and_margin, simulate
from newsnav.training.policy.solving.value_iteration import value_iteration

ERROR_RATE = 0.05
GRID_POINTS = {"value-iteration": 600, "q-learning": 150}  # Q-learning needs many visits to each
TRIAL_DIALOGUES = 4000
TOLERATED_LOSS = 0.02  # of the current policy's reward


@dataclass(frozen=True)
class Retrained:
    policy: Policy  # the new one, adopted or not
    adopted: bool
    report: dict[str, Any]


def news_model(
    listener: ListenerModel, observations: Observations, rewards: Rewards, configuration: Configuration = FULL
) -> Pomdp:
    """A dialogue starts with a listener who waits for the first headline."""
    likelihood = np.broadcast_to(observations.likelihood, (len(configuration.actions), *observations.likelihood.shape))
    return Pomdp(configuration.certain("NR"), listener.transition, observations.emission, likelihood, rewards)


def solve(
    listener: ListenerModel,
    observations: Observations,
    rewards: Rewards,
    method: Method,
    configuration: Configuration = FULL,
    seed: int = 0,
) -> Plan:
    if method not in GRID_POINTS:
        raise BadInput(f"The training method must be {' or '.join(GRID_POINTS)}.")
    model = news_model(listener, observations.coarse(), rewards, configuration)
    grid = reachable_grid(
        news_model(listener, observations, rewards, configuration), limit=GRID_POINTS[method], seed=seed
    )
    return q_learning(model, grid, seed=seed) if method == "q-learning" else value_iteration(model, grid)


def agent_of(policy: Policy) -> Follower:
    """The policy, for one simulation."""
    return Follower(policy.listener.transition, policy.plan)


def _listeners(stored: Sequence[StoredDialogue]) -> ListenerModel:
    return adapted(estimate(read_dialogues()), stored)


def train(
    stored: Sequence[StoredDialogue] = (),
    *,
    rewards: Changes | None = None,
    error_rate: float | None = None,
    method: Method = "value-iteration",
    taggers: Path = MODELS,
    seed: int = 0,
) -> Policy:
    """For the taggers in that folder. The same arguments give the same policy, under a new version each time."""
    changes = {} if rewards is None else rewards
    error_rate = ERROR_RATE if error_rate is None else error_rate
    table, room_talk = rewards_with(changes), load_room_talk(taggers)
    observations = Observations.simulated(Confusions.load(taggers), room_talk, error_rate, seed=seed)
    listener = loosened(_listeners(stored))
    plan = solve(listener, observations, table, method, seed=seed)
    now = clock.now()
    version = f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
    trained, turns = now.isoformat(timespec="seconds"), sum(len(dialogue.actions) for dialogue in stored)
    origin = Origin(version, trained, method, seed, error_rate, changes, len(stored), turns)
    return Policy(origin, listener, room_talk, plan)


def retrain(
    current: Policy,
    stored: Sequence[StoredDialogue],
    *,
    rewards: Changes | None = None,
    error_rate: float | None = None,
    method: Method | None = None,
    taggers: Path = MODELS,
) -> Retrained:
    """Trains a policy, to be adopted unless it is clearly worse. What isn't given stays as `current` has it.

    Both meet the same simulated listeners, under the new listener model, rewards and error rate.
    """
    policy = train(
        stored,
        rewards=current.origin.rewards if rewards is None else rewards,
        error_rate=current.origin.error_rate if error_rate is None else error_rate,
        method=method or current.origin.method,
        taggers=taggers,
    )
    observations = Observations.simulated(Confusions.load(taggers), policy.room_talk, policy.origin.error_rate, seed=1)
    trial = news_model(_listeners(stored), observations, policy.plan.rewards)
    old, new = (simulate(trial, agent_of(each), TRIAL_DIALOGUES, seed=1).returns() for each in (current, policy))
    gain, margin = mean_and_margin(new - old)
    adopted = bool(gain + margin >= -TOLERATED_LOSS * abs(old.mean()))
    report = {
        "adopted": adopted,
        "version": policy.version,
        "previous_version": current.version,
        "logged_dialogues": policy.origin.logged_dialogues,
        "logged_turns": policy.origin.logged_turns,
        "reward": round(float(new.mean()), 1),
        "previous_reward": round(float(old.mean()), 1),
        "margin": round(margin, 1),
    }
    return Retrained(policy, adopted, report)
