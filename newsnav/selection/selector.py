"""The selector: which piece of knowledge to say next (equation 1 of Bao et al.)."""

from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Weights = dict[str, Array]


@dataclass(frozen=True)
class Situation:
    """What the selector sees at one turn. Leading axes are dialogues side by side, and broadcast."""

    utterance: Array  # (..., width): u_{t-1}
    context: Array  # (..., width): c_{t-1}, all that was said before it
    knowledge: Array  # (..., pieces, width): Z
    cues: Array  # (..., pieces, cues): what a frozen encoder cannot know of a piece, such as its coverage
    allowed: Array  # (..., pieces)


def unit(vectors: Array) -> Array:
    """Scaled to unit length along the last axis. Zero stays zero."""
    scaled: Array = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return scaled


def prior(weights: Weights, situation: Situation, xp: ModuleType = np) -> Array:
    """p(Z | c_t), (..., pieces). Equation 1. `xp` is NumPy to serve, and autograd's NumPy to train."""
    from_utterance = _attend(weights, "utterance", situation.utterance, situation, xp)
    from_context = _attend(weights, "context", situation.context, situation, xp)
    mean: Array = (from_utterance + from_context) / 2
    return mean


def _attend(weights: Weights, head: str, query: Array, situation: Situation, xp: ModuleType) -> Array:
    """softmax(MLP-ATT(x, y)), where y is a piece's vector joined by its cues and its cosine with x."""
    w1, w2, w3, v = (weights[f"{head}.{name}"] for name in ("W1", "W2", "W3", "V"))
    cues = np.concatenate([situation.cues, situation.knowledge @ query[..., None]], axis=-1)
    hidden = xp.tanh(query[..., None, :] @ w1 + situation.knowledge @ w2 + cues @ w3)
    scores = xp.where(situation.allowed, hidden @ v, -1e9)  # (..., pieces)
    odds = xp.exp(scores - xp.max(scores, axis=-1, keepdims=True))
    chances: Array = odds / xp.sum(odds, axis=-1, keepdims=True)
    return chances
