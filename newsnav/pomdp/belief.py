"""The belief update: equation 1 of Yoshino and Kawahara."""

import numpy as np

from newsnav.pomdp.model import Floats, Indices


def normalised(weights: Floats) -> Floats:
    """Scales the last axis to sum to 1. A row of zeros stays zeros."""
    total: Floats = np.einsum("...s->...", weights)[..., None]
    return weights / np.where(total > 0, total, 1)


def update(transition: Floats, belief: Floats, action: int | Indices, likelihood: Floats) -> Floats:
    """Equation 1: b'(s') ∝ P(o | s') Σ_s P(s' | s, a) b(s).

    `transition` is (A, S, S). `belief` and `likelihood` are (S,), or (N, S) with one action or N of them.
    """
    return normalised(likelihood * np.einsum("...s,...st->...t", belief, transition[action]))
