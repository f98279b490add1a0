"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from newsnav.speech.sound import RATE, Samples

WINDOW, HOP, BANDS = 400, 160, 80  # samples, samples, mel bands
RANGE = 8  # powers of ten below the loudest band that are kept


def log_mel(samples: Samples) -> NDArray[np.float32]:
    """(BANDS, len(samples) // HOP)."""
    frames = sliding_window_view(np.pad(samples, WINDOW // 2, "reflect"), WINDOW)[::HOP][:-1]
    power = np.square(np.abs(np.fft.rfft(frames * np.hanning(WINDOW + 1)[:-1].astype(np.float32))))
    levels = np.log10(np.maximum(_filters() @ power.T, 1e-10))
    return np.asarray((np.maximum(levels, levels.max() - RANGE) + 4) / 4, np.float32)


@cache
def _filters() -> NDArray[np.float32]:
    """(BANDS, frequencies): triangles of equal area on Slaney's mel scale, which is linear up to 15 mels, or 1 kHz."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))  # Hz
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    triangles = [np.interp(hertz, three, (0, 2 / (three[2] - three[0]), 0)) for three in sliding_window_view(edges, 3)]
    return np.array(triangles, np.float32)
