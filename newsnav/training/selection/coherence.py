"""The coherence scorer (equation 4 of Bao et al.): does an utterance suit its context and background?"""

from collections.abc import Callable
from types import ModuleType

import numpy as np

from newsnav.selection.selector import Array, Weights, unit

HIDDEN = 64


def setting(last: Array, earlier: Array, background: Array) -> Array:
    """[c_t, z], (..., 3 * width): the last utterance, the sum of those before it, and the sum of the knowledge."""
    return np.concatenate(np.broadcast_arrays(last, unit(earlier), unit(background)), axis=-1)


def coherence(weights: Weights, utterance: Array, setting: Array) -> Array:
    """r_Ct, (...). Equation 4."""
    return _sigmoid(_logit(weights, utterance, setting, np), np)


def fit_coherence(examples: Callable[[int], tuple[Array, Array, Array]], steps: int) -> Weights:
    """`examples(n)` draws n settings, the utterance that followed each, and one that did not."""
    import autograd.numpy as anp
    from autograd import grad
    from autograd.misc.optimizers import adam

    def loss(weights: Weights, _step: int) -> Array:
        settings, real, false = examples(128)
        logits = _logit(weights, np.stack([real, false]), settings, anp)  # (2, examples)
        entropy: Array = anp.mean(anp.logaddexp(0, -logits[0]) + anp.logaddexp(0, logits[1]))
        return entropy

    fitted = adam(grad(loss), _like_cosine(examples(2000)[1]), num_iters=steps, step_size=0.003)
    return {name: array.astype(np.float32) for name, array in fitted.items()}


def _like_cosine(utterances: Array) -> Weights:
    """Both sides start as one projection on the principal axes, so a little data only has to refine a similarity."""
    axes = 8 * np.linalg.eigh(utterances.T @ utterances)[1][:, -HIDDEN:]  # (width, HIDDEN)
    weights: Weights = {}
    for side, first in (("utterance", axes), ("setting", np.concatenate([axes / 2, axes / 4, axes / 4]))):
        layers = {"W1": first, "b1": np.zeros(HIDDEN), "W2": np.eye(HIDDEN), "b2": np.full(HIDDEN, -0.5)}
        weights |= {f"{side}.{name}": array.astype(np.float32) for name, array in layers.items()}
    return weights


def _logit(weights: Weights, utterance: Array, setting: Array, xp: ModuleType) -> Array:
    def mlp(side: str, x: Array) -> Array:
        w1, b1, w2, b2 = (weights[f"{side}.{name}"] for name in ("W1", "b1", "W2", "b2"))
        output: Array = _sigmoid(x @ w1 + b1, xp) @ w2 + b2
        return output

    product: Array = xp.sum(mlp("utterance", utterance) * mlp("setting", setting), axis=-1)
    return product


def _sigmoid(x: Array, xp: ModuleType) -> Array:
    squashed: Array = 0.5 + 0.5 * xp.tanh(x / 2)
    return squashed
