"""Where a reply is cut into the phrases that the voice plans one at a time."""

import re
from collections.abc import Iterator

from newsnav.speech.abbreviations import ends_with_abbreviation

SHORTEST_CLAUSE = 12  # characters: a shorter one would be over before the next is ready
OPENING = 70  # the first sentence is cut at a clause if it is longer than this, because sound waits for its plan
LONGEST = 300  # planning time grows with the square of the length

_SENTENCE_END = re.compile(r"""[.!?…]+["'”’)]*\s+(?![a-z\s])""")
_CLAUSE_END = re.compile(r"""(?:[,;:]["'”’)]*|\s[-–—])\s+""")


def phrases(text: str) -> Iterator[str]:
    """Sentences, but the first clause first. Joined, they are `text` again."""
    limit = OPENING
    for sentence in _sentences(text):
        while len(sentence) > limit and (cut := _cut(sentence)):
            yield sentence[:cut]
            sentence, limit = sentence[cut:], LONGEST
        if sentence:
            yield sentence
        limit = LONGEST


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if not (end[0].rstrip() == "." and ends_with_abbreviation(text[max(end.start() - 12, 0) : end.start()])):
            yield text[start : end.end()]
            start = end.end()
    yield text[start:]


def _cut(sentence: str) -> int | None:
    if clause := _CLAUSE_END.search(sentence, SHORTEST_CLAUSE, LONGEST):
        return clause.end()
    if len(sentence) > LONGEST:
        return sentence.rfind(" ", 0, LONGEST) + 1 or LONGEST
    return None
