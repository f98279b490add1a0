"""Finds the words that answer a question, or notices that none do.

The reader is the encoder of Flan-T5, which marks the answer for its decoder. A small head reads those marks instead.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer

from newsnav.language.transformer import THREADS, Transformer
from newsnav.paths import MODELS

REPOSITORY = "google/flan-t5-base"
TUNING = "reader.safetensors"  # the head, and a low-rank change to the encoder
INSTRUCTION = '(If the question is unanswerable, say "unanswerable")'  # as the model saw it in its own training
LONGEST, LONGEST_QUESTION = 448, 128  # tokens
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

    ids: list[int]
    words: list[str]  # of all the sentences
    word_of: list[int]  # for each of the sentences' tokens
    tokens: list[NDArray[np.intp]]  # for each sentence, its places in the sequence
    asking: slice  # the question's places


@cache
def model(tuning: Path) -> Transformer:
    return Transformer(REPOSITORY, longest=LONGEST, threads=THREADS, tuning=tuning)


def tuning_for(folder: Path) -> Path:
    """The one that was trained with the ranker in this folder, or else the shipped one."""
    return (folder if (folder / TUNING).exists() else MODELS) / TUNING


def read(question: str, sentences: Sequence[str], tuning: Path = MODELS / TUNING) -> list[Extract]:
    return _read(question, tuple(sentences), tuning)


@lru_cache(16)  # an unanswered question is asked again without the listener's mutes
def _read(question: str, sentences: tuple[str, ...], tuning: Path) -> list[Extract]:
    encoded = encode(question, sentences, model(tuning).tokenizer)
    return extracts(encoded, model(tuning).logits(encoded.ids))


def encode(question: str, sentences: Sequence[str], tokenizer: CompiledTokenizer) -> Encoded:
    """The sentences come first, and are cut short if the question would not fit after them."""
    asking = tokenizer.encode(f"{question} {INSTRUCTION}", encode_special_tokens=True).ids[-LONGEST_QUESTION:]
    room = LONGEST - len(asking)
    ids: list[int] = []
    words: list[str] = []
    word_of, places = [], []
    for sentence in sentences:
        start = len(ids)
        for word in sentence.split():
            pieces = tokenizer.encode(word, add_special_tokens=False, encode_special_tokens=True).ids
            ids += pieces
            word_of += [len(words)] * len(pieces)
            words.append(word)
        places.append(np.arange(start, min(len(ids), room)))
    return Encoded(ids[:room] + asking, words, word_of, places, slice(-len(asking), None))


def extracts(encoded: Encoded, logits: NDArray[np.float32]) -> list[Extract]:
    """`logits` is (tokens, 3): that each token starts the answer, that it ends it, and that there is none."""
    nowhere, found = float(logits[encoded.asking, 2].mean()), []
    for tokens in encoded.tokens:
        if not len(tokens):
            found.append(Extract("", UNREAD, UNREAD, nowhere))
            continue
        spans = np.where(possible_spans(len(tokens)), logits[tokens, :1] + logits[tokens, 1], -np.inf)
        start, end = np.unravel_index(spans.argmax(), spans.shape)
        best = float(spans[start, end])
        words = encoded.words[encoded.word_of[tokens[start]] : encoded.word_of[tokens[end]] + 1]
        text = " ".join(words).strip(' ,;:"“”()')
        found.append(Extract(text, best, best + float(np.log(np.exp(spans - best).sum())), nowhere))
    return found


def possible_spans(tokens: int) -> NDArray[np.bool_]:
    """(start, end)"""
    lengths = np.arange(tokens)[None] - np.arange(tokens)[:, None]
    return (lengths >= 0) & (lengths < LONGEST_SPAN)
