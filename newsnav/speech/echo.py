"""Telling the reply's own voice, come back through the microphone, from the listener's.

The browser cancels most echo. What is left is caught by its sound, and failing that by its words.
"""

import re
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from rapidfuzz import fuzz

from newsnav.speech.activity import FRAME, FRAME_SECONDS
from newsnav.speech.reading import read_aloud
from newsnav.speech.records import Transcript
from newsnav.speech.sound import Samples

COMPARED = 14  # frames
PITCHES = slice(5, 128)  # 150 to 4,000 Hz, in steps of 1 / FRAME_SECONDS
RINGING = 0.6  # the share of its energy that a room keeps from one half frame to the next
ALIKE = 0.62  # correlation: an echo scores about 0.8 and another voice about 0.25
SAME_WORDS = 80  # of 100
_QUESTION = re.compile(r" (who|what|when|where|why|how|which|tell) ")
_INVITED = re.compile(r"“([^“”]{1,30})”")

Spectra = NDArray[np.float32]  # (..., frames, pitches), of energy


def sounds_like(heard: Samples, played: Samples, rate: int) -> bool:
    """Whether the last COMPARED frames of the microphone match `played`, at any delay."""
    mine = _spectra(played, round(rate * FRAME_SECONDS), steps=2)
    for step in range(1, len(mine)):
        mine[step] += RINGING * mine[step - 1]
    delayed = sliding_window_view(mine, 2 * COMPARED - 1, axis=0)[..., ::2].swapaxes(1, 2)  # (delays, frames, pitches)
    likeness = (_pattern(delayed) * _pattern(_spectra(heard[-COMPARED * FRAME :], FRAME, steps=1))).sum(axis=(1, 2))
    return bool(likeness.max() > ALIKE)


def _spectra(samples: Samples, frame: int, steps: int) -> Spectra:
    frames = sliding_window_view(samples, frame)[:: frame // steps] * np.hanning(frame)
    return np.square(np.abs(np.fft.rfft(frames)[:, PITCHES]), dtype=np.float32)


def _pattern(spectra: Spectra) -> Spectra:
    """How the harmonics move, whatever the loudness and the loudspeaker's colour. Of unit length."""
    both = (-2, -1)
    levels: Spectra = np.log(spectra + 1e-3 * spectra.max(axis=both, keepdims=True) + 1e-9)
    levels -= levels.mean(axis=-1, keepdims=True)
    levels -= levels.mean(axis=-2, keepdims=True)
    levels /= np.sqrt(np.square(levels).sum(axis=both, keepdims=True)) + 1e-6
    return levels


def without_echo(heard: Transcript, played: str) -> Transcript:
    """What was heard, less any opening run of the words that were being played.

    A lone "stop" is never an echo, and nor is a phrase that the reply quotes for the listener to say.
    """
    said, reply = _plain(heard.text), _plain(played)
    if said in map(_plain, _INVITED.findall(played)):
        return heard
    if said == " stop " or (said.endswith(" stop ") and " stop " not in reply):
        return replace(heard, text="Stop.", alternatives=()) if _is_much_like(said[:-5], reply) else heard
    if _is_much_like(said, reply):
        return Transcript("")
    words = heard.text.split()
    echoed = next((n for n in range(len(words) - 1, 1, -1) if _plain(" ".join(words[:n])) in reply), 0)
    return replace(heard, text=" ".join(words[echoed:]), alternatives=()) if echoed else heard


def _is_much_like(said: str, reply: str) -> bool:
    if len(said.split()) < 4 or _QUESTION.match(said):  # a question may well quote the reply
        return said in reply
    return len(said) <= len(reply) and fuzz.partial_ratio(said, reply) >= SAME_WORDS


def _plain(text: str) -> str:
    """Words as they are said, each between spaces."""
    return " ".join(["", *re.findall(r"\w+", read_aloud(text).lower()), ""])
