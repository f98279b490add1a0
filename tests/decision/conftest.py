import pytest

from newsnav.conversation.acts import ACTS
from newsnav.conversation.request import Request
from newsnav.decision.choosing import Circumstances, choose
from newsnav.decision.policy import Policy


def read_as(act, chance=0.99, confidence=1.0, **rivals):
    """What the taggers might give: `act` with that chance, the rivals with theirs, and a little for every other act."""
    if act == "silence":
        return Request(act, "", {act: 1.0})
    others = [other for other in ACTS if other not in (act, "silence", *rivals)]
    acts = dict.fromkeys(others, (1 - chance - sum(rivals.values())) / len(others)) | {act: chance, **rivals}
    focus = ACTS[act].focus
    focus = min(max(float(act == "topic") if focus is None else focus, 0.03), 0.97)
    return Request(act, act, acts, confidence, focus)


class Listener:
    """Talks to a policy in acts: `says("question")` gives the action that replies."""

    def __init__(self, policy, belief=None, action=None):
        self.policy, self.belief, self.action, self.act = policy, belief, action, None

    def says(self, act, *odds, addressed=False, frustration=0, taste=0.0, **rivals):
        known = Circumstances(self.belief, self.action, frustration, asked=self.action == "CO", taste=taste)
        choice = choose(read_as(act, *odds, **rivals), known, self.policy, addressed=addressed)
        self.belief, self.action, self.act = choice.belief, choice.action, choice.act
        return self.action

    def talks(self, acts):
        return " ".join(map(self.says, acts.split()))


@pytest.fixture(scope="session")
def shipped():
    return Policy.load()


@pytest.fixture(scope="session")
def listener_of():
    return Listener


@pytest.fixture(scope="session")
def reading():
    return read_as
