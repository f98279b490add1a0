"""Chooses the sentences of a reply, with the trained strategy."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path

from newsnav.index.keywords import Keywords
from newsnav.index.records import Sentence
from newsnav.paths import MODELS
from newsnav.selection.knowledge import Knowledge, window
from newsnav.selection.selector import prior
from newsnav.selection.strategy import Strategy
from newsnav.selection.telling import Telling


@dataclass(frozen=True)
class Narrator:
    strategy: Strategy

    @classmethod
    def load(cls, folder: Path = MODELS) -> "Narrator":
        return cls(Strategy.load(folder))

    def choose(
        self,
        knowledge: Sequence[Sentence],
        said: Sequence[Sentence],
        heard_keys: Container[int],
        heard_words: Sequence[Keywords],
        *,
        words: int,
    ) -> list[Sentence]:
        """The next reply, about `words` long, or nothing if nothing new is left.

        `knowledge` holds heard sentences and headlines too. `said` is this session's recent sentences, oldest first,
        and `heard_words` the keywords of each sentence that the listener has heard of these reports, in any session.
        """
        pieces = window(knowledge, heard_keys, heard_words)
        if not pieces:
            return []
        telling = Telling(Knowledge(pieces, self.strategy.importance), said, heard_keys, heard_words, words=words)
        reply: list[Sentence] = []
        while (situation := telling.situation()).allowed.any():
            chosen = prior(self.strategy.selector, situation).argmax(axis=-1)
            if reply and not telling.joins(chosen).item():
                break
            telling.say(chosen)
            reply.append(pieces[chosen.item()])
        return sorted(reply, key=lambda sentence: sentence.position)
