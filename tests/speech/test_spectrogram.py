from pathlib import Path

import numpy as np

from newsnav.speech.sound import RATE
from newsnav.speech.spectrogram import log_mel


def test_a_sweep_through_every_band_matches_the_reference():
    """The file is what faster-whisper 1.2's `FeatureExtractor()(sweep, padding=0)` gives, in 16 bits."""
    time = np.arange(3200) / RATE
    sweep = 0.5 * np.sin(2 * np.pi * (100 * time + 19_000 * time**2)) + 0.05 * np.sin(2 * np.pi * 440 * time)
    reference = np.load(Path(__file__).with_name("sweep_log_mel.npy"))
    np.testing.assert_allclose(log_mel(sweep.astype(np.float32)), reference, atol=2e-3)
