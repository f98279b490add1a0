"""The CRF that finds the focus, served through CRFsuite."""

from collections.abc import Container, Sequence
from itertools import groupby
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import pycrfsuite

from newsnav.language.embedder import word_rank
from newsnav.understanding.words import Word, masked, split

FILE = "focus.crfsuite"
OUTSIDE, TOPIC, OUTLET = "O", "TOPIC", "OUTLET"
INSIDE = 0.35  # the probability that puts a word in the focus; a word too many does less harm than one too few


class Found(NamedTuple):
    topic: str | None = None
    outlet: str | None = None
    probability: float = 0  # that the utterance names either


def features(words: Sequence[Word], act: str, common: Container[str]) -> list[list[str]]:
    """Each word with its neighbours. Questions place their focus differently, so they get weights of their own too."""
    around = ["^", "^", *masked(words, common), "$", "$"]
    kind = "question" if act == "question" else "request"
    act = "topic" if act == "news" else act  # whether a request names a topic is for the CRF to say
    rows = []
    for place, word in enumerate(words):
        far_left, left, this, right, far_right = around[place : place + 5]
        near = [f"0={this}", f"-1={left}", f"+1={right}", f"-1,0={left} {this}", f"0,+1={this} {right}"]
        far = [f"-2={far_left}", f"+2={far_right}", f"-2,-1={far_left} {left}", f"+1,+2={right} {far_right}"]
        own = [f"word={word.plain}", f"ending={word.plain[-2:]}", f"-1,+1={left} {right}", f"act={act}"]
        own.append(f"rarity={word_rank(word.plain).bit_length()}")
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
            self._crf.set(sequence)
            nothing = self._crf.probability([OUTSIDE] * len(words))
            chances = [{kind: self._crf.marginal(kind, at) for kind in (TOPIC, OUTLET)} for at in range(len(words))]
        topic, outlet = (_best_phrase(text, words, chances, kind) for kind in (TOPIC, OUTLET))
        return Found(topic, outlet, max(0, 1 - nothing))


def _best_phrase(text: str, words: Sequence[Word], chances: Sequence[dict[str, float]], kind: str) -> str | None:
    """The run of words that holds the most probability of being `kind`."""

    def inside(at: int) -> bool:
        return sum(chances[at].values()) > INSIDE and chances[at][kind] == max(chances[at].values())

    runs = [list(run) for is_inside, run in groupby(range(len(words)), inside) if is_inside]
    best = max(runs, key=lambda run: sum(chances[at][kind] for at in run), default=None)
    return text[words[best[0]].start : words[best[-1]].end] if best else None
