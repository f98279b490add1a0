"""Chooses the sentences of a reply, with the trained strategy."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from newsnav.index.keywords import Keywords
from newsnav.index.records import Sentence
from newsnav.paths import MODELS
from newsnav.selection.importance import importance
from newsnav.selection.knowledge import Knowledge, window
from newsnav.selection.selector import Array, prior
from newsnav.selection.strategy import Strategy
from newsnav.selection.telling import Telling


@dataclass(frozen=True, eq=False)
class Narrator:
    strategy: Strategy

    @classmethod
    def load(cls, folder: Path = MODELS) -> Narrator:
        return cls(Strategy.load(folder))

    def importance(self, sentences: Sequence[Sentence]) -> Array:
        """(sentences,): how many of a reader's questions each sentence of an article is expected to answer."""
        return _importance(self, tuple(sentences))

    def choose(
        self,
        knowledge: Sequence[Sentence],
        spoken: Sequence[Sentence],
        heard_keys: Container[int],
        heard_words: Sequence[Keywords],
        *,
        words: int,
        afresh: bool = False,
    ) -> list[Sentence]:
        """The next reply, about `words` long, or nothing if nothing new is left.

        `knowledge` holds heard sentences and headlines too. `spoken` is this session's recent sentences, oldest first,
        and `heard_words` the keywords of each sentence that the listener has heard of these articles, in any session.
        `afresh` says that the listener comes back from another story, so the reply should not open on a quotation.
        """
        pieces = window(knowledge, heard_keys, heard_words)
        if not pieces:
            return []
        telling = Telling(_knowledge(self, tuple(pieces)), spoken, heard_keys, heard_words, words=words)
        reply: list[Sentence] = []
        while (situation := telling.situation(afresh=afresh and not reply)).allowed.any():
            chosen = prior(self.strategy.selector, situation).argmax(axis=-1)
            if reply and not telling.joins(chosen).item():
                break
            reply += (pieces[piece] for piece in telling.passage(0, chosen.item()))
            telling.say(chosen)
            if telling.is_full:
                break
        return reply or _left_over(telling)


@lru_cache(32)
def _importance(narrator: Narrator, sentences: tuple[Sentence, ...]) -> Array:
    return importance(narrator.strategy.importance, sentences)


@lru_cache(32)
def _knowledge(narrator: Narrator, pieces: tuple[Sentence, ...]) -> Knowledge:
    return Knowledge(pieces, narrator.strategy.importance)


def _left_over(telling: Telling) -> list[Sentence]:
    """When all else is told: the sentences that lean on one heard a while ago, in the order of one article."""
    knowledge = telling.knowledge
    reply: list[Sentence] = []
    for piece in np.lexsort((knowledge.places, knowledge.articles)).tolist():
        if knowledge.body[piece] and knowledge.whole[piece] and not telling.covered[0, piece]:
            if telling.fragments[0, piece]:
                continue
            if reply and not telling.joins(np.array([piece])).item():
                break
            reply += (knowledge.sentences[each] for each in telling.passage(0, piece))
            telling.say(np.array([piece]))
    return reply
