"""A story while it is being told: what is covered, and what may be said next.

Serving follows one telling, and training follows K of the same story side by side.
"""

from collections.abc import Container, Sequence

import numpy as np

from newsnav.index.keywords import Keywords
from newsnav.index.records import Sentence
from newsnav.selection.coherence import unit
from newsnav.selection.knowledge import Knowledge
from newsnav.selection.novelty import is_repetition
from newsnav.selection.selector import Array, Situation

CUES = 8
# A reply's length, over the words asked for:
CURT = 0.45  # short of this it goes on, if anything fits
ENOUGH = 0.75  # it ends here
TOO_LONG = 1.4  # it ends early, if the next sentence would take it past this
LONGEST = 1.6  # it runs on to here for a dangling sentence, which no later reply could say


class Telling:
    def __init__(
        self,
        knowledge: Knowledge,
        said: Sequence[Sentence],
        heard_keys: Container[int],
        heard_words: Sequence[Keywords],
        *,
        words: int,
        samples: int = 1,
    ) -> None:
        self.knowledge, self._words = knowledge, words
        heard = [piece for piece, sentence in enumerate(knowledge.sentences) if sentence.key in heard_keys]
        covered = np.array([is_repetition(sentence, heard_words) for sentence in knowledge.sentences])
        for piece in heard:
            covered |= knowledge.paraphrases(piece)
        nearest = (knowledge.vectors[heard] @ knowledge.vectors.T).max(axis=0, initial=0)
        vectors = np.array([np.zeros_like(knowledge.vectors[0]), *(sentence.vector for sentence in said)])

        self.covered = np.tile(covered, (samples, 1))  # (samples, pieces): v_t
        self.last = np.tile(vectors[-1], (samples, 1))  # (samples, width)
        self.earlier = np.tile(vectors[:-1].sum(axis=0), (samples, 1))  # (samples, width)
        self._spoken = np.zeros(samples, int)  # words of the reply under way
        self._nearest = np.tile(nearest, (samples, 1))  # (samples, pieces): the highest cosine with anything heard
        self._known = [frozenset[str]().union(*heard_words)] * samples
        self._report = np.full(samples, said[-1].article.id if said else -1)
        self._place = np.full(samples, knowledge.place(said[-1]) if said else 0)

    @property
    def steps(self) -> Array:
        """(samples, pieces): how far on from the last sentence a piece is in the same report, or 0 in another."""
        same = self.knowledge.reports == self._report[:, None]
        steps: Array = same * (self.knowledge.places - self._place[:, None])
        return steps

    @property
    def _fits(self) -> Array:
        """(samples, pieces): there is room for it in the reply under way, which keeps to one report."""
        fits: Array = self._spoken[:, None] + self.knowledge.lengths <= TOO_LONG * self._words
        fits &= self.knowledge.reports == self._report[:, None]
        return fits

    def situation(self) -> Situation:
        """A dangling sentence is allowed only straight after its predecessor, in the same reply."""
        knowledge, steps = self.knowledge, self.steps
        spoken = self._spoken[:, None]
        follows = (steps == 1) & (spoken > 0) & (spoken + knowledge.lengths <= LONGEST * self._words)
        allowed = knowledge.body & ~self.covered & (follows | ~knowledge.dangling)
        rounding_out = allowed & self._fits & (spoken > 0) & (spoken < CURT * self._words)
        allowed = np.where(rounding_out.any(axis=1, keepdims=True), rounding_out, allowed)

        worth = 3 * np.log(knowledge.importance / knowledge.lengths)  # of a word, spread as widely as the other cues
        new = [[len(piece - known) / (len(piece) or 1) for piece in knowledge.keywords] for known in self._known]
        cues = (
            worth - np.where(allowed, worth, worth.min()).max(axis=1, keepdims=True),
            np.log(knowledge.lengths / 20),
            np.log1p(knowledge.places) - 2,
            2 * np.array(new) - 1,
            2 * self._nearest - 1,
            knowledge.dangling,
            steps > 0,
            steps < 0,
        )
        stacked = np.stack(np.broadcast_arrays(*cues), axis=-1, dtype=np.float32)  # (samples, pieces, CUES)
        return Situation(self.last, unit(self.earlier), knowledge.vectors, stacked, allowed)

    def joins(self, chosen: Array) -> Array:
        """(samples,): whether a piece belongs in the reply under way. If not, it opens the next."""
        fits = self._fits[np.arange(len(chosen)), chosen]
        joins: Array = self.knowledge.dangling[chosen] | (fits & (self._spoken < ENOUGH * self._words))
        return joins

    def say(self, chosen: Array) -> Array:
        """Quote one piece in each telling. Returns a_t, (samples, pieces)."""
        knowledge = self.knowledge
        activation = np.array([knowledge.activation(piece) for piece in chosen])
        self.covered = self.covered | activation
        self.earlier, self.last = self.earlier + self.last, knowledge.vectors[chosen]
        self._spoken = self._spoken * self.joins(chosen) + knowledge.lengths[chosen]
        self._nearest = np.maximum(self._nearest, self.last @ knowledge.vectors.T)
        self._known = [known | knowledge.keywords[piece] for known, piece in zip(self._known, chosen, strict=True)]
        self._report, self._place = knowledge.reports[chosen], knowledge.places[chosen]
        return activation
