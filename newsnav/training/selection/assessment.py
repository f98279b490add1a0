"""The compound assessment of a dialogue (equations 2, 3 and 5 of Bao et al.)."""

from dataclasses import dataclass

import numpy as np

from newsnav.selection.selector import Array


@dataclass(frozen=True)
class Assessment:
    """Of dialogues side by side: every field is (...)."""

    coverage: Array
    repetition: Array
    coherence: Array

    @property
    def informativeness(self) -> Array:
        return self.coverage - self.repetition  # equation 3

    @property
    def reward(self) -> Array:
        return self.coherence + self.informativeness  # equation 5


def assess(activation: Array, importance: Array, coherence: Array) -> Assessment:
    """`activation` is a_t, (turns, ..., pieces), and `coherence` is r_Ct, (turns, ...).

    The paper's means over the knowledge are weighted by `importance`, (..., pieces); it gives all pieces the same.
    """
    coverage = np.maximum.accumulate(activation)  # v_t
    repetition = np.minimum(activation[1:], coverage[:-1])  # d_t, equation 2
    shares = importance / importance.sum(axis=-1, keepdims=True)
    return Assessment((coverage[-1] * shares).sum(-1), (repetition.sum(0) * shares).sum(-1), coherence.sum(0))
