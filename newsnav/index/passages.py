"""The fewest sentences of an article that make sense to a listener who has heard none of it."""

from collections.abc import Iterable, Sequence

from newsnav.index.news import News
from newsnav.index.records import Sentence

MOST_WORDS = 85  # of a sentence with those that it needs
WHOLE_QUOTATION = 55  # words, up to which a passage takes in the rest of a quotation that it could do without


def passage(sentence: Sentence, news: News) -> tuple[Sentence, ...]:
    """The sentence with those that it leans on, in the article's order. Some may come after it.

    It is empty if no short passage makes the sentence clear, but never for the first sentence of an article's body.
    """
    sentences = news.sentences(sentence.article)
    if sentence.position >= len(sentences):  # the article was edited or purged during this turn
        return (sentence,)
    needed = _with_needs([sentence.position], sentences)
    if len(needed) > 1 and _words(needed, sentences) > MOST_WORDS:
        return () if _before(sentence.position, sentences) else (sentence,)
    if quotations := {sentences[n].parsed.quotation for n in needed} - {0}:
        whole = [other.position for other in sentences if other.parsed.quotation in quotations]
        for wanted in (whole, [n for n in whole if n <= max(needed)]):
            if _words(fuller := _with_needs([*needed, *wanted], sentences), sentences) <= WHOLE_QUOTATION:
                needed = fuller
                break
    return tuple(sentence if n == sentence.position else sentences[n] for n in sorted(needed))


def _with_needs(positions: Iterable[int], sentences: Sequence[Sentence]) -> set[int]:
    found, waiting = set[int](), list(positions)
    while waiting:
        if (position := waiting.pop()) not in found:
            found.add(position)
            parsed = sentences[position].parsed
            # An analysis that is still to be redone knows only that the sentence dangles.
            waiting += parsed.leans_on or (_before(position, sentences) if parsed.dangling else ())
    return found


def _before(position: int, sentences: Sequence[Sentence]) -> list[int]:
    """The position of the body's sentence before this one, if there is one."""
    return [n for n in range(1, position) if not sentences[n].parsed.boilerplate][-1:]


def _words(positions: Iterable[int], sentences: Sequence[Sentence]) -> int:
    return sum(len(sentences[n].parsed.spoken.split()) for n in positions)
