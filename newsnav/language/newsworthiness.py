"""Whether a headline tells of an event that would lead a bulletin, or of a guide, a deal, a feature or gossip."""

from collections.abc import Sequence
from functools import cache
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from newsnav.language.embedder import embed
from newsnav.paths import MODELS

FILE = "headlines.npy"
MOST_REMEMBERED = 4096  # headlines

_chances: dict[str, float] = {}
_guard = Lock()


@cache
def _weights() -> NDArray[np.float32]:
    """(DIMENSIONS + 1,): a logistic regression on the headline's embedding. The last is its bias."""
    return np.asarray(np.load(MODELS / FILE), np.float32)


def newsworthiness(headlines: Sequence[str]) -> list[float]:
    """From 0 to 1 for each."""
    with _guard:
        if len(_chances) > MOST_REMEMBERED:
            _chances.clear()
        if new := [headline for headline in dict.fromkeys(headlines) if headline not in _chances]:
            logits = embed(new) @ _weights()[:-1] + _weights()[-1]
            _chances.update(zip(new, (1 / (1 + np.exp(-logits))).tolist(), strict=True))
        return [_chances[headline] for headline in headlines]
