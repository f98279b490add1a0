"""An utterance as words. Case and punctuation are set aside, since many recognisers write neither."""

import re
from collections.abc import Container, Sequence
from itertools import islice
from typing import NamedTuple

LONGEST = 48  # words of an utterance that count
RARE, NUMBER, FOREIGN, WEEKDAY = "<rare>", "<number>", "<foreign>", "<weekday>"
_WEEKDAY = re.compile("(mon|tues|wednes|thurs|fri|satur|sun)days?")
_WORD = re.compile(r"\w+(?:['’.&-]\w+)*")


class Word(NamedTuple):
    plain: str  # "whats" for "What's", "us" for "U.S."
    start: int
    end: int


def split(text: str) -> list[Word]:
    found = islice(_WORD.finditer(text), LONGEST)
    return [Word(re.sub(r"['’.]", "", word[0].casefold()), *word.span()) for word in found]


def bare(text: str) -> str:
    """The text as the plainest recogniser writes it."""
    return " ".join(text[word.start : word.end] for word in split(text)).lower().replace("’", "'")


def masked(words: Sequence[Word], common: Container[str]) -> list[str]:
    """The words with all but the common ones hidden, so that a request looks the same whatever it is about."""
    return [_mask(word.plain, common) for word in words]


def _mask(word: str, common: Container[str]) -> str:
    if _WEEKDAY.fullmatch(word):
        return WEEKDAY
    if word in common:
        return word
    if word[0].isdigit():
        return NUMBER
    return RARE if re.search("[a-z]", word) else FOREIGN
