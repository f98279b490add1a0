"""Whether a headline tells of an event that would lead a bulletin, or of a guide, a deal, a feature or gossip."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from newsnav.language.analysis import Vectors
from newsnav.paths import MODELS

FILE = "headlines.npy"


@cache
def _weights() -> NDArray[np.float32]:
    """(DIMENSIONS + 1,): a logistic regression on the headline's embedding. The last is its bias."""
    return np.asarray(np.load(MODELS / FILE), np.float32)


def newsworthiness(headline: Vectors) -> float:
    """From 0 to 1. `headline` is its embedding, (DIMENSIONS,)."""
    return 1 / (1 + math.exp(-float(headline @ _weights()[:-1] + _weights()[-1])))
