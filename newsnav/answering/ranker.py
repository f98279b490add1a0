"""The learned part: small networks that choose the story, rank at each stage of the cascade and judge the winner."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from newsnav.answering.layout import Column, Features

FILE = "ranker.json"
FORMAT = 3  # raise this when a feature is renamed or changes in meaning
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
    judge: Network  # the logit that the sentences offered hold the answer
    story: Network  # which story a question is about
    format: int = FORMAT

    @classmethod
    def load(cls, folder: Path) -> Ranker:
        return msgspec.json.decode((folder / FILE).read_bytes(), type=cls, dec_hook=lambda _, rows: np.array(rows))

    @staticmethod
    def is_current(folder: Path) -> bool:
        """Weights are of no use once their features have changed in meaning."""
        return bool(msgspec.json.decode((folder / FILE).read_bytes()).get("format") == FORMAT)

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
    _linear(open=3, heard=1, opening_share=3, sentence_sum=2),
)
