"""A sound's spectrum, by which two renderings of the same speech are compared."""

import numpy as np
from scipy.signal import stft

EDGES = np.unique(np.geomspace(4, 400, 50).astype(int))  # from 86 Hz to 8.6 kHz, at 22.05 kHz


def bands(samples):
    """(bands, frames), in decibels."""
    return 10 * np.log10(np.add.reduceat(abs(stft(samples, nperseg=1024)[2]) ** 2, EDGES)[:-1] + 1e-10)
