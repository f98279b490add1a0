"""The logistic regression over acts, served from its arrays."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from newsnav.english.fields import FIELD_WORDS
from newsnav.english.requests.word_classes import GRAMMAR
from newsnav.understanding.words import OUTLET, RARE, SpokenWord, masked

Array = NDArray[np.floating]
FILE = "acts.npz"
SHORT = 5  # words; the last action can change the meaning of an utterance no longer than this
BESIDE_OUTLET = 2.5  # a feature of larger value is regularised less, so a listener's outlet outweighs other words
FIELD, BESIDE_FIELD = "<field>", 1.5  # "any football?" asks for news, and "any injuries?" for an answer


class Surroundings(NamedTuple):
    """What is known beside the words."""

    last_action: str | None = None
    familiarity: float = 0.0  # the share of the utterance's content words that the open story has


def features(
    text: str, words: Sequence[SpokenWord], situation: Surroundings, common: Container[str]
) -> dict[str, float]:
    """The words, their stems and pairs, how the utterance opens and ends, its outline, and the situation."""
    hidden = masked(words, common)
    tokens = ["^", *(token for token, _ in groupby(hidden)), "$"]  # a long name counts as one word
    outline = ["^", *(GRAMMAR.get(token, RARE) for token in tokens[1:-1]), "$"]
    named = ["^", *(OUTLET if word.in_outlet else token for word, token in zip(words, hidden, strict=True)), "$"]
    present = [
        *tokens[1:-1],
        *outline[1:-1],
        *(word.plain[:4] + "-" for word in words),
        *map(" ".join, pairwise(tokens)),
        *("~" + " ".join(outline[start : start + 3]) for start in range(len(outline) - 2)),
        " ".join(tokens[:3]),
        " ".join(tokens[-3:]),
        f"{' '.join(tokens[:3])} … {tokens[-2]}",
        "~" + " ".join(outline[:2]),
        "~" + " ".join(outline[-2:]),
        f"length {len(words) if len(words) < 8 else min(len(words) // 4 * 4, 20)}",
        f"rare {min(hidden.count(RARE), 4)}",
        *["?"] * ("?" in text),
        *[f"^ {tokens[1]},"] * text.startswith(",", words[0].end),  # "no, sport" is not "no sport"
        *["after CO"] * (situation.last_action == "CO"),
    ]
    values = dict.fromkeys(present, 1.0)
    values |= {" ".join(pair): BESIDE_OUTLET for pair in pairwise(named) if OUTLET in pair}
    fielded = ["^", *(FIELD if word.plain in FIELD_WORDS else token for word, token in zip(words, hidden, strict=True))]
    values |= {" ".join(pair): BESIDE_FIELD for pair in pairwise([*fielded, "$"]) if FIELD in pair}
    if situation.last_action == "QA" and len(words) <= SHORT:
        values |= {f"after QA {token}": 1.0 for token in tokens[1:-1]}
    if len(words) > 3:  # any story may happen to have the one content word of "slow down"
        values["familiarity"] = situation.familiarity**2
    return values


def phrase(words: Sequence[SpokenWord], common: Container[str]) -> str:
    """The feature that stands for the whole utterance."""
    return "=" + " ".join(token for token, _ in groupby(masked(words, common)))


def softmax(scores: Array) -> Array:
    """Over the last axis. SciPy has one, but importing it would slow every start."""
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


@dataclass(frozen=True)
class ActModel:
    acts: tuple[str, ...]
    common: frozenset[str]  # the words that are not masked
    vocabulary: tuple[str, ...]  # the features
    wording: Array  # (features, acts)
    meaning: Array  # (encoders, dimensions, acts)
    bias: Array  # (acts,)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {feature: row for row, feature in enumerate(self.vocabulary)}

    def scores(self, text: str, words: Sequence[SpokenWord], situation: Surroundings, vectors: Array) -> Array:
        """(acts,) logits of the utterance, whose embeddings are `vectors`."""
        values = features(text, words, situation, self.common) | {phrase(words, self.common): 1.0}
        known = {self._rows[feature]: value for feature, value in values.items() if feature in self._rows}
        wording = np.array(list(known.values())) @ self.wording[list(known)]
        return np.asarray(wording + np.tensordot(vectors, self.meaning, 2) + self.bias, float)

    def save(self, folder: Path) -> None:
        np.savez_compressed(
            folder / FILE,
            acts=self.acts,
            common=sorted(self.common),
            vocabulary=np.frombuffer("\n".join(self.vocabulary).encode(), np.uint8),
            wording=self.wording.round(2).astype(np.float16),  # rounded weights compress to a third of the size
            meaning=self.meaning.astype(np.float32),
            bias=self.bias,
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / FILE) as saved:
            acts, common = tuple(saved["acts"].tolist()), frozenset(saved["common"].tolist())
            vocabulary = tuple(saved["vocabulary"].tobytes().decode().split("\n"))
            weights = (saved[name].astype(np.float32) for name in ("wording", "meaning", "bias"))
            return cls(acts, common, vocabulary, *weights)
