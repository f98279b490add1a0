"""Synthetic listeners for the speech benchmark."""

from functools import cache

import numpy as np

from newsnav.speech.voice import Voice
from tests.speaking import at_16k, steady

VOICES = ("en_US-john-medium", "en_US-ljspeech-medium", "en_GB-cori-high")


@cache
def _voice(name):
    return steady(Voice(name))


@cache
def spoken(text, name):
    return at_16k(np.concatenate([made.samples for made in _voice(name).speak(text)]), _voice(name).rate)
