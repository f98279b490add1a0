"""The twelve hidden states, six intents with and without a focus, and the seven actions."""

from collections.abc import Mapping

import numpy as np

from newsnav.pomdp.model import Floats

INTENTS = ("TP", "ST", "QA", "GR", "NR", "II")
ACTIONS = ("TP", "ST", "QA", "PP", "GR", "KS", "CO")
STATES = tuple(intent + focus for intent in INTENTS for focus in ("", "+focus"))

SILENCE = INTENTS.index("NR")
SPOKEN = np.arange(len(INTENTS)) != SILENCE  # (6,)

# Frustration points
FOR_INAPPROPRIATE = 2
FOR_CONFIRMING = 2
FOR_SILENCE_ON_SILENCE = 1
PATIENCE = 10  # a simulated listener leaves with more than this

_NEVER = 1e-9  # keeps a belief defined whatever the taggers say


def state_of(intent: str, focus: bool) -> int:
    return 2 * INTENTS.index(intent) + focus


def joint(intents: Floats, focus: Floats) -> Floats:
    """P(o_s, o_f | s, f) of equation 1, from the two taggers' probabilities: (..., 6), (...) -> (..., 12)."""
    pairs = intents[..., None] * np.stack([1 - focus, focus], axis=-1)[..., None, :]
    both: Floats = pairs.reshape(*focus.shape, len(STATES))
    return both + _NEVER


def likelihood_of(intents: Mapping[str, float], focus_probability: float) -> Floats:
    """(12,) for one utterance. An intent that is left out has no chance."""
    return joint(np.array([intents.get(intent, 0.0) for intent in INTENTS]), np.array(focus_probability))
