"""A lean toward what a listener is likely to say: commands, and the names and subjects in the news.

Likely phrases get a bonus on their next token while Whisper decodes. Unlike a prompt, that costs no time and has room
for hundreds of names.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from newsnav.english.listening import ANSWERS, BEFORE_SUBJECTS, COMMANDS

# Bonuses, in nats. Starting a name is a guess; going on with one that has begun is nearly safe.
ANSWER, COMMAND, NAME_START, NAME_REST = 4.0, 2.0, 1.5, 4.0
# To start one after words such as "about". A word that Whisper spells in pieces is one that it hardly expects at all.
ASKED_FOR, RARE_WORD_ASKED_FOR = 3.5, 6.5
LONGEST_NAME = 8  # tokens


class Bias:
    def __init__(self, names: Iterable[str], tokens: Callable[[str], list[int]], end: int) -> None:
        """Names come from feeds, and one that spells a special token (`end` or above) is left out."""
        self._answers, self._commands = (
            [tokens(form)[0] for word in words for form in (word, word.lower())] for words in (ANSWERS, COMMANDS)
        )
        self._asking = {tuple(tokens(words)) for words in BEFORE_SUBJECTS}
        following = defaultdict(set)
        self._rare_starts: list[int] = []
        for text in names:
            if max(name := tokens(text)) < end:
                self._rare_starts += name[:1] if text.islower() and name[1:] else []
                for length, token in enumerate(name[:LONGEST_NAME]):
                    following[tuple(name[:length])].add(token)
        self._following = {begun: list(next_tokens) for begun, next_tokens in following.items()}

    def apply(self, logits: NDArray[np.float32], said: tuple[int, ...], *, brief: bool) -> None:
        """A `brief` utterance has room for about one word."""
        bonus = np.zeros_like(logits)
        is_asking = said[-1:] in self._asking or said[-2:] in self._asking
        bonus[self._following.get((), [])] = ASKED_FOR if is_asking else NAME_START
        if is_asking:
            bonus[self._rare_starts] = RARE_WORD_ASKED_FOR
        if not said:
            bonus[self._commands] = COMMAND
            bonus[self._answers] = ANSWER if brief else COMMAND
        for length in range(1, min(len(said), LONGEST_NAME) + 1):
            bonus[self._following.get(said[-length:], [])] = NAME_REST
        logits += bonus
