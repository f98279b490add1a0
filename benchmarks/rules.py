"""The rule-based dialogue manager that the POMDP is measured against.

It has the same taggers and the same modules, and on clean input it does all that the reward table asks.
"""

from collections.abc import Mapping

import numpy as np

from newsnav.conversation.acts import INTENTS
from newsnav.decision.states import PAPER
from newsnav.pomdp.belief import normalised
from newsnav.pomdp.model import Floats, Indices

THRESHOLD = 0.5  # it confirms an intent that is likelier wrong than right
MODULES = {"TP": "TP", "ST": "ST", "QA": "QA", "GR": "GR", "II": "KS"}


def choose(intents: Mapping[str, float], last_action: str | None, threshold: float = THRESHOLD) -> str:
    """The likeliest intent's module. A threshold of 0 gives rules that never confirm."""
    intent = max(intents, key=intents.__getitem__)
    if intent == "NR":
        return "PP" if last_action == "QA" else "TP"
    if intents[intent] < threshold and last_action != "CO":
        return "CO"
    return MODULES[intent]


class Rules:
    """The rules as an agent, for one simulation."""

    def __init__(self, threshold: float = THRESHOLD) -> None:
        self._threshold = threshold
        self._last: list[str] = []

    def __call__(self, likelihood: Floats) -> Indices:
        heard = normalised(likelihood.reshape(-1, len(INTENTS), 2).sum(axis=2)).tolist()
        self._last = [
            choose(dict(zip(INTENTS, intents, strict=True)), last, self._threshold)
            for intents, last in zip(heard, self._last or [None] * len(heard), strict=True)
        ]
        return np.array([PAPER.actions.index(action) for action in self._last])
