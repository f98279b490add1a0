"""A story's sentences as the paper's knowledge Z, for one listener."""

from collections.abc import Container, Sequence
from operator import attrgetter

import numpy as np

from newsnav.english.pointing import points_back
from newsnav.english.reporting import opens_on_a_quotation
from newsnav.index.keywords import Keywords, keywords
from newsnav.index.records import Sentence
from newsnav.selection.importance import importance, length
from newsnav.selection.names import introduced_earlier
from newsnav.selection.novelty import (
    ALIKE,
    PARAPHRASE,
    REWORDING,
    amounts,
    can_open,
    decisive,
    expresses,
    is_bare_quotation,
    is_body,
    is_raw,
    is_repetition,
)
from newsnav.selection.selector import Array, Weights

WINDOW = 40  # sentences that could open a reply, from the tops of the articles; deeper ones wait until these are heard


def window(
    sentences: Sequence[Sentence], heard_keys: Container[int], heard_words: Sequence[Keywords]
) -> list[Sentence]:
    """The tops of the articles, as far down as it takes to find WINDOW unheard sentences, and all that were heard."""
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
        self.articles = np.array([sentence.article.id for sentence in sentences])
        self._boilerplate = [sentence for sentence in sentences if sentence.parsed.boilerplate]
        self.places = np.array([self.place(sentence) for sentence in sentences])
        self.lengths = np.array([length(sentence) for sentence in sentences])
        self.dangling = np.array([sentence.parsed.dangling for sentence in sentences])
        self.body = np.array([is_body(sentence) for sentence in sentences])
        self.points_back = np.array([points_back(sentence.parsed.spoken) for sentence in sentences])
        self.importance = importance(weights, sentences)
        self.surnames = introduced_earlier(sentences)
        self.passages, self.whole = self._passages()
        self.opens_passage = np.where(self.passages, self.places, np.inf).argmin(axis=1)  # the piece that is said first
        self.quoted = np.array([opens_on_a_quotation(sentence.parsed.spoken) for sentence in sentences])
        self.bare = np.array([is_bare_quotation(sentence) for sentence in sentences])
        self.raw = np.array([is_raw(sentence) for sentence in sentences])
        self._activations: dict[int, Array] = {}

    def place(self, sentence: Sentence) -> int:
        """Its position, were there no captions or plugs above it."""
        above = (s.article.id == sentence.article.id and s.position < sentence.position for s in self._boilerplate)
        return sentence.position - sum(above)

    def _passages(self) -> tuple[Array, Array]:
        """(pieces, pieces): each piece with all that it leans on. And whether those are all among the pieces."""
        at = {(sentence.article.id, sentence.position): piece for piece, sentence in enumerate(self.sentences)}
        passages, whole = np.eye(len(self.sentences), dtype=bool), np.ones(len(self.sentences), bool)
        for piece, sentence in enumerate(self.sentences):
            needs = [at.get((sentence.article.id, position)) for position in sentence.parsed.leans_on if position]
            if sentence.parsed.dangling and not sentence.parsed.leans_on and self.places[piece] > 1:
                same = (self.articles == sentence.article.id) & self.body
                needs = [next(iter(np.flatnonzero(same & (self.places == self.places[piece] - 1)).tolist()), None)]
            whole[piece] = None not in needs
            passages[piece, [need for need in needs if need is not None]] = True
        for piece in np.flatnonzero(self.dangling).tolist():  # Warshall's closure
            passages[passages[:, piece]] |= passages[piece]
        return passages, ~(passages @ ~whole)

    def activation(self, told: int) -> Array:
        """a_t: the pieces that saying one of them expresses, in its keywords or in another outlet's paraphrase."""
        if told not in self._activations:
            matches = [expresses(self.keywords[told], piece) for piece in self.keywords]
            self._activations[told] = self.paraphrases(told) | matches
        return self._activations[told]

    def paraphrases(self, told: int) -> Array:
        """The same sentence, wherever it stands, and those that mean the same with no new figure."""
        same: Array = self.keys == self.keys[told]
        close = self.vectors @ self.vectors[told] >= np.where(
            self.articles == self.articles[told], REWORDING, PARAPHRASE
        )
        for piece in np.flatnonzero(close).tolist():
            same[piece] |= not decisive(self.keywords[piece] - self.keywords[told])
        if self.places[told] == 1:  # every outlet opens with the main fact, so openings need only be alike
            mine = amounts(self.sentences[told])
            for piece in np.flatnonzero((self.places == 1) & (self.vectors @ self.vectors[told] >= ALIKE)).tolist():
                theirs = amounts(self.sentences[piece])
                same[piece] |= not (mine - theirs and theirs - mine)
        return same
