"""People whom a sentence names as if the listener knew them already."""

from collections.abc import Sequence

from newsnav.index.keywords import Keywords, keywords
from newsnav.index.records import Sentence


def introduced_earlier(sentences: Sequence[Sentence]) -> list[Keywords]:
    """For each sentence, the surnames of those whom its article has introduced further up."""
    full_names: set[tuple[int, str]] = set()
    found = {}
    for sentence in sorted(sentences, key=lambda sentence: sentence.position):
        names = [entity.text.lower().split() for entity in sentence.parsed.entities if entity.label == "PERSON"]
        given = {name[-1] for name in names if len(name) > 1}
        found[sentence] = frozenset(word for word in keywords(sentence) if (sentence.article.id, word) in full_names)
        full_names.update((sentence.article.id, surname) for surname in given if not sentence.parsed.boilerplate)
    return [found[sentence] for sentence in sentences]
