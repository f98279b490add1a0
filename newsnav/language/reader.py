"""Finds the words that answer a question, with a reader that was trained to notice when none do."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from newsnav.language.transformer import THREADS, Transformer
from newsnav.paths import MODELS

REPOSITORY = "deepset/tinyroberta-squad2"
TUNING = "reader.safetensors"  # a low-rank change to its weights
LONGEST_SPAN = 24  # tokens
UNREAD = -20.0  # the logit of a sentence that did not fit


class Extract(NamedTuple):
    """The likeliest answer in one sentence."""

    text: str
    best: float  # its logit
    total: float  # the logit of the answer being anywhere in the sentence
    nowhere: float  # the logit of there being no answer in any of the sentences


class Encoded(NamedTuple):
    """A question and its sentences as one sequence, so that a pronoun in one sentence can lean on another."""

    pair: Encoding
    text: str  # the sentences, joined
    tokens: list[NDArray[np.intp]]  # for each sentence, its places in the sequence


@cache
def model(tuning: Path | None = None) -> Transformer:
    return Transformer(REPOSITORY, longest=384, threads=THREADS, tuning=tuning)


def tuning_for(folder: Path) -> Path | None:
    """The one that was trained with the ranker in this folder, or else the shipped one."""
    return next((each / TUNING for each in (folder, MODELS) if (each / TUNING).exists()), None)


def read(question: str, sentences: Sequence[str], tuning: Path | None = None) -> list[Extract]:
    encoded = encode(question, sentences, model(tuning).tokenizer)
    return extracts(encoded, model(tuning).logits(encoded.pair))


def encode(question: str, sentences: Sequence[str], tokenizer: Tokenizer) -> Encoded:
    text = " ".join(sentences)
    pair = tokenizer.encode(question, text)
    ends = np.cumsum([len(sentence) + 1 for sentence in sentences])
    owners = np.searchsorted(ends, np.array(pair.offsets)[:, 0], side="right")  # (tokens,)
    owners[np.array(pair.sequence_ids) != 1] = -1
    return Encoded(pair, text, [np.flatnonzero(owners == number) for number in range(len(sentences))])


def extracts(encoded: Encoded, logits: NDArray[np.float32]) -> list[Extract]:
    """`logits` is (tokens, 2): that each token starts the answer, and that it ends it."""
    offsets, nowhere, found = encoded.pair.offsets, float(logits[0].sum()), []
    for tokens in encoded.tokens:
        if not len(tokens):
            found.append(Extract("", UNREAD, UNREAD, nowhere))
            continue
        spans = np.where(possible_spans(len(tokens)), logits[tokens, :1] + logits[tokens, 1], -np.inf)
        start, end = np.unravel_index(spans.argmax(), spans.shape)
        best = float(spans[start, end])
        text = _whole_words(encoded.text, offsets[tokens[start]][0], offsets[tokens[end]][1])
        found.append(Extract(text, best, best + float(np.log(np.exp(spans - best).sum())), nowhere))
    return found


def possible_spans(tokens: int) -> NDArray[np.bool_]:
    """(start, end)"""
    lengths = np.arange(tokens)[None] - np.arange(tokens)[:, None]
    return (lengths >= 0) & (lengths < LONGEST_SPAN)


def _whole_words(text: str, start: int, end: int) -> str:
    while start > 0 and text[start - 1 : start + 1].isalnum():
        start -= 1
    while end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return text[start:end].strip(' ,;:"“”')
