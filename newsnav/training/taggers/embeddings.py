"""The utterances' embeddings, which a file can keep from one training to the next."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from newsnav.understanding.meaning import meanings
from newsnav.understanding.regression import Array
from newsnav.understanding.words import bare


class Embeddings:
    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._known: dict[str, Array] = {}
        if file and file.exists():
            with np.load(file) as saved:
                self._known = dict(zip(saved["texts"].tolist(), saved["vectors"], strict=True))

    def of(self, texts: Sequence[str]) -> Array:
        """(texts, encoders, dimensions)"""
        spoken = [bare(text) for text in texts]
        if new := sorted(set(spoken) - set(self._known)):
            self._known |= zip(new, meanings(new), strict=True)
            if self._file:
                with self._file.open("wb") as file:
                    np.savez(file, texts=list(self._known), vectors=list(self._known.values()))
        return np.array([self._known[text] for text in spoken])
