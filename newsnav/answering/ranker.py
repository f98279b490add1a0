"""The learned part: one small network for each stage of the cascade, and one that judges the winner."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from newsnav.answering.report import Column, Features

FILE = "ranker.json"
Array = NDArray[np.float64]


@dataclass(frozen=True)
class Network:
    """A weighted sum of the features, plus one layer of tanh units for the ways in which they interact."""

    features: tuple[str, ...]
    direct: Array  # (features + 1,); the last is the bias
    hidden: Array  # (features + 1, units)
    output: Array  # (units,)

    def __call__(self, features: Features) -> Column:
        rows = matrix(features, self.features)
        return np.asarray(rows @ self.direct + np.tanh(rows @ self.hidden) @ self.output, np.float32)


def matrix(features: Features, names: tuple[str, ...]) -> NDArray[np.float32]:
    """(sentences, names + 1), the last column all ones."""
    columns = [features[name] for name in names]
    return np.column_stack([*columns, np.ones_like(columns[0])])


@dataclass(frozen=True)
class Ranker:
    skim: Network
    rerank: Network
    read: Network
    judge: Network  # the logit that the winner is right

    @classmethod
    def load(cls, folder: Path) -> "Ranker":
        stored = (folder / FILE).read_bytes().replace(b'"furniture"', b'"boilerplate"')  # its name in release 0.1.0
        return msgspec.json.decode(stored, type=cls, dec_hook=lambda _, rows: np.array(rows))

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(msgspec.json.encode(self, enc_hook=lambda a: a.round(4).tolist()) + b"\n")


def _linear(bias: float = 0, **weights: float) -> Network:
    return Network(tuple(weights), np.array([*weights.values(), bias]), np.zeros((len(weights) + 1, 0)), np.zeros(0))


# Where training starts: good enough to gather the first round of examples.
UNTRAINED = Ranker(
    _linear(softly_covered=4, cosine=4, offers_kind=1, depth=-0.5, same=1.5, next=1.5, boilerplate=-2, title=-2),
    _linear(skimmed=0.85, relevance=0.22),
    _linear(reranked=0.7, reading=0.3),
    _linear(1, absent=-4, margin=0.1, share=1),
)
