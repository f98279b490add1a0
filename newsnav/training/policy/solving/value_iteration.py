"""Grid-based value iteration."""

from dataclasses import replace

import numpy as np

from newsnav.pomdp.belief import normalised
from newsnav.pomdp.grid import Grid
from newsnav.pomdp.model import Floats, Pomdp
from newsnav.pomdp.plan import Plan

TOLERANCE = 1e-4


def value_iteration(model: Pomdp, grid: Grid) -> Plan:
    """Backs up from the last turn to the first. A plan has no clock, so it is the mean of those turns' plans.

    An endless episode is backed up until its values settle.
    """
    moves = np.stack([_moves(model, grid, action) for action in range(len(model.transition))], axis=1)  # (G, A, G)
    cells = np.arange(len(grid.points))

    def backed_up(plan: Plan) -> Plan:
        best = plan.values(grid.points, cells).max(axis=1)  # (G, K)
        return replace(plan, onward=np.tensordot(moves, best, axes=1))

    plan = Plan.last_turn(model.rewards, grid)
    if model.rewards.turns:
        plans = [plan]
        while len(plans) < model.rewards.turns:
            plans.append(backed_up(plans[-1]))
        return replace(plan, onward=np.mean([each.onward for each in plans], axis=0))
    while np.abs((earlier := backed_up(plan)).onward - plan.onward).max() > TOLERANCE:
        plan = earlier
    return earlier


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
