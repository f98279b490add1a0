"""The words that carry a sentence's facts, by which a rewording of it is known."""

import re
from functools import lru_cache

from newsnav.english.spellings import SPELLINGS
from newsnav.index.records import Sentence

Keywords = frozenset[str]

_DECISIVE = frozenset(SPELLINGS)
WORD = re.compile(r"['’]?\w+")


@lru_cache(4096)
def keywords(sentence: Sentence) -> Keywords:
    """Its content words, and the stop words that change a fact: small numbers, as digits, and "not"."""
    decisive = _DECISIVE.intersection(WORD.findall(sentence.parsed.text.lower()))
    return frozenset(SPELLINGS.get(word, word) for word in (*sentence.parsed.words, *decisive))
