"""Finds the words that answer a question, with a reader that was trained to notice when none do."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer

from newsnav.language.transformer import THREADS, Transformer
from newsnav.paths import MODELS

REPOSITORY = "deepset/tinyroberta-squad2"
TUNING = "reader.safetensors"  # a low-rank change to its weights
LONGEST, LONGEST_SPAN = 384, 24  # tokens
UNREAD = -20.0  # the logit of a sentence that did not fit


class Extract(NamedTuple):
    """The likeliest answer in one sentence."""

    text: str
    best: float  # its logit
    total: float  # the logit of the answer being anywhere in the sentence
    nowhere: float  # the logit of there being no answer in any of the sentences


class Encoded(NamedTuple):
    """A question and its sentences as one sequence, so that a pronoun in one sentence can lean on another."""

    ids: list[int]
    words: list[str]  # of all the sentences
    word_of: list[int]  # for each token
    tokens: list[NDArray[np.intp]]  # for each sentence, its places in the sequence


@cache
def model(tuning: Path | None = None) -> Transformer:
    return Transformer(REPOSITORY, longest=LONGEST, threads=THREADS, tuning=tuning)


def tuning_for(folder: Path) -> Path | None:
    """The one that was trained with the ranker in this folder, or else the shipped one."""
    return next((each / TUNING for each in (folder, MODELS) if (each / TUNING).exists()), None)


def read(question: str, sentences: Sequence[str], tuning: Path | None = None) -> list[Extract]:
    encoded = encode(question, sentences, model(tuning).tokenizer)
    return extracts(encoded, model(tuning).logits(encoded.ids))


def encode(question: str, sentences: Sequence[str], tokenizer: CompiledTokenizer) -> Encoded:
    *ids, end = tokenizer.encode(question, encode_special_tokens=True).ids
    ids += [end, end]
    words: list[str] = []
    word_of, places = [0] * len(ids), []
    for sentence in sentences:
        start = len(ids)
        for word in sentence.split():
            pieces = tokenizer.encode(f" {word}", add_special_tokens=False, encode_special_tokens=True).ids
            ids += pieces
            word_of += [len(words)] * len(pieces)
            words.append(word)
        places.append(np.arange(start, min(len(ids), LONGEST - 1)))
    return Encoded([*ids[: LONGEST - 1], end], words, word_of, places)


def extracts(encoded: Encoded, logits: NDArray[np.float32]) -> list[Extract]:
    """`logits` is (tokens, 2): that each token starts the answer, and that it ends it."""
    nowhere, found = float(logits[0].sum()), []
    for tokens in encoded.tokens:
        if not len(tokens):
            found.append(Extract("", UNREAD, UNREAD, nowhere))
            continue
        spans = np.where(possible_spans(len(tokens)), logits[tokens, :1] + logits[tokens, 1], -np.inf)
        start, end = np.unravel_index(spans.argmax(), spans.shape)
        best = float(spans[start, end])
        words = encoded.words[encoded.word_of[tokens[start]] : encoded.word_of[tokens[end]] + 1]
        text = " ".join(words).strip(' ,;:"“”')
        found.append(Extract(text, best, best + float(np.log(np.exp(spans - best).sum())), nowhere))
    return found


def possible_spans(tokens: int) -> NDArray[np.bool_]:
    """(start, end)"""
    lengths = np.arange(tokens)[None] - np.arange(tokens)[:, None]
    return (lengths >= 0) & (lengths < LONGEST_SPAN)
