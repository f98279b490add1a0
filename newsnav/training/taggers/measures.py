"""How the taggers are scored."""

import numpy as np
from numpy.typing import ArrayLike

from newsnav.understanding.words import split

BINS = 10


def calibration_error(confidence: ArrayLike, right: ArrayLike) -> float:
    """Expected calibration error: the mean gap between confidence and accuracy, in bins of equal width."""
    stated = np.asarray(confidence, float)
    bins = np.minimum(stated * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, stated - np.asarray(right, float))).sum() / len(stated))


def word_f1(wanted: str, got: str | None) -> float:
    wanted_words, got_words = ({word.plain for word in split(phrase)} for phrase in (wanted, got or ""))
    return 2 * len(wanted_words & got_words) / (len(wanted_words) + len(got_words))
