"""The decision model as a textbook POMDP, for outside solvers."""

import numpy as np

from newsnav.decision.policy import Policy
from newsnav.decision.states import ACTIONS, STATES, state_of
from newsnav.pomdp.cassandra import to_cassandra
from newsnav.pomdp.model import Pomdp, Rewards
from newsnav.training.policy.fitting import news_model
from newsnav.training.policy.observations import Confusions, Hearing

# The format allows no "+" in a name.
STATE_NAMES = [state.replace("+", "-") for state in STATES]
OBSERVATION_NAMES = [f"heard-{name}" for name in STATE_NAMES if name != "NR-focus"]


def simplified(policy: Policy) -> Pomdp:
    """No frustration and no last turn, and the taggers give their best guess in place of probabilities."""
    hearing = Hearing.simulated(Confusions.load(), policy.origin.error_rate, policy.origin.seed)
    guesses = hearing.likelihood.argmax(axis=1)
    guesses -= guesses >= state_of("NR", True)  # a silence sounds the same with a focus
    table = policy.plan.rewards.table
    rewards = Rewards(table, np.zeros(table.shape, dtype=np.intp), policy.plan.rewards.discount)
    model = news_model(policy.user, hearing, rewards)
    return Pomdp.exact(model.start, model.transition, model.emission @ np.eye(len(OBSERVATION_NAMES))[guesses], rewards)


def export(policy: Policy) -> str:
    """The policy's model in Cassandra's `.pomdp` format."""
    heading = (
        f"# The newsnav decision model of policy {policy.version}, at error rate {policy.origin.error_rate}.\n"
        "# Simplified: no frustration, no bonus, and an observation is the taggers' best guess.\n"
    )
    return heading + to_cassandra(simplified(policy), STATE_NAMES, ACTIONS, OBSERVATION_NAMES)
