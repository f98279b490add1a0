"""The fewest sentences of an article that make sense to a listener who has heard none of it."""

from newsnav.index.news import News
from newsnav.index.records import Sentence

LONGEST = 3  # sentences


def passage(sentence: Sentence, news: News) -> tuple[Sentence, ...]:
    """The sentence with those that it leans on, in order. Nothing, if no short passage makes it clear."""
    body = [other for other in news.sentences(sentence.article)[1 : sentence.position] if not other.parsed.boilerplate]
    found = [sentence]
    while found[0].parsed.dangling:
        if not body or len(found) == LONGEST:
            return ()
        found.insert(0, body.pop())
    return tuple(found)
