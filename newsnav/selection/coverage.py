"""Chooses a few passages that together say the most: Bao et al.'s coverage less repetition, by beam search.

The gist, the comparison of outlets and the catch-up all use it.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from newsnav.index.keywords import Keywords, keywords
from newsnav.index.records import Sentence
from newsnav.selection.importance import length
from newsnav.selection.selector import Array

Passage = tuple[Sentence, ...]  # a sentence with those that it leans on, in order
Activation = Callable[[Sequence[Sentence], Sequence[Sentence]], Array]

BEAM = 12
SAME_SUBJECT = 0.45  # sentences of one story share this much of their keywords without sharing a fact
SAME_FACT = 0.8
UNRELATED = 0.65  # the cosine up to which two sentences of one story state different facts
SAME_MEANING = 0.82
RESTATED = 0.8  # the activation from which a sentence only restates another


class Option(NamedTuple):
    """A passage that may be chosen."""

    passage: Passage
    worth: float  # above zero: how much it matters
    group: Hashable = None  # at most one option of a group is chosen, such as one for each outlet


@dataclass(frozen=True)
class _Choice:
    options: tuple[int, ...]
    coverage: Array  # (options,): v_t
    informativeness: float
    words: int


def words_in(passage: Sequence[Sentence]) -> int:
    return sum(map(length, passage))


def activation(told: Sequence[Sentence], pieces: Sequence[Sentence]) -> Array:
    """a_t, (told, pieces), from 0 to 1: how much of each piece a sentence expresses, by keywords or by meaning."""
    shares = np.array([[_share(keywords(sentence), keywords(piece)) for piece in pieces] for sentence in told])
    cosines = np.array([sentence.vector for sentence in told]) @ np.array([piece.vector for piece in pieces]).T
    by_words = (shares - SAME_SUBJECT) / (SAME_FACT - SAME_SUBJECT)
    by_meaning = RESTATED * (cosines - UNRELATED) / (SAME_MEANING - UNRELATED)
    expressed: Array = np.maximum(by_words, by_meaning).clip(0, 1)
    return expressed


def _share(told: Keywords, piece: Keywords) -> float:
    return len(told & piece) / max(len(piece), 1)


def most_informative(
    options: Sequence[Option],
    *,
    words: int,
    most: int,
    known: Sequence[Sentence] = (),
    required: Sequence[Option] = (),
    word_cost: float = 0.0,
    expresses: Activation = activation,
    greedy: bool = False,
) -> list[Option]:
    """The `required` options and then others, at most `most` and `words` in all, in the order that they were given.

    The options are the paper's knowledge, weighted by their worth. `known` is what the listener has
    heard. No option is chosen that restates a known or chosen sentence, or shares a sentence with a chosen one.
    `word_cost` is the worth that each word must earn, so that a choice is not padded out to `words`.
    `expresses` replaces `activation`, for sentences that are not all of one story.
    `greedy` takes the worthiest option that these rules allow each time, which is the benchmarks' baseline.
    """
    options = [*required, *(option for option in options if option.passage)]
    if not options:
        return []
    search = _Search(options, words, known, word_cost, expresses)
    best = search.start
    for number in range(len(required)):
        best = search.adding(best, number)
    beam = [best]
    for _ in range(most - len(required)):
        steps = [(choice, number) for choice in beam for number in search.allowed(choice)]
        if greedy:
            steps = sorted(steps, key=lambda step: -options[step[1]].worth)[:1]
        beam = list({frozenset((*step[0].options, step[1])): search.adding(*step) for step in steps}.values())
        if not (beam := sorted(beam, key=lambda choice: -choice.informativeness)[:BEAM]):
            break
        if greedy or beam[0].informativeness > best.informativeness:
            best = beam[0]
    return [options[number] for number in sorted(best.options)]


class _Search:
    def __init__(
        self, options: Sequence[Option], words: int, known: Sequence[Sentence], word_cost: float, expresses: Activation
    ) -> None:
        starts = np.cumsum([0, *(len(option.passage) for option in options[:-1])])
        sentences = [sentence for option in options for sentence in option.passage]
        self._lengths, self._words = np.array([words_in(option.passage) for option in options]), words

        def per_option(expressed: Array) -> Array:
            """From (..., sentences) to (..., options): the share of each option's words that is expressed."""
            shares: Array = np.add.reduceat(expressed * list(map(length, sentences)), starts, axis=-1) / self._lengths
            return shares

        self._activation = per_option(np.maximum.reduceat(expresses(sentences, sentences), starts))
        self._worth = np.array([option.worth for option in options])
        self._costs = word_cost * self._lengths
        marks = [
            {sentence.key for sentence in option.passage} | {("group", option.group) if option.group else number}
            for number, option in enumerate(options)
        ]
        self._clash = np.array([[not one.isdisjoint(other) for other in marks] for one in marks])
        self._clash |= self._activation >= RESTATED
        self._clash |= self._clash.T
        covered = per_option(expresses(known, sentences).max(axis=0)) if known else np.zeros(len(options))
        self._unknown = covered < RESTATED
        self.start = _Choice((), covered, 0.0, 0)

    def allowed(self, choice: _Choice) -> list[int]:
        fits = self._unknown & (choice.words + self._lengths <= self._words)
        return [int(number) for number in np.flatnonzero(fits & ~self._clash[list(choice.options)].any(axis=0))]

    def adding(self, choice: _Choice, number: int) -> _Choice:
        expressed = self._activation[number]
        coverage = np.maximum(choice.coverage, expressed)
        repetition = np.minimum(choice.coverage, expressed)  # equation 2
        gain = float((coverage - choice.coverage - repetition) @ self._worth)  # equation 3
        words = choice.words + int(self._lengths[number])
        return _Choice((*choice.options, number), coverage, choice.informativeness + gain - self._costs[number], words)
