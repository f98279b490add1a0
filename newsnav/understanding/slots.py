"""The CRF that finds the slots of a request, served through CRFsuite."""

from collections.abc import Container, Sequence
from itertools import groupby
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import pycrfsuite

from newsnav.language.embedder import word_rank
from newsnav.understanding.words import RARE, SpokenWord, masked

FILE = "slots.crfsuite"
OUTSIDE = "O"
SLOTS = ("subject", "outlet", "number", "position", "duration", "day", "time", "daytime")
INSIDE = 0.35  # the probability that puts a word in a slot; a word too many does less harm than one too few


class Tagging(NamedTuple):
    spans: dict[str, range]  # the words of each slot that was found
    focus_probability: float  # that the utterance names a subject or an outlet


def features(words: Sequence[SpokenWord], act: str, common: Container[str]) -> list[list[str]]:
    """Each word with its neighbours. Questions place their focus differently, so they get weights of their own too."""
    around = ["^", "^", *masked(words, common), "$", "$"]
    kind = "question" if act == "question" else "request"
    act = "topic" if act in ("news", "latest") else act  # whether a request names a topic is for the CRF to say
    rare = [place for place, token in enumerate(around[2:-2]) if token == RARE] or [len(words)]
    rows = []
    for place, word in enumerate(words):
        far_left, left, this, right, far_right = around[place : place + 5]
        near = [f"0={this}", f"-1={left}", f"+1={right}", f"-1,0={left} {this}", f"0,+1={this} {right}"]
        far = [f"-2={far_left}", f"+2={far_right}", f"-2,-1={far_left} {left}", f"+1,+2={right} {far_right}"]
        own = [f"word={word.plain}", f"ending={word.plain[-2:]}", f"-1,+1={left} {right}", f"act={act}"]
        own += [f"rarity={word_rank(word.plain).bit_length()}", f"{act} {this}", f"{act} after {left}"]
        # A common word between rare ones is often inside a long subject, as "with the" is in "row with the union".
        stretch = "before" if place < rare[0] else "after" if place > rare[-1] else "among"
        own += [f"{stretch} {this}", f"{stretch} {kind}", f"{stretch} {this} {right}"]
        own += ["outlet", f"{act} outlet"] * word.in_outlet
        rows.append([*near, *far, *own, *(f"{kind} {feature}" for feature in near[:3])])
    return rows


class SlotModel:
    def __init__(self, folder: Path, common: Container[str]) -> None:
        self._common = common
        self._bytes = (folder / FILE).read_bytes()  # CRFsuite reads them in place
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(self._bytes)
        self._slots = [label for label in self._crf.labels() if label != OUTSIDE]
        self._lock = Lock()  # the CRF holds the sequence that it is tagging

    def tag(self, words: Sequence[SpokenWord], act: str) -> Tagging:
        sequence = features(words, act, self._common)
        with self._lock:
            self._crf.set(sequence)
            chances = [{slot: self._crf.marginal(slot, at) for slot in self._slots} for at in range(len(words))]
        labels = [max(word, key=word.__getitem__) if sum(word.values()) > INSIDE else OUTSIDE for word in chances]
        runs = [(label, list(run)) for label, run in groupby(range(len(words)), labels.__getitem__) if label != OUTSIDE]
        # Of two runs for one slot, the one that holds more probability comes later and is kept.
        runs.sort(key=lambda run: sum(chances[at][run[0]] for at in run[1]))
        focused = max(word.get("subject", 0) + word.get("outlet", 0) for word in chances)
        return Tagging({slot: range(run[0], run[-1] + 1) for slot, run in runs}, focused)
