"""Finds the words that answer a question, with a reader that was trained to notice when none do."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from newsnav.language.transformer import THREADS, Transformer

REPOSITORY = "deepset/tinyroberta-squad2"
LONGEST_SPAN = 24  # tokens
UNREAD = -20.0  # the logit of a sentence that did not fit


class Reading(NamedTuple):
    """What the reader made of one sentence."""

    span: str  # the likeliest answer in it
    best: float  # that span's logit
    total: float  # the logit of the answer being anywhere in it
    nowhere: float  # the logit of there being no answer in any of the sentences


@cache
def model() -> Transformer:
    return Transformer(REPOSITORY, longest=384, threads=THREADS)


def read(question: str, sentences: Sequence[str]) -> list[Reading]:
    """The sentences are read as one passage, so a pronoun in one can lean on another."""
    encoder, passage = model(), " ".join(sentences)
    pair = encoder.tokenizer.encode(question, passage)
    logits, offsets = encoder.logits(pair), np.array(pair.offsets)  # both (tokens, 2): start and end
    ends = np.cumsum([len(sentence) + 1 for sentence in sentences])
    in_passage = np.array(pair.sequence_ids) == 1
    owners = np.where(in_passage, np.searchsorted(ends, offsets[:, 0], side="right"), -1)  # (tokens,)
    nowhere, readings = float(logits[0].sum()), []
    for number in range(len(sentences)):
        (tokens,) = np.nonzero(owners == number)
        if not len(tokens):
            readings.append(Reading("", UNREAD, UNREAD, nowhere))
            continue
        lengths = tokens[None] - tokens[:, None]  # (start, end)
        spans = logits[tokens, :1] + logits[tokens, 1]
        spans[(lengths < 0) | (lengths >= LONGEST_SPAN)] = -np.inf
        start, end = np.unravel_index(spans.argmax(), spans.shape)
        best = float(spans[start, end])
        span = _whole_words(passage, offsets[tokens[start], 0], offsets[tokens[end], 1])
        readings.append(Reading(span, best, best + float(np.log(np.exp(spans - best).sum())), nowhere))
    return readings


def _whole_words(text: str, start: int, end: int) -> str:
    while start > 0 and text[start - 1 : start + 1].isalnum():
        start -= 1
    while end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return text[start:end].strip(' ,;:"“”')
