"""An utterance as words. Case and punctuation are set aside, since many recognisers write neither."""

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

from newsnav.english.requests.word_classes import ARTICLE, INTERCHANGEABLE, NUMBER

LONGEST = 48  # words of an utterance that count
RARE, FOREIGN, OUTLET = "<rare>", "<foreign>", "<outlet>"
# A full stop joins "U.S" and "bbc.com", but not two sentences with no space between them.
_WORD = re.compile(r"\w+(?:(?:['’&:-]|\.(?![A-Z][a-z]))\w+)*")


class SpokenWord(NamedTuple):
    plain: str  # "whats" for "What's", "us" for "U.S."
    start: int
    end: int
    in_outlet: bool = False  # it is part of the name of one of the listener's outlets


def split(text: str, outlets: frozenset[str] = frozenset()) -> list[SpokenWord]:
    """The words of the text; of a very long one, its first and last words."""
    found = list(_WORD.finditer(text))
    found[LONGEST - 8 : -8] = []
    plain = tuple(re.sub(r"['’.]", "", word[0].casefold()) for word in found)
    names = _names(outlets) if outlets else {}
    named = {
        at
        for start, word in enumerate(plain)
        for name in names.get(word, ())
        if plain[start : start + len(name)] == name
        for at in range(start, start + len(name))
    }
    return [SpokenWord(plain[at], *word.span(), at in named) for at, word in enumerate(found)]


@lru_cache(8)
def _names(outlets: frozenset[str]) -> dict[str, list[tuple[str, ...]]]:
    """The words of each outlet's name, under the first of them."""
    names: dict[str, list[tuple[str, ...]]] = {}
    for outlet in outlets:
        words = tuple(word.plain for word in split(outlet))
        if name := words[words[:1] == (ARTICLE,) :]:
            names.setdefault(name[0], []).append(name)
    return names


def bare(text: str) -> str:
    """The text as the plainest recogniser writes it."""
    return " ".join(text[word.start : word.end] for word in split(text)).lower().replace("’", "'")


def masked(words: Sequence[SpokenWord], common: Container[str]) -> list[str]:
    """The words with all but the common ones hidden, so that a request looks the same whatever it is about."""
    return [_mask(word, common) for word in words]


def _mask(word: SpokenWord, common: Container[str]) -> str:
    if word.plain[0].isdigit():
        return NUMBER
    if word.plain in common and word.plain not in INTERCHANGEABLE:
        return word.plain
    if word.in_outlet:
        return OUTLET
    return INTERCHANGEABLE.get(word.plain) or (RARE if re.search("[a-z]", word.plain) else FOREIGN)
