"""The CRF that finds the focus, served through CRFsuite."""

from collections.abc import Container, Sequence
from itertools import groupby
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import pycrfsuite

from newsnav.understanding.words import Word, masked, split

FILE = "focus.crfsuite"
OUTSIDE, TOPIC, OUTLET = "O", "TOPIC", "OUTLET"


class Found(NamedTuple):
    topic: str | None = None
    outlet: str | None = None
    probability: float = 0  # that the utterance names either


def features(words: Sequence[Word], act: str, common: Container[str]) -> list[list[str]]:
    """Each word with its neighbours. Questions place their focus differently, so they get weights of their own too."""
    around = ["^", "^", *masked(words, common), "$", "$"]
    kind = "question" if act == "question" else "request"
    rows = []
    for place, word in enumerate(words):
        far_left, left, this, right, far_right = around[place : place + 5]
        near = [f"0={this}", f"-1={left}", f"+1={right}", f"-1,0={left} {this}", f"0,+1={this} {right}"]
        far = [f"-2={far_left}", f"+2={far_right}", f"-2,-1={far_left} {left}", f"+1,+2={right} {far_right}"]
        own = [f"word={word.plain}", f"ending={word.plain[-2:]}", f"-1,+1={left} {right}", f"act={act}"]
        rows.append([*near, *far, *own, *(f"{kind} {feature}" for feature in near)])
    return rows


class FocusModel:
    def __init__(self, folder: Path, common: Container[str]) -> None:
        self._common = common
        self._bytes = (folder / FILE).read_bytes()  # CRFsuite reads them in place
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(self._bytes)
        self._lock = Lock()  # the CRF holds the sequence that it is tagging

    def find(self, text: str, act: str) -> Found:
        words = split(text)
        sequence = features(words, act, self._common)
        with self._lock:
            labels = self._crf.tag(sequence)
            nothing = self._crf.probability([OUTSIDE] * len(words))
        phrases: dict[str, str] = {}
        for label, run in groupby(zip(labels, words, strict=True), key=lambda pair: pair[0]):
            phrase = [word for _, word in run]
            phrases.setdefault(label, text[phrase[0].start : phrase[-1].end])
        return Found(phrases.get(TOPIC), phrases.get(OUTLET), max(0, 1 - nothing))
