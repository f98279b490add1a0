"""An article laid out for matching: all that can be known of its sentences before a question is asked."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsnav.english.aliases import aliases
from newsnav.english.questions import CUES
from newsnav.english.words import FUNCTION_WORDS, PRONOUNS
from newsnav.index.records import Sentence
from newsnav.language.analysis import Vectors
from newsnav.language.lexicon import stems, tokens
from newsnav.language.reranker import word_vectors
from newsnav.language.splitter import is_finished

Column = NDArray[np.float32]  # (sentences,)
Features = dict[str, Column]


class Gloss(NamedTuple):
    """The question's words for something that a sentence calls by another name."""

    word: str  # the sentence's own
    meaning: str


class Layout:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences, self.article = sentences, sentences[0].article
        self.vectors = np.array([sentence.vector for sentence in sentences])  # (sentences, DIMENSIONS)
        spoken = [stems(sentence.parsed.spoken) for sentence in sentences]
        self.pairs = [set(pairwise(words)) for words in spoken]
        self.stems = [{*words, *stems(" ".join(s.parsed.words))} for words, s in zip(spoken, sentences, strict=True)]
        self.vocabulary = set[str]().union(*self.stems)
        self.is_no_statement = np.array([s.parsed.boilerplate or s.parsed.text.endswith("?") for s in sentences])
        self.aliases = aliases([sentence.parsed for sentence in sentences])

    def glosses(self, terms: frozenset[str]) -> list[list[Gloss]]:
        """For each sentence, the aliases that supply stems of a question which it lacks."""
        found: list[list[Gloss]] = [[] for _ in self.sentences]
        for glosses, held, own in zip(found, self.stems, self.aliases, strict=True):
            lacking = terms - held
            for alias in own:
                # Any word of a title will do, but "street" alone does not mean Downing Street.
                forms = (form for form in alias.others if alias.is_person or stem_set(form) <= terms)
                if meaning := max(forms, key=lambda form: len(stem_set(form) & lacking), default=None):
                    glosses += [Gloss(alias.word, meaning)] * bool(stem_set(meaning) & lacking)
                    lacking -= stem_set(meaning)
        return found

    def holds(self, terms: Sequence[str]) -> NDArray[np.float32]:
        """(sentences, terms): 1 where the sentence has the stem."""
        return np.array([[term in held for term in terms] for held in self.stems], np.float32)

    def resembles(self, words: Sequence[str]) -> NDArray[np.float32]:
        """(sentences, words): the cosine to the sentence's most similar word."""
        vectors, running, starts = self._meanings
        return np.asarray(np.maximum.reduceat((vectors @ word_vectors(words).T)[running], starts))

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
        columns |= {name: [bool(re.search(cue, sentence.text)) for sentence in parsed] for name, cue in CUES.items()}
        return {name: np.asarray(column, np.float32) for name, column in columns.items()}

    def _novelty(self) -> list[float]:
        """The share of each sentence's words that the article has not used before."""
        seen, shares = set[str](), []
        for sentence in self.sentences:
            words = set(sentence.parsed.words)
            shares.append(len(words - seen) / (len(words) + 1))
            seen |= words
        return shares


@lru_cache(8192)
def stem_set(text: str) -> frozenset[str]:
    return frozenset(stems(text))


def glossed(text: str, glosses: Sequence[Gloss]) -> str:
    """As the models get it: "The Kremlin (Russia) denied it"."""
    for word, meaning in glosses:
        found = list(re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text)) if word else []
        at = found[0].end() if found else len(text)
        text = f"{text[:at]} ({meaning}){text[at:]}"
    return text


layout_of = lru_cache(48)(Layout)  # about 0.6 MB each
