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
# To start one after words such as "about". It is more when Whisper has no word that is likelier than not.
ASKED_FOR, ASKED_FOR_IN_DOUBT = 3.5, 6.5
LONGEST_NAME = 8  # tokens


class Bias:
    def __init__(self, names: Iterable[str], tokens: Callable[[str], list[int]], end: int) -> None:
        """Names come from feeds, and one that spells a special token (`end` or above) is left out."""
        self._answers, self._commands = (
            [tokens(form)[0] for word in words for form in (word, word.lower())] for words in (ANSWERS, COMMANDS)
        )
        self._asking = {tuple(tokens(words)) for words in BEFORE_SUBJECTS}
        following = defaultdict(set)
        for name in map(tokens, names):
            if max(name) < end:
                for length, token in enumerate(name[:LONGEST_NAME]):
                    following[tuple(name[:length])].add(token)
        self._following = {begun: list(next_tokens) for begun, next_tokens in following.items()}

    def apply(self, logits: NDArray[np.float32], said: tuple[int, ...], *, brief: bool) -> None:
        """A `brief` utterance has room for about one word."""
        bonus = np.zeros_like(logits)
        start = NAME_START
        if said[-1:] in self._asking or said[-2:] in self._asking:
            start = ASKED_FOR_IN_DOUBT if np.exp(logits - logits.max()).sum() > 2 else ASKED_FOR
        bonus[self._following.get((), [])] = start
        if not said:
            bonus[self._commands] = COMMAND
            bonus[self._answers] = ANSWER if brief else COMMAND
        for length in range(1, min(len(said), LONGEST_NAME) + 1):
            bonus[self._following.get(said[-length:], [])] = NAME_REST
        logits += bonus
