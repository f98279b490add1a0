"""An article laid out for matching: all that can be known of its sentences before a question is asked."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from newsnav.english.words import FUNCTION_WORDS, PRONOUNS
from newsnav.index.records import Sentence
from newsnav.language.analysis import Vectors
from newsnav.language.lexicon import stems, tokens, word_vectors
from newsnav.language.splitter import is_finished

Column = NDArray[np.float32]  # (sentences,)
Features = dict[str, Column]
_CUES = {
    "says": r"\b(said|says|told|according to|added)\b",
    "explains": r"\b(because|due to|so that|in order|reason|caused?|after|thanks to|result|to (help|avoid|prevent))\b",
    "ages": r"\d-year-old|, \d\d?,|\b(aged?|was|is) \d\d?\b|years old",
    "names": r"\b(named|called|known as|identified|titled|dubbed)\b",
    "digits": r"\d",
    "opens_quote": r"^[\"“]",
    "first_person": r"\b(I|[Ww]e|[Yy]ou)\b",
    "denies": r"\b(not|no|never)\b|n['’]t\b",
}


class Report:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences, self.article = sentences, sentences[0].article
        self.vectors = np.array([sentence.vector for sentence in sentences])  # (sentences, DIMENSIONS)
        spoken = [stems(sentence.parsed.spoken) for sentence in sentences]
        self.pairs = [set(pairwise(words)) for words in spoken]
        self.stems = [{*words, *stems(" ".join(s.parsed.words))} for words, s in zip(spoken, sentences, strict=True)]
        self.vocabulary = set[str]().union(*self.stems)

    def holds(self, terms: Sequence[str]) -> NDArray[np.float32]:
        """(sentences, terms): 1 where the sentence has the stem."""
        return np.array([[term in held for term in terms] for held in self.stems], np.float32)

    def resembles(self, words: Sequence[str]) -> NDArray[np.float32]:
        """(sentences, words): the cosine to the sentence's most similar word."""
        vectors, running, starts = self._meanings
        return np.maximum.reduceat((vectors @ word_vectors(words).T)[running], starts)

    @cached_property
    def _meanings(self) -> tuple[Vectors, list[int], list[int]]:
        """A vector for each distinct word, the running text as rows of those, and where each sentence starts in it."""
        rows: dict[str, int] = {}
        running: list[int] = []
        starts = []
        for sentence in self.sentences:
            starts.append(len(running))
            words = [word for word in tokens(" ".join(sentence.parsed.words)) if word not in FUNCTION_WORDS]
            running += (rows.setdefault(word, len(rows)) for word in words or ["."])
        return word_vectors(list(rows)), running, starts

    @cached_property
    def features(self) -> Features:
        parsed = [sentence.parsed for sentence in self.sentences]
        titled = not is_finished(parsed[0].text)
        place = np.cumsum([not sentence.boilerplate for sentence in parsed]) - 1 - titled  # 0 opens the text
        paragraphs = np.array([sentence.paragraph for sentence in parsed])
        likeness = self.vectors @ self.vectors.mean(axis=0)
        columns = {
            "title": place < 0,
            "first": place == 0,
            "second": place == 1,
            "depth": np.log(np.maximum(place, 0) + 1),
            "relative_depth": place / len(parsed),
            "opens_paragraph": np.diff(paragraphs, prepend=-1) != 0,
            "length": np.log([len(sentence.spoken) + 10 for sentence in parsed]),
            "boilerplate": [sentence.boilerplate for sentence in parsed],
            "dangling": [sentence.dangling for sentence in parsed],
            "has_pronoun": [not PRONOUNS.isdisjoint(tokens(sentence.text)[:8]) for sentence in parsed],
            "entities": np.log1p([len(sentence.entities) for sentence in parsed]),
            "central": likeness - likeness.mean(),
            "novel": self._novelty(),
        }
        columns |= {name: [bool(re.search(cue, sentence.text)) for sentence in parsed] for name, cue in _CUES.items()}
        return {name: np.asarray(column, np.float32) for name, column in columns.items()}

    def _novelty(self) -> list[float]:
        """The share of each sentence's words that the article has not used before."""
        seen, shares = set[str](), []
        for sentence in self.sentences:
            words = set(sentence.parsed.words)
            shares.append(len(words - seen) / (len(words) + 1))
            seen |= words
        return shares


report_of = lru_cache(48)(Report)  # about 0.6 MB each
