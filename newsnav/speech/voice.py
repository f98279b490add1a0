"""Text to sound with Piper, a slice at a time."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from piper_tts import PiperConfig, PiperVoice

from newsnav.speech.models import session, voice_folder
from newsnav.speech.phrasing import phrases
from newsnav.speech.records import Script, Slice
from newsnav.speech.sound import Samples

FIRST_SLICE, LONGEST_SLICE = 24, 128  # frames of about 12 ms; each slice is made while the one before it plays
CONTEXT = 16  # frames rendered on either side of a slice and thrown away, so that slices join without a click
SENTENCE_PAUSE, CLAUSE_PAUSE = 0.25, 0.05  # seconds
LOUDNESS = 0.1  # root mean square
PREPARED = 64  # phrases whose start is kept

Plan = tuple[NDArray[np.float32], ...]  # (1, channels, frames) and its mask, (1, 1, frames)
_SPACED_LETTERS = re.compile(r"(?<![\w'])[A-Z](?: [A-Z])*(?![\w'])")


class Planner:
    """The first part of a voice, which lays a phrase's sounds out in time."""

    def __init__(self, name: str, threads: int | None = None) -> None:
        folder = voice_folder(name)
        self.config = PiperConfig.from_dict(json.loads((folder / "config.json").read_bytes()))
        self._graph = session(folder / "planner.onnx", threads)
        self._piper = PiperVoice(self._graph, self.config)  # for its phonemes

    def phonemes(self, speech: str) -> list[str]:
        sentences = self._piper.phonemize(_SPACED_LETTERS.sub(_as_initials, speech))
        return [phoneme for sentence in sentences for phoneme in (*sentence, " ")][:-1]

    def plan(self, speech: str, speed: float) -> Plan:
        ids, config = self._piper.phonemes_to_ids(self.phonemes(speech)), self.config
        scales = np.array([config.noise_scale, config.length_scale / speed, config.noise_w_scale], np.float32)
        return tuple(run(self._graph, np.array([ids]), np.array([len(ids)]), scales))


class Voice:
    def __init__(self, name: str) -> None:
        self.planner, self._renderer = Planner(name), session(voice_folder(name) / "renderer.onnx")
        self.rate = self.planner.config.sample_rate
        self._start = lru_cache(PREPARED)(self._start_afresh)
        # Piper scales a finished sentence to its peak. A stream cannot, so the voice's own level is measured once.
        self._gain = LOUDNESS / self._render(self.planner.plan("Here is the news at one.", 1), 0, LONGEST_SLICE).std()

    def speak(self, script: Script, speed: float = 1) -> Iterator[Slice]:
        size = FIRST_SLICE
        for phrase in phrases(script):
            plan, opening = self._start(phrase.speech, speed)
            frames, done = plan[0].shape[2], 0
            while done < frames:
                end = min(done + (size if done else FIRST_SLICE), frames)
                samples = self._render(plan, done, end) if done else opening
                reached = float(np.interp(end, (0, frames), (phrase.start, phrase.end)))
                yield Slice(np.clip(samples * self._gain, -1, 1), reached)
                done, size = end, min(2 * size, LONGEST_SLICE)
            pause = CLAUSE_PAUSE if phrase.speech[-1:] in ",;:" else SENTENCE_PAUSE
            yield Slice(np.zeros(int(self.rate * pause / speed), np.float32), phrase.end)

    def prepare(self, script: Script, speed: float = 1) -> None:
        """Have the first sound of `script` ready."""
        next(self.speak(script, speed), None)

    def _start_afresh(self, speech: str, speed: float) -> tuple[Plan, Samples]:
        plan = self.planner.plan(speech, speed)
        return plan, self._render(plan, 0, FIRST_SLICE)

    def _render(self, plan: Plan, start: int, end: int) -> Samples:
        first, hop = max(start - CONTEXT, 0), self.planner.config.hop_length
        (sound,) = run(self._renderer, *(part[:, :, first : end + CONTEXT] for part in plan))
        return sound.ravel()[(start - first) * hop : (end - first) * hop]


def _as_initials(letters: re.Match[str]) -> str:
    """eSpeak takes a spaced "A" for the article and "I" for the pronoun, but not in "C.I.A" or before a hyphen."""
    return "A-" if letters[0] == "A" else letters[0].replace(" ", ".")


def run(graph: onnxruntime.InferenceSession, *inputs: NDArray[Any]) -> list[NDArray[np.float32]]:
    """A voice with several speakers has one more input, and gets its first speaker."""
    names = (tensor.name for tensor in graph.get_inputs())
    return list(graph.run(None, dict(zip(names, (*inputs, np.array([0])), strict=False))))
