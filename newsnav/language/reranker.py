"""How well a sentence answers a question, by a cross-encoder that reads the two together."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache

import numpy as np

from newsnav.language.analysis import Vectors
from newsnav.language.transformer import THREADS, Transformer

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
_workers = ThreadPoolExecutor(THREADS, "reranker")  # its matrices are too small to share out, so the pairs are


@cache
def model() -> Transformer:
    return Transformer(REPOSITORY, longest=96, threads=1)


def rerank(question: str, sentences: Sequence[str]) -> list[float]:
    """A logit for each sentence, from about -11 to 11."""
    return [logits.item() for logits in _workers.map(model(), [(question, sentence) for sentence in sentences])]


def word_vectors(words: Sequence[str]) -> Vectors:
    """(words, width), each of unit length: the cross-encoder's own embeddings, which cost one look-up."""
    table = model().words
    if not words:
        return np.zeros((0, table.shape[1]), np.float32)
    pieces = [_pieces(word) for word in words]
    rows = table[[piece for word in pieces for piece in word]].astype(np.float32)
    vectors = np.add.reduceat(rows, np.cumsum([0] + [len(word) for word in pieces[:-1]]))
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


@lru_cache(50_000)
def _pieces(word: str) -> list[int]:
    return list(model().tokenizer.encode(word, add_special_tokens=False).ids) or [0]
