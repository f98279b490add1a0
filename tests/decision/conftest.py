import pytest

from newsnav.decision.policy import Policy
from newsnav.decision.states import INTENTS


class Listener:
    """Talks to a policy in intents: `says("QA+focus")` gives the module that replies."""

    def __init__(self, policy):
        self.policy, self.belief, self.action = policy, None, None

    def is_heard_as(self, intents, focus, frustration=0):
        self.belief = self.policy.update(self.belief, self.action, intents, focus)
        values = self.policy.values(self.belief, frustration)
        self.action = max(values, key=values.get)
        return self.action

    def says(self, state, frustration=0):
        if state == "":
            return self.is_heard_as({"NR": 1.0}, 0.5, frustration)
        intent, _, focus = state.partition("+")
        intents = {other: 0.01 for other in INTENTS if other != "NR"} | {intent: 0.96}
        return self.is_heard_as(intents, 0.5 if intent in ("GR", "II") else 0.95 if focus else 0.05, frustration)

    def talks(self, *states):
        return " ".join(self.says(state) for state in states)


@pytest.fixture(scope="session")
def shipped():
    return Policy.load()


@pytest.fixture(scope="session")
def listener_of():
    return Listener
