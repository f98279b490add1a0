"""Grid-based value iteration."""

from dataclasses import replace
from itertools import count

import numpy as np

from newsnav.pomdp.belief import normalised
from newsnav.pomdp.grid import Grid
from newsnav.pomdp.model import Floats, Pomdp
from newsnav.pomdp.plan import Plan

TOLERANCE = 1e-4


def value_iteration(model: Pomdp, grid: Grid) -> Plan:
    """Backs up from the last turn to the first, whose plan it gives. Endless episodes are solved to convergence."""
    moves = np.stack([_moves(model, grid, action) for action in range(len(model.transition))], axis=1)  # (G, A, G)
    plan, cells = Plan.last_turn(model.rewards, grid), np.arange(len(grid.points))
    for _ in range(model.rewards.turns - 1) if model.rewards.turns else count():
        best = plan.values(grid.points, cells).max(axis=1)  # (G, K)
        before, plan = plan, replace(plan, onward=np.tensordot(moves, best, axes=1))
        if np.abs(plan.onward - before.onward).max() < TOLERANCE:
            break
    return plan


def _moves(model: Pomdp, grid: Grid, action: int) -> Floats:
    """(G, G): the chance that the action, and the observation after it, lead from one grid point to another."""
    size, states = grid.points.shape
    predicted = grid.points @ model.transition[action]  # (G, S)
    chances = predicted @ model.emission[action]  # (G, O)
    beliefs = normalised(predicted[:, None, :] * model.likelihood[action])  # (G, O, S), equation 1
    targets = grid.nearest(beliefs.reshape(-1, states)).reshape(chances.shape)
    moves = np.zeros((size, size))
    np.add.at(moves, (np.arange(size)[:, None], targets), chances)
    return moves
