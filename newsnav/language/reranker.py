"""How well a sentence answers a question, by a cross-encoder that reads the two together."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from newsnav.language.transformer import THREADS, Transformer

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
_workers = ThreadPoolExecutor(THREADS, "reranker")  # its matrices are too small to share out, so the pairs are


@cache
def model() -> Transformer:
    return Transformer(REPOSITORY, longest=96, threads=1)


def rerank(question: str, sentences: Sequence[str]) -> list[float]:
    """A logit for each sentence, from about -11 to 11."""
    encoder = model()
    pairs = [encoder.tokenizer.encode(question, sentence) for sentence in sentences]
    return [logits.item() for logits in _workers.map(encoder.logits, pairs)]
