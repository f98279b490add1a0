"""The logistic regression over acts, served from its arrays."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from newsnav.understanding.words import RARE, masked, split

Array = NDArray[np.floating]
FILE = "intents.npz"
CLASSES = {
    "<wh>": "what whats who whos whom whose when whens where wheres why which how hows",
    "<aux>": "is are was were did does do has have had will would can could should didnt doesnt isnt wasnt wont",
    "<they>": "he she they him her them his their hes shes theyre",
    "<in>": "in on at of to from by with for about",
    "<me>": "i me my im id ive",
    "<the>": "the a an",
}
_CLASS = {word: name for name, words in CLASSES.items() for word in words.split()}


def phrase(text: str) -> str:
    """The feature that stands for the whole utterance."""
    return "=" + " ".join(word.plain for word in split(text))


def features(text: str, common: Container[str]) -> set[str]:
    """The words, their stems and pairs, the whole phrase, how it opens and ends, and its outline in word classes."""
    said = split(text)
    words = ["^", *masked(said, common), "$"]
    outline = ["^", *(_CLASS.get(word, RARE) for word in words[1:-1]), "$"]
    return {
        *words[1:-1],
        *outline[1:-1],
        *(word.plain[:4] + "-" for word in said),
        phrase(text),
        *map(" ".join, pairwise(words)),
        *("~" + " ".join(outline[start : start + 3]) for start in range(len(outline) - 2)),
        " ".join(words[:3]),
        f"{' '.join(words[:3])} … {words[-2]}",
        "~" + " ".join(outline[:2]),
        "~" + " ".join(outline[-2:]),
        f"length {min(len(words) - 2, 9)}",
        f"rare {min(words.count(RARE), 3)}",
        *["?"] * ("?" in text),
    }


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


@dataclass(frozen=True)
class IntentModel:
    common: frozenset[str]  # the words that are not masked
    vocabulary: tuple[str, ...]  # the features
    wording: Array  # (features, acts)
    meaning: Array  # (embedding dimensions, acts)
    bias: Array  # (acts,)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {feature: row for row, feature in enumerate(self.vocabulary)}

    def scores(self, text: str, vector: Array) -> Array:
        """(acts,) logits of the text, whose embedding is `vector`."""
        rows = sorted(self._rows[feature] for feature in features(text, self.common) if feature in self._rows)
        return np.asarray(self.wording[rows].sum(axis=0) + vector @ self.meaning + self.bias, float)

    def save(self, folder: Path) -> None:
        np.savez_compressed(
            folder / FILE,
            common=sorted(self.common),
            vocabulary=self.vocabulary,
            wording=self.wording.astype(np.float16),
            meaning=self.meaning.astype(np.float16),
            bias=self.bias,
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / FILE) as saved:
            weights = (saved[name].astype(np.float32) for name in ("wording", "meaning", "bias"))
            return cls(frozenset(saved["common"].tolist()), tuple(saved["vocabulary"].tolist()), *weights)
