"""The paper's equations, on toy problems."""

import autograd.numpy as anp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from newsnav.selection.selector import Situation, prior, unit
from newsnav.training.selection.assessment import assess
from newsnav.training.selection.coherence import coherence, fit_coherence, setting
from newsnav.training.selection.evolution import BATCH, SAMPLES, evolve, sample, untrained

WIDTH = 8


def test_informativeness_is_coverage_less_repetition():
    activation = np.array([[1, 0, 0, 0, 0], [0, 0, 1, 0, 0], [1, 0, 0, 0, 0], [0, 1, 1, 0, 0]])
    alike = assess(activation, np.ones(5), np.array([0.5, 0.25]))
    assert (alike.coverage, alike.repetition, alike.reward) == pytest.approx((3 / 5, 2 / 5, 1 / 5 + 0.75))
    weighted = assess(activation, np.array([1, 6, 1, 1, 1]), np.zeros(1))
    assert (weighted.coverage, weighted.repetition) == pytest.approx((0.8, 0.2))


@given(st.lists(st.booleans(), min_size=1, max_size=9).filter(any), st.integers(0, 99))
def test_the_prior_is_a_distribution_over_what_is_allowed_in_serving_and_training_alike(allowed, seed):
    rng, allowed = np.random.default_rng(seed), np.array(allowed)
    weights = {name: 30 * array for name, array in untrained(WIDTH, 2, rng).items()}
    knowledge, cues = rng.normal(size=(len(allowed), WIDTH)), rng.normal(size=(len(allowed), 2))
    situation = Situation(*rng.normal(size=(2, WIDTH)), knowledge, cues, allowed)
    chances = prior(weights, situation)
    assert chances[allowed].sum() == pytest.approx(1) and not chances[~allowed].any()
    assert np.allclose(chances, prior(weights, situation, anp))
    assert allowed[sample(chances, rng)]


def test_samples_follow_their_chances():
    drawn = sample(np.tile([0.1, 0.0, 0.6, 0.3], (20_000, 1)), np.random.default_rng(0))
    assert np.bincount(drawn) / len(drawn) == pytest.approx([0.1, 0, 0.6, 0.3], abs=0.01)


def test_the_reward_rises_as_the_selector_learns_from_the_context_not_to_repeat_itself():
    rng = np.random.default_rng(0)

    def introduction(pick):
        knowledge = unit(rng.normal(size=(BATCH, 1, 4, 32)))
        said, activations = np.zeros((BATCH, SAMPLES, 32)), []
        for _ in range(4):
            no_cues, everything = np.zeros((BATCH, SAMPLES, 4, 0)), np.ones((BATCH, SAMPLES, 4), bool)
            activations.append(np.eye(4)[pick(Situation(unit(said), unit(said), knowledge, no_cues, everything))])
            said = said + activations[-1] @ knowledge[:, 0]
        return assess(np.array(activations), np.ones(4), np.zeros((4, BATCH, SAMPLES)))

    rewards = evolve(untrained(32, 0, rng), lambda: [introduction], 60, 0.03, rng).curve[:, 0]
    assert rewards[:3].mean() < 0.5 and rewards[-3:].mean() > 0.8


def test_coherence_learns_a_succession_that_similarity_cannot_see():
    rng = np.random.default_rng(0)
    topics = unit(rng.normal(size=(10, 64)))

    def examples(count):
        last = rng.integers(10, size=count)
        return setting(topics[last], np.zeros(64), np.zeros(64)), topics[(last + 1) % 10], topics[last]

    scorer, (settings, real, false) = fit_coherence(examples, 100), examples(50)
    assert coherence(scorer, real, settings).min() > 0.5 > coherence(scorer, false, settings).max()
