"""Domain knowledge, learnt without labels from the frames of the indexed articles.

Every count is the number of articles that hold a term of the search index. So the statistics are as current as the
index, and need no memory or start-up time of their own. An article's category is its domain.
"""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Literal

import tantivy

from newsnav.language.analysis import Frame

Kind = Literal["predicate", "argument"]
FIELD = "frames"
SMOOTHING = 5  # γ: articles' worth of belief that a word belongs to no domain in particular
CONTEXTS = 60  # the commonest contexts of a word stand for them all
FEWEST_CONTEXTS = 3  # two words seen once, in the same frame, are not thereby alike


def terms(frames: Iterable[Frame], category: str | None) -> set[str]:
    """What an article adds to the counts."""
    domain = _domain(category)
    found = {_term("domain", domain)}
    for frame in frames:
        for kind, word, context in _uses(frame):
            found.update((_term(kind, word), _term(kind, word, domain), _term(kind, word, domain, context)))
    return found


def _uses(frame: Frame) -> Iterator[tuple[Kind, str, str]]:
    """A predicate is known by its arguments, and an argument by its predicates."""
    for argument in frame.arguments:
        yield "predicate", frame.predicate, f"{argument.role}:{argument.head}"
        yield "argument", argument.head, f"{argument.role}:{frame.predicate}"


def _domain(category: str | None) -> str:
    return (category or "-").casefold()


def _term(*parts: str) -> str:
    return parts[0][0] + "\t".join(parts[1:])


class Statistics:
    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher = searcher
        # A bound method here would make a cycle, and keep an old searcher's files open until it was collected.
        self._contexts = lru_cache(2000)(partial(_read_contexts, searcher))

    def significance(self, kind: Kind, word: str, category: str | None) -> float:
        """From 0 to 1: the paper's naive Bayes score P(domain | word), discounted for words that most articles use."""
        domain, articles = _domain(category), self._searcher.num_docs
        prior = min(1.0, (self._count("domain", domain) + 1) / (articles + 1))
        anywhere = self._count(kind, word)
        posterior = (self._count(kind, word, domain) + prior * SMOOTHING) / (anywhere + SMOOTHING)
        return posterior * math.log(1 + (articles + 1) / (anywhere + 1)) / math.log(articles + 2)

    def relatedness(self, kind: Kind, one: str, other: str, category: str | None) -> float:
        """From 0 to 1: the cosine between the two words' distributions of contexts in the domain."""
        if one == other:
            return 1.0
        first, second = (self._contexts(kind, word, _domain(category)) for word in (one, other))
        return sum(first[context] * second[context] for context in first.keys() & second.keys())

    def _count(self, *parts: str) -> int:
        return self._searcher.doc_freq(FIELD, _term(*parts))


def _read_contexts(searcher: tantivy.Searcher, kind: Kind, word: str, domain: str) -> dict[str, float]:
    prefix = _term(kind, word, domain, "")
    counts = searcher.terms_with_prefix(FIELD, prefix, limit=CONTEXTS)
    if len(counts) < FEWEST_CONTEXTS:
        return {}
    total = sum(count for _, count in counts)  # square roots, lest "say" and "be" make every noun like every other
    return {term.removeprefix(prefix): math.sqrt(count / total) for term, count in counts}
