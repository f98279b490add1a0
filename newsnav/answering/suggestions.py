"""Questions worth asking, made from sentences that the listener has not heard. There may be none."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from newsnav.english.aliases import people_in
from newsnav.english.asking import form_of, questions_for
from newsnav.index.records import Sentence

SENTENCES = 30  # that are looked at


class Suggestion(NamedTuple):
    question: str
    sentence: Sentence  # that it was made from, and which answers it


def suggest(unheard: Sequence[Sentence], limit: int = 3) -> list[Suggestion]:
    """At most one from a sentence, and no two of the same form."""
    return list(_suggestions(tuple(unheard[:SENTENCES]))[:limit])


@lru_cache(256)
def _suggestions(unheard: tuple[Sentence, ...]) -> tuple[Suggestion, ...]:
    people = people_in([sentence.parsed for sentence in unheard])
    chosen: dict[str, Suggestion] = {}
    for sentence in unheard:
        if sentence.position and not (sentence.parsed.boilerplate or sentence.parsed.dangling):
            questions = questions_for(sentence.parsed, sentence.article.title, people)
            if question := next((each for each in questions if form_of(each) not in chosen), None):
                chosen[form_of(question)] = Suggestion(question, sentence)
    return tuple(chosen.values())
