"""One utterance to words, with a confidence."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from newsnav.speech.activity import FRAME, UNVOICED, VOICED, Activity
from newsnav.speech.bias import Bias
from newsnav.speech.records import Transcript
from newsnav.speech.search import BeamSearch
from newsnav.speech.sound import LONGEST_UTTERANCE, RATE, Samples
from newsnav.speech.whisper import Whisper

MARGIN = 8  # frames kept on either side of the speech
# Whisper's usual window is 30 s whatever was said, and the encoder's time goes with the window.
SHORTEST_WINDOW = 3 * RATE
WINDOW = 1.6  # times the speech; with less silence after it, long sentences are heard worse
BRIEF = 1.2 * RATE  # one word, with its margins
TOKENS_A_SECOND = 8  # at most
LEAST_CONFIDENCE = 0.3  # below it, or below Whisper's own probability of no speech, the words are a guess at noise


class Recogniser:
    def __init__(self, size: str) -> None:
        self._whisper = Whisper(size)
        self._search = BeamSearch(self._whisper)
        self._bias = lru_cache(8)(self._build_bias)

    def hear(self, samples: Samples, names: tuple[str, ...] = ()) -> Transcript:
        speech = _speech(samples)
        if speech is None:
            return Transcript("")
        window = min(max(int(WINDOW * len(speech)), SHORTEST_WINDOW), LONGEST_UTTERANCE * RATE)
        state = self._whisper.encode(speech[:window], window)
        no_speech = self._search.begin(state)
        limit = 4 + TOKENS_A_SECOND * len(speech) // RATE
        ranked = self._search.finish(state, self._bias(names), limit, brief=len(speech) <= BRIEF)
        if ranked[0].confidence < max(LEAST_CONFIDENCE, no_speech):
            return Transcript("")
        different: dict[str, str] = {}
        for text in map(self._search.text, ranked):
            different.setdefault(re.sub(r"\W", "", text.lower()), text)
        best, *others = different.values()
        return Transcript(best, ranked[0].confidence, tuple(others[:3]))

    def _build_bias(self, names: Iterable[str]) -> Bias:
        return Bias(names, lambda phrase: self._search.tokens(f" {phrase}"), self._search.end)


def _speech(samples: Samples) -> Samples | None:
    """From the first speech to the last, if there is any."""
    activity = Activity()(np.pad(samples, (0, FRAME - len(samples) % FRAME)))
    if activity.max() < VOICED:
        return None
    frames = np.flatnonzero(activity > UNVOICED)
    return samples[max(int(frames[0]) - MARGIN, 0) * FRAME : (frames[-1] + MARGIN) * FRAME]
