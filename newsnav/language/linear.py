"""A logistic regression over hashed features. Its file holds numbers only, and none of the words that it learned."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

COLUMNS = 2**17
Features = Mapping[str, float]


def columns(features: Features) -> list[int]:
    return [crc32(name.encode(errors="replace")) % COLUMNS for name in features]


@dataclass(frozen=True)
class LinearModel:
    weights: NDArray[np.float32]  # (COLUMNS,)
    bias: float

    @classmethod
    def load(cls, file: Path) -> LinearModel:
        with np.load(file) as arrays:
            return cls(arrays["weights"].astype(np.float32), float(arrays["bias"]))

    def save(self, file: Path) -> None:
        np.savez_compressed(file, weights=self.weights.round(3).astype(np.float16), bias=self.bias)

    def log_odds(self, features: Features) -> float:
        return self.bias + float(self.weights[columns(features)] @ np.fromiter(features.values(), np.float32))

    def chance(self, features: Features) -> float:
        return (1 + math.tanh(self.log_odds(features) / 2)) / 2
