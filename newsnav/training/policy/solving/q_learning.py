"""Q-learning on the grid, from batches of simulated episodes."""

import numpy as np

from newsnav.pomdp.belief import update
from newsnav.pomdp.grid import Grid
from newsnav.pomdp.model import Pomdp
from newsnav.pomdp.plan import Plan
from newsnav.training.policy.solving.simulation import Episodes

EXPLORATION = 0.6  # the share of actions taken at random
STEPS = 5  # of an episode. Each starts at a random grid point, so that rare beliefs are learnt too


def q_learning(model: Pomdp, grid: Grid, *, rounds: int = 140, batch: int = 1000, seed: int = 0) -> Plan:
    """Learns the part of Q that follows this turn: the belief already says what the turn itself earns.

    Frustration doesn't change where an action leads, so each step teaches every level of it at once.
    """
    dice, rewards = np.random.default_rng(seed), model.rewards
    plan = Plan.last_turn(rewards, grid)
    size, choices, levels = plan.onward.shape
    table = plan.onward.reshape(-1, levels)  # (G * A, K), a view
    evidence = np.zeros(len(table))  # how many recent steps each row is the mean of
    last = (
        1 / rewards.turns if rewards.turns else 0
    )  # the table has no clock, so any turn may be the one with the bonus
    for done in range(rounds):
        evidence *= (done / rounds) ** 0.25  # early targets rest on poor values, so they are forgotten faster
        cells = dice.integers(size, size=batch)
        beliefs = grid.points[cells]
        episodes, values = Episodes(model, beliefs, dice), plan.values(beliefs, cells)
        for _ in range(STEPS):
            exploring = dice.random(batch) < EXPLORATION
            actions = np.where(exploring, dice.integers(choices, size=batch), values[..., 0].argmax(axis=1))
            rows = cells * choices + actions
            beliefs = update(model.transition, beliefs, actions, episodes.step(actions))
            cells = grid.nearest(beliefs)
            values = plan.values(beliefs, cells)
            targets = last * rewards.bonus + (1 - last) * values.max(axis=1)  # (N, K)
            evidence += np.bincount(rows, minlength=size * choices)
            np.add.at(table, rows, (targets - table[rows]) / evidence[rows, None])
    return plan
