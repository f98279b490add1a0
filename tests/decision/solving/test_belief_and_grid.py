import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.pomdp.belief import update
from newsnav.pomdp.grid import Grid
from newsnav.training.policy.solving.grids import reachable_grid

seeds, sizes = st.integers(0, 2**32), st.integers(2, 12)


def test_two_growls_from_the_left(tiger):
    once = update(tiger.transition, tiger.start, 0, tiger.likelihood[0, 0])
    twice = update(tiger.transition, once, 0, tiger.likelihood[0, 0])
    assert once == pytest.approx([0.85, 0.15])
    assert twice[0] == pytest.approx(0.85**2 / (0.85**2 + 0.15**2))


@given(seeds, sizes)
def test_a_batch_and_single_beliefs_both_follow_equation_1(seed, size):
    dice = np.random.default_rng(seed)
    transition, beliefs = dice.dirichlet(np.ones(size), (3, size)), dice.dirichlet(np.ones(size), 4)
    actions, likelihoods = dice.integers(3, size=4), dice.random((4, size))
    batch = update(transition, beliefs, actions, likelihoods)
    for belief, action, likelihood, batched in zip(beliefs, actions, likelihoods, batch, strict=True):
        sums = [likelihood[j] * sum(transition[action, i, j] * belief[i] for i in range(size)) for j in range(size)]
        assert batched == pytest.approx(np.array(sums) / sum(sums))
        assert update(transition, belief, action, likelihood) == pytest.approx(batched)


@given(seeds, sizes)
def test_the_nearest_grid_point_is_the_nearest(seed, size):
    dice = np.random.default_rng(seed)
    points, beliefs = dice.dirichlet(np.ones(size), 20), dice.dirichlet(np.ones(size), 600)
    distances = ((beliefs[:, None] - points) ** 2).sum(axis=2)
    assert distances[np.arange(600), Grid(points).nearest(beliefs)] == pytest.approx(distances.min(axis=1), abs=1e-5)


def test_the_grid_keeps_to_beliefs_that_can_be_reached(tiger):
    left = np.sort(reachable_grid(tiger, step=0.1).points[:, 0])
    assert np.unique(left.round(3)) == pytest.approx([0.02, 0.15, 0.5, 0.85, 0.98], abs=0.01)
