"""A story's sentences as the paper's knowledge Z, for one listener."""

from collections.abc import Container, Sequence
from operator import attrgetter

import numpy as np

from newsnav.index.keywords import Keywords, keywords
from newsnav.index.records import Sentence
from newsnav.selection.importance import importance, length
from newsnav.selection.novelty import ALIKE, PARAPHRASE, amounts, can_open, expresses, figures, is_body, is_repetition
from newsnav.selection.selector import Array, Weights

WINDOW = 40  # sentences that could open a reply, from the tops of the reports; deeper ones wait until these are heard


def window(
    sentences: Sequence[Sentence], heard_keys: Container[int], heard_words: Sequence[Keywords]
) -> list[Sentence]:
    """The tops of the reports, as far down as it takes to find WINDOW unheard sentences, and all that were heard."""
    kept, room = [], WINDOW
    for sentence in sorted(sentences, key=attrgetter("position")):
        if sentence.key in heard_keys:
            kept.append(sentence)
        elif room:
            kept.append(sentence)
            room -= can_open(sentence) and not is_repetition(sentence, heard_words)
    return kept


class Knowledge:
    """Every array is (pieces,) unless it says otherwise."""

    def __init__(self, sentences: Sequence[Sentence], weights: Weights) -> None:
        self.sentences = sentences
        self.keywords = [keywords(sentence) for sentence in sentences]
        self.vectors = np.array([sentence.vector for sentence in sentences])  # (pieces, width)
        self.keys = np.array([sentence.key for sentence in sentences])
        self.reports = np.array([sentence.article.id for sentence in sentences])
        self._boilerplate = [sentence for sentence in sentences if sentence.parsed.boilerplate]
        self.places = np.array([self.place(sentence) for sentence in sentences])
        self.lengths = np.array([length(sentence) for sentence in sentences])
        self.dangling = np.array([sentence.parsed.dangling for sentence in sentences])
        self.body = np.array([is_body(sentence) for sentence in sentences])
        self.importance = importance(weights, sentences)
        self._activations: dict[int, Array] = {}

    def place(self, sentence: Sentence) -> int:
        """Its position, were there no captions or plugs above it."""
        above = (s.article.id == sentence.article.id and s.position < sentence.position for s in self._boilerplate)
        return sentence.position - sum(above)

    def activation(self, said: int) -> Array:
        """a_t: the pieces that saying one of them expresses, in its keywords or in another outlet's paraphrase."""
        if said not in self._activations:
            matches = [expresses(self.keywords[said], piece) for piece in self.keywords]
            self._activations[said] = self.paraphrases(said) | matches
        return self._activations[said]

    def paraphrases(self, said: int) -> Array:
        """The same sentence, wherever it stands, and those of other reports that mean the same with no new figure."""
        same: Array = self.keys == self.keys[said]
        close = (self.vectors @ self.vectors[said] >= PARAPHRASE) & (self.reports != self.reports[said])
        for piece in np.flatnonzero(close).tolist():
            same[piece] |= not figures(self.keywords[piece] - self.keywords[said])
        if self.places[said] == 1:  # every outlet opens with the main fact, so openings need only be alike
            mine = amounts(self.sentences[said])
            for piece in np.flatnonzero((self.places == 1) & (self.vectors @ self.vectors[said] >= ALIKE)).tolist():
                theirs = amounts(self.sentences[piece])
                same[piece] |= not (mine - theirs and theirs - mine)
        return same
