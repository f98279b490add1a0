"""Where a reply is cut into the phrases that the voice plans one at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from newsnav.speech.reading import read_aloud
from newsnav.speech.records import Line, Script

SHORTEST_CLAUSE = 12  # characters: a shorter one would be over before the next is ready
OPENING = 70  # the first sentence is cut at a clause if it is longer than this, because sound waits for its plan
LONGEST = 300  # planning time grows with the square of the length

_SENTENCE_END = re.compile(r"""[.!?…]+["'”’)]*\s+(?!(?!a )[a-z]|\s)""")
_CLAUSE_END = re.compile(r"""(?:[,;:]["'”’)]*|\s[-–—])\s+""")


class Phrase(NamedTuple):
    speech: str
    start: float  # as a share of the written text, whose parts are joined with spaces
    end: float


def phrases(script: Script) -> Iterator[Phrase]:
    """Sentences, but the first clause first. Shares are exact where a part ends, and in proportion within one."""
    parts = [Line(script, read_aloud(script))] if isinstance(script, str) else [part for part in script if part.text]
    length = max(sum(len(part.text) + 1 for part in parts) - 1, 1)
    offset, limit = 0, OPENING
    for part in parts:
        # Replies that were stored by an earlier release have no speech.
        speech, width, done = part.speech or read_aloud(part.text), min(len(part.text) + 1, length - offset), 0
        for piece in _pieces(speech, limit):
            start, end = (offset + width * at / max(len(speech), 1) for at in (done, done + len(piece)))
            yield Phrase(piece.strip(), start / length, (end if speech else offset + width) / length)
            done, limit = done + len(piece), LONGEST
        offset += width


def _pieces(speech: str, limit: int) -> Iterator[str]:
    """Joined, they are `speech` again. `limit` is the longest that the first may be without being cut."""
    ends = [end.end() for end in _SENTENCE_END.finditer(speech)]
    for start, end in zip([0, *ends], [*ends, None], strict=True):
        sentence = speech[start:end]
        while len(sentence) > limit and (cut := _cut(sentence)):
            yield sentence[:cut]
            sentence, limit = sentence[cut:], LONGEST
        if sentence or not speech:
            yield sentence
        limit = LONGEST


def _cut(sentence: str) -> int | None:
    if clause := _CLAUSE_END.search(sentence, SHORTEST_CLAUSE, LONGEST):
        return clause.end()
    if len(sentence) > LONGEST:
        return sentence.rfind(" ", 0, LONGEST) + 1 or LONGEST
    return None
