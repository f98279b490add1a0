"""How much a sentence matters: the number of readers' questions that it is expected to answer."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import log

import numpy as np

from newsnav.index.conflicts import TIMES
from newsnav.index.keywords import keywords
from newsnav.index.records import Sentence
from newsnav.selection.novelty import decisive
from newsnav.selection.selector import Array, Weights, unit

NUMBERS = frozenset({"CARDINAL", "MONEY", "PERCENT", "QUANTITY", "ORDINAL"})


def length(sentence: Sentence) -> int:
    return sentence.parsed.text.count(" ") + 1


def features(sentences: Sequence[Sentence]) -> Array:
    """(sentences, features). They come by position, so a word is new only in the article that has it first."""
    vectors = np.array([sentence.vector for sentence in sentences])
    centrality = vectors @ unit(vectors.sum(axis=0))
    pieces = [keywords(sentence) for sentence in sentences]
    uses = Counter(chain.from_iterable(pieces))
    recurring = {word for word, count in uses.items() if count > 1}
    earlier: set[str] = set()
    paragraphs = set()
    counts, traits = [], []
    for sentence, piece in zip(sentences, pieces, strict=True):
        parsed, article, words = sentence.parsed, sentence.article.id, length(sentence)
        new = piece - earlier
        labels = [entity.label for entity in parsed.entities if entity.label not in TIMES]
        numbers = sum(map(NUMBERS.__contains__, labels))
        names = len(labels) - numbers
        counts.append((sentence.position, words, len(new), len(new & recurring), len(decisive(new)), names, numbers))
        quoted = '"' in parsed.text or "“" in parsed.text
        traits.append((quoted, (article, parsed.paragraph) in paragraphs, len(piece) / words, log(words / 20) ** 2))
        earlier |= new
        paragraphs.add((article, parsed.paragraph))
    return np.column_stack([np.log1p(counts), traits, centrality - centrality.mean()])


def importance(weights: Weights, sentences: Sequence[Sentence]) -> Array:
    """(sentences,), all above zero."""
    expected: Array = np.exp(features(sentences) @ weights["slopes"] + weights["intercept"])
    return expected
