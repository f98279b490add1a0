"""A story while it is being told: what is covered, and what may be said next.

Serving follows one telling, and training follows K of the same story side by side.
"""

from collections.abc import Container, Sequence

import numpy as np

from newsnav.index.keywords import Keywords
from newsnav.index.records import Sentence
from newsnav.selection.knowledge import Knowledge
from newsnav.selection.novelty import is_repetition
from newsnav.selection.selector import Array, Situation, unit

CUES = 8
# What a sentence needs if others are passed over for it:
BEARS_ON = 0.2  # the cosine with something heard
FEWEST_WORDS = 9
# A reply's length, over the words asked for:
CURT = 0.45  # short of this it goes on, if anything fits
ENOUGH = 0.75  # it ends here
TOO_LONG = 1.4  # it ends early, if the next sentence would take it past this
LONGEST = 1.6  # it runs on to here for a sentence that leans on the one just told


def _preferring(allowed: Array, better: Array) -> Array:
    """(samples, pieces): the allowed pieces that are better, in each telling that has any."""
    return np.where((allowed & better).any(axis=1, keepdims=True), allowed & better, allowed)


class Telling:
    """To say a piece is to say its passage: the sentence, with those that it leans on and that are still unheard."""

    def __init__(
        self,
        knowledge: Knowledge,
        spoken: Sequence[Sentence],
        heard_keys: Container[int],
        heard_words: Sequence[Keywords],
        *,
        words: int,
        samples: int = 1,
    ) -> None:
        self.knowledge, self._words = knowledge, words
        heard = np.array([sentence.key in heard_keys for sentence in knowledge.sentences])
        covered = np.array([is_repetition(sentence, heard_words) for sentence in knowledge.sentences])
        for piece in np.flatnonzero(heard).tolist():
            covered |= knowledge.paraphrases(piece)
        nearest = (knowledge.vectors[heard] @ knowledge.vectors.T).max(axis=0, initial=0)
        vectors = np.array([np.zeros_like(knowledge.vectors[0]), *(sentence.vector for sentence in spoken)])

        self.heard = np.tile(heard, (samples, 1))  # (samples, pieces): word for word
        self.covered = np.tile(covered, (samples, 1))  # (samples, pieces): v_t
        self.last = np.tile(vectors[-1], (samples, 1))  # (samples, width)
        self.earlier = np.tile(vectors[:-1].sum(axis=0), (samples, 1))  # (samples, width)
        self._length = np.zeros(samples, int)  # words of the reply under way
        self._nearest = np.tile(nearest, (samples, 1))  # (samples, pieces): the highest cosine with anything heard
        self._known = [frozenset[str]().union(*heard_words)] * samples
        self._article = np.full(samples, spoken[-1].article.id if spoken else -1)
        self._place = np.full(samples, knowledge.place(spoken[-1]) if spoken else 0)
        self._look_ahead()

    def _look_ahead(self) -> None:
        """What saying each piece would take from here. Every array is (samples, pieces)."""
        knowledge, length = self.knowledge, self._length[:, None]
        # How far on from the last sentence a piece is in the same article, or 0 in another.
        self.steps: Array = (knowledge.articles == self._article[:, None]) * (knowledge.places - self._place[:, None])
        self.lengths = self._over_passages(knowledge.lengths)  # in words
        # There is room for it in the reply under way, which goes forward in one article.
        self._fits = (length + self.lengths <= TOO_LONG * self._words) & (self.steps > 0)
        runs_on = knowledge.dangling & (self.steps == 1) & (length + self.lengths <= LONGEST * self._words)
        self._joining = runs_on | (self._fits & (length < ENOUGH * self._words))

    @property
    def fragments(self) -> Array:
        """(samples, pieces): the rest of a quotation whose speaker was named earlier. No reply opens on one."""
        fragments: Array = self.knowledge.bare & (self._over_passages(~self.knowledge.bare) == 0)
        return fragments

    def _over_passages(self, values: Array) -> Array:
        sums: Array = (~self.heard * values).astype(np.float32) @ self.knowledge.passages.T.astype(np.float32)
        return sums

    def situation(self, *, afresh: bool = False) -> Situation:
        knowledge, steps, lengths = self.knowledge, self.steps, np.maximum(self.lengths, 1)
        allowed = knowledge.body & knowledge.whole & ~self.covered & ((steps == 1) | self._stands_alone(lengths))
        length = self._length[:, None]
        allowed &= ~(self.fragments & (length == 0))
        allowed = _preferring(allowed, self._over_passages(knowledge.raw) == 0)
        allowed = _preferring(allowed, ~(afresh & (knowledge.quoted[knowledge.opens_passage] | knowledge.dangling)))
        allowed = _preferring(allowed, self._fits & (length > 0) & (length < CURT * self._words))

        # The worth of a word, spread as widely as the other cues.
        worth = 3 * np.log(np.maximum(self._over_passages(knowledge.importance), knowledge.importance) / lengths)
        new = [[len(piece - known) / (len(piece) or 1) for piece in knowledge.keywords] for known in self._known]
        cues = (
            worth - np.where(allowed, worth, worth.min()).max(axis=1, keepdims=True),
            np.log(lengths / 20),
            np.log1p(knowledge.places) - 2,
            2 * np.array(new) - 1,
            2 * self._nearest - 1,
            knowledge.dangling,
            (steps > 0) / np.sqrt(np.maximum(steps, 1)),
            steps < 0,
        )
        stacked = np.stack(np.broadcast_arrays(*cues), axis=-1, dtype=np.float32)  # (samples, pieces, CUES)
        return Situation(self.last, unit(self.earlier), knowledge.vectors, stacked, allowed)

    def _stands_alone(self, lengths: Array) -> Array:
        """(samples, pieces): all of its passage is new and fits one reply, it names nobody who is a stranger, and it
        bears on what was heard without pointing to something that was not."""
        knowledge = self.knowledge
        strangers = np.array([[not names <= known for names in knowledge.surnames] for known in self._known])
        spoilt = (self.covered | strangers) @ knowledge.passages.T
        alone: Array = ~spoilt & (~knowledge.dangling | (lengths <= LONGEST * self._words))
        opens = knowledge.opens_passage
        stray = (self._nearest < BEARS_ON) & self.heard.any(axis=1, keepdims=True) & (knowledge.places > 1)
        loose = (knowledge.points_back | (knowledge.lengths < FEWEST_WORDS))[opens] & (knowledge.places[opens] > 1)
        alone &= ~stray & ~(loose & (self.steps[:, opens] != 1))
        return alone

    def joins(self, chosen: Array) -> Array:
        """(samples,): whether a piece belongs in the reply under way. If not, it opens the next."""
        joins: Array = self._joining[np.arange(len(chosen)), chosen]
        return joins

    @property
    def is_full(self) -> bool:
        return not self._joining.any()

    def passage(self, sample: int, piece: int) -> list[int]:
        """The pieces that saying one of them says, in their article's order."""
        unheard = np.flatnonzero(self.knowledge.passages[piece] & ~self.heard[sample]).tolist()
        return sorted(unheard or [piece], key=lambda each: self.knowledge.sentences[each].position)

    def say(self, chosen: Array) -> Array:
        """Quote one piece in each telling. Returns a_t, (samples, pieces)."""
        knowledge = self.knowledge
        self._length = self._length * self.joins(chosen) + self.lengths[np.arange(len(chosen)), chosen]
        activation, ends = np.zeros_like(self.covered), []
        for sample, piece in enumerate(chosen.tolist()):
            passage = self.passage(sample, piece)
            for each in passage:
                activation[sample] |= knowledge.activation(each)
                self.heard[sample] |= knowledge.keys == knowledge.keys[each]
                self._known[sample] |= knowledge.keywords[each]
            ends.append(passage[-1])
        self.covered = self.covered | activation
        self.earlier, self.last = self.earlier + self.last, knowledge.vectors[ends]
        self._nearest = np.maximum(self._nearest, self.last @ knowledge.vectors.T)
        self._article, self._place = knowledge.articles[ends], knowledge.places[ends]
        self._look_ahead()
        return activation
