from dataclasses import replace

import numpy as np
import pytest

from newsnav.pomdp.model import Pomdp, Rewards
from newsnav.training.policy.solving.follower import Follower
from newsnav.training.policy.solving.grids import reachable_grid
from newsnav.training.policy.solving.q_learning import q_learning
from newsnav.training.policy.solving.simulation import mean_and_margin, simulate
from newsnav.training.policy.solving.value_iteration import value_iteration

TIGER_VALUE = 19.371
SOLVERS = [value_iteration, q_learning]


def exact_value(plan):
    """Of the plan's actions on Tiger, by linear algebra. Its belief depends on the growls left less those right."""
    leads = np.arange(-6, 7)
    left = 1 / (1 + (0.15 / 0.85) ** leads)
    beliefs = np.stack([left, 1 - left], axis=1)
    actions = plan.values(beliefs)[..., 0].argmax(axis=1)
    moves = np.zeros((13, 13))
    for at, action in enumerate(actions):
        if action == 0:
            growls_left = beliefs[at] @ [0.85, 0.15]
            moves[at, [at + 1, at - 1]] = growls_left, 1 - growls_left
        else:
            moves[at, 6] = 1
    earned = (beliefs @ plan.rewards.table)[np.arange(13), actions]
    return np.linalg.solve(np.eye(13) - 0.95 * moves, earned)[6]


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_tiger_policy_earns_the_textbook_value(tiger, solver):
    assert exact_value(solver(tiger, reachable_grid(tiger))) == pytest.approx(TIGER_VALUE, abs=0.001)


def test_on_a_fine_grid_value_iteration_knows_that_value(tiger):
    plan = value_iteration(tiger, reachable_grid(tiger, step=0.001))
    assert plan.values(tiger.start[None]).max() == pytest.approx(TIGER_VALUE, abs=0.01)


def test_simulation_finds_that_value_too(tiger):
    plan = value_iteration(tiger, reachable_grid(tiger))
    mean, margin = mean_and_margin(simulate(tiger, Follower(tiger.transition, plan), 5000).returns(0.95))
    assert abs(mean - TIGER_VALUE) < margin < 1


def test_a_seed_repeats_a_training_and_a_simulation(tiger):
    grid = reachable_grid(tiger)
    plans = [q_learning(tiger, grid, rounds=3, seed=seed) for seed in (1, 1, 2)]
    assert np.array_equal(plans[0].onward, plans[1].onward)
    assert not np.array_equal(plans[0].onward, plans[2].onward)
    runs = [simulate(tiger, Follower(tiger.transition, plans[0]), 20, seed=seed).states for seed in (1, 1, 2)]
    assert np.array_equal(runs[0], runs[1])
    assert not np.array_equal(runs[0], runs[2])


def temptation(**changes):
    """One state. Action 0 earns 1; action 1 earns 5 and two points of frustration."""
    rewards = Rewards(np.array([[1.0, 5]]), np.array([[0, 2]]), 1.0, patience=4, penalty=-50, turns=10, bonus=100)
    return Pomdp.exact(np.ones(1), np.ones((2, 1, 1)), np.ones((2, 1, 1)), replace(rewards, **changes))


@pytest.mark.parametrize(("action", "length", "total"), [(0, 10, 10 + 100), (1, 3, 15 - 50)])
def test_an_episode_ends_with_its_bonus_or_its_penalty(action, length, total):
    outcome = simulate(temptation(), lambda seen: np.full(len(seen), action), 2)
    assert outcome.lengths.tolist() == [length] * 2
    assert outcome.returns().tolist() == [total] * 2


@pytest.mark.parametrize("solver", SOLVERS)
def test_solvers_stop_short_of_the_penalty(solver):
    model = temptation(discount=0.99)
    plan = solver(model, reachable_grid(model))
    outcome = simulate(model, Follower(model.transition, plan), 1)
    assert outcome.returns().item() == 2 * 5 + 8 * 1 + 100


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(("bonus", "action"), [(100, 0), (-1000, 1)])
def test_the_bonus_decides_whether_going_on_is_worth_it(solver, bonus, action):
    model = temptation(penalty=0, bonus=bonus)
    assert solver(model, reachable_grid(model)).values(model.start[None])[0, :, 4].argmax() == action
