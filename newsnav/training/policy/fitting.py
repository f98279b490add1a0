"""Training a policy, and deciding whether a retrained one should take over."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from newsnav import clock
from newsnav.decision.dialogues import LoggedTurn, read_dialogues
from newsnav.decision.policy import Method, Origin, Policy
from newsnav.decision.rewards import Changes, check_rewards, rewards_with
from newsnav.decision.states import ACTIONS, STATES, state_of
from newsnav.decision.user import UserModel
from newsnav.errors import BadInput
from newsnav.pomdp.grid import Grid
from newsnav.pomdp.model import Pomdp, Rewards
from newsnav.pomdp.plan import Plan
from newsnav.pomdp.q_learning import q_learning
from newsnav.pomdp.simulation import mean_and_margin, simulate
from newsnav.pomdp.value_iteration import value_iteration
from newsnav.training.policy.observations import Confusions, Hearing, check_error_rate

__all__ = ["LoggedTurn", "Retrained", "check_error_rate", "check_rewards", "news_model", "retrain", "solve", "train"]

ERROR_RATE = 0.05
GRID_POINTS = {"value-iteration": 600, "q-learning": 150}  # Q-learning needs many visits to each
TRIAL_DIALOGUES = 4000
TOLERATED_LOSS = 0.02  # of the current policy's reward

Logged = Sequence[Sequence[LoggedTurn]]


@dataclass(frozen=True)
class Retrained:
    policy: Policy  # the new one, adopted or not
    adopted: bool
    report: dict[str, Any]


def news_model(user: UserModel, hearing: Hearing, rewards: Rewards) -> Pomdp:
    """A dialogue starts with a listener who waits for the first headline."""
    start = np.eye(len(STATES))[state_of("NR", False)]
    likelihood = np.broadcast_to(hearing.likelihood, (len(ACTIONS), *hearing.likelihood.shape))
    return Pomdp(start, user.transition, hearing.emission, likelihood, rewards)


def solve(user: UserModel, hearing: Hearing, rewards: Rewards, method: Method, seed: int = 0) -> Plan:
    if method not in GRID_POINTS:
        raise BadInput(f"The training method must be {' or '.join(GRID_POINTS)}.")
    model = news_model(user, hearing.coarse(), rewards)
    grid = Grid.reachable(news_model(user, hearing, rewards), limit=GRID_POINTS[method], seed=seed)
    return q_learning(model, grid, seed=seed) if method == "q-learning" else value_iteration(model, grid)


def _listeners(logged: Logged) -> UserModel:
    return UserModel.estimate(read_dialogues()).adapted(logged)


def train(
    logged: Logged = (),
    *,
    rewards: Changes | None = None,
    error_rate: float | None = None,
    method: Method = "value-iteration",
    seed: int = 0,
) -> Policy:
    """The same arguments give the same policy, under a new version each time."""
    changes = {} if rewards is None else rewards
    error_rate = ERROR_RATE if error_rate is None else error_rate
    table, hearing = rewards_with(changes), Hearing.simulated(Confusions.load(), error_rate, seed)
    user = _listeners(logged).open_minded()
    plan = solve(user, hearing, table, method, seed)
    now = clock.now()
    version = f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
    trained, turns = now.isoformat(timespec="seconds"), sum(map(len, logged))
    return Policy(Origin(version, trained, method, seed, error_rate, changes, len(logged), turns), user, plan)


def retrain(
    current: Policy,
    logged: Logged,
    *,
    rewards: Changes | None = None,
    error_rate: float | None = None,
    method: Method | None = None,
) -> Retrained:
    """Trains a policy, to be adopted unless it is clearly worse. What isn't given stays as `current` has it.

    Both meet the same simulated listeners, under the new user model, rewards and error rate.
    """
    policy = train(
        logged,
        rewards=current.origin.rewards if rewards is None else rewards,
        error_rate=current.origin.error_rate if error_rate is None else error_rate,
        method=method or current.origin.method,
    )
    hearing = Hearing.simulated(Confusions.load(), policy.origin.error_rate, seed=1)
    trial = news_model(_listeners(logged), hearing, policy.plan.rewards)
    old, new = (simulate(trial, each.agent(), TRIAL_DIALOGUES, seed=1).returns() for each in (current, policy))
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
