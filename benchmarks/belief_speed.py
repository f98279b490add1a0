"""Belief updates a second, beside pomdp-py on the same model.   python -m benchmarks.belief_speed"""

from time import process_time
from timeit import repeat

import numpy as np
import pomdp_py

from newsnav.decision.policy import Policy
from newsnav.pomdp.belief import update
from newsnav.training.policy.export import simplified

BATCH = 2000


class Transition(pomdp_py.TransitionModel):
    """Plain integers and lists are the quickest things to give pomdp-py."""

    def __init__(self, table):
        self.table = table.tolist()

    def probability(self, next_state, state, action):
        return self.table[action][state][next_state]


class Observation(pomdp_py.ObservationModel):
    def __init__(self, table):
        self.table = table.tolist()

    def probability(self, observation, next_state, action):
        return self.table[action][next_state][observation]


def main():
    model, dice = simplified(Policy.load()), np.random.default_rng(0)
    choices, states, kinds = model.emission.shape
    beliefs = dice.dirichlet(np.ones(states), size=BATCH)
    actions, observations = dice.integers(choices, size=BATCH), dice.integers(kinds, size=BATCH)
    histograms = [pomdp_py.Histogram(dict(enumerate(belief))) for belief in beliefs.tolist()]
    events = list(zip(histograms, beliefs, actions.tolist(), observations.tolist(), strict=True))
    models = Observation(model.emission), Transition(model.transition)

    def theirs():
        return [pomdp_py.update_histogram_belief(histogram, a, o, *models) for histogram, _, a, o in events]

    def singly():
        return [update(model.transition, belief, a, model.likelihood[a, o]) for _, belief, a, o in events]

    def batched():
        return update(model.transition, beliefs, actions, model.likelihood[actions, observations])

    np.testing.assert_allclose([[each[state] for state in range(states)] for each in theirs()], batched())
    runs = {"pomdp-py": theirs, "newsnav, one at a time": singly, f"newsnav, {BATCH} at once": batched}
    rates = {name: BATCH / min(repeat(run, timer=process_time, number=1, repeat=7)) for name, run in runs.items()}
    print("\nBelief updates a second")
    for name, rate in rates.items():
        print(f"  {name}: {rate:,.0f} ({rate / rates['pomdp-py']:.1f} times)")


if __name__ == "__main__":
    main()
