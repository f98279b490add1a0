"""An utterance's embeddings. MiniLM's says what it is about, and E5's keeps more of how it is put."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from newsnav.language.analysis import Vectors
from newsnav.language.embedder import embed
from newsnav.language.transformer import Transformer

REPOSITORY = "intfloat/e5-small-v2"
ENCODERS = 2
_PREFIX = "query: "  # E5's model card asks for it on any text that a classifier reads


@cache
def model() -> Transformer:
    return Transformer(REPOSITORY, longest=64, threads=1)


def meanings(texts: Sequence[str]) -> Vectors:
    """(texts, ENCODERS, dimensions), each of unit length."""
    encoder = model()
    vectors = np.array([encoder(_PREFIX + text).mean(axis=0) for text in texts])
    return np.stack([embed(texts), vectors / np.linalg.norm(vectors, axis=1, keepdims=True)], axis=1)
