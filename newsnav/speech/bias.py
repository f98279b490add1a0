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
# To start one after words such as "about". Whisper hardly expects a word that it spells in pieces, so such a word gets
# more, unless Whisper has a word that is likelier than not.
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
        self._name_starts: list[int] = []
        self._rare_starts: list[int] = []
        for text in names:
            if max(name := tokens(text)) < end:
                self._name_starts += [] if text.islower() else name[:1]  # a subject is only expected when asked for
                self._rare_starts += name[:1] if text.islower() and name[1:] else []
                for length, token in enumerate(name[:LONGEST_NAME]):
                    following[tuple(name[:length])].add(token)
        self._following = {begun: list(next_tokens) for begun, next_tokens in following.items()}

    def apply(self, logits: NDArray[np.float32], tokens: tuple[int, ...], *, brief: bool) -> None:
        """A `brief` utterance has room for about one word."""
        bonus = np.zeros_like(logits)
        is_asking = self._is_asking(tokens)
        bonus[self._name_starts] = NAME_START
        if is_asking:
            bonus[self._following.get((), [])] = ASKED_FOR
        if is_asking and np.exp(logits - logits.max()).sum() > 2:
            bonus[self._rare_starts] = RARE_WORD_ASKED_FOR
        if not tokens:
            bonus[self._commands] = COMMAND
            bonus[self._answers] = ANSWER if brief else COMMAND
        for length in range(1, min(len(tokens), LONGEST_NAME) + 1):
            bonus[self._following.get(tokens[-length:], [])] = NAME_REST
        logits += bonus

    def forfeit(self, tokens: tuple[int, ...]) -> float:
        """Tokens that began as a rare word and have just turned into another give back the extra that they got."""
        if len(tokens) > 2 and tokens[-2] in self._rare_starts and self._is_asking(tokens[:-2]):
            return 0.0 if tokens[-1] in self._following[tokens[-2:-1]] else RARE_WORD_ASKED_FOR - ASKED_FOR
        return 0.0

    def _is_asking(self, tokens: tuple[int, ...]) -> bool:
        return tokens[-1:] in self._asking or tokens[-2:] in self._asking
