"""python -m benchmarks.narration FOLDER, where FOLDER holds newsqa/ and basil/: what a listener learns, and how."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from newsnav.index.keywords import keywords
from newsnav.index.records import Sentence
from newsnav.language.analysis import DIMENSIONS
from newsnav.selection.importance import length
from newsnav.selection.knowledge import Knowledge
from newsnav.selection.narrator import Narrator
from newsnav.selection.novelty import is_body
from newsnav.selection.selector import unit
from newsnav.selection.telling import CUES
from newsnav.training.corpus import LabelledArticle, analysed, overlaps, read_set
from newsnav.training.selection.assessment import assess
from newsnav.training.selection.coherence import coherence, setting
from newsnav.training.selection.evolution import untrained
from newsnav.training.selection.importance import fit_importance
from newsnav.training.selection.simulation import REPLY

UNSEEN = 130  # the NewsQA articles that the shipped strategy was not fitted on
BRIEFING = 120  # words, with the headline
STORY = 240  # words told of a story with three articles
FOLDS = 5

Teller = Callable[[list[Sentence]], Iterator[Sentence]]  # what follows the first sentence, which is the headline


def from_the_top(sentences: list[Sentence]) -> Iterator[Sentence]:
    return filter(is_body, sentences)


def each_from_the_top(sentences: list[Sentence]) -> Iterator[Sentence]:
    """An equal share of the words from the top of every article."""
    articles = dict.fromkeys(sentence.article.id for sentence in sentences)
    for article in articles:
        yield from within((s for s in from_the_top(sentences) if s.article.id == article), STORY // len(articles))


def at_random(sentences: list[Sentence]) -> Iterator[Sentence]:
    return iter(np.random.default_rng(len(sentences)).permutation(list(from_the_top(sentences))))


def mmr(sentences: list[Sentence], balance: float = 0.7) -> Iterator[Sentence]:
    """Maximal marginal relevance to the story's centroid."""
    left, spoken = list(from_the_top(sentences)), [sentences[0].vector]
    centroid = unit(sum(sentence.vector for sentence in sentences))
    while left:
        best = max(left, key=lambda s: balance * s.vector @ centroid - (1 - balance) * np.max(spoken @ s.vector))
        left.remove(best)
        spoken.append(best.vector)
        yield best


def narrated(narrator: Narrator, sentences: list[Sentence], seconds: list[float] | None = None) -> Iterator[Sentence]:
    spoken = sentences[:1]
    while True:
        keys, words, start = {s.key for s in spoken}, [keywords(s) for s in spoken], time.thread_time()
        reply = narrator.choose(sentences, spoken, keys, words, words=REPLY)
        if seconds is not None:
            seconds.append(time.thread_time() - start)
        if not reply:
            return
        spoken += reply
        yield from reply


def within(sentences: Iterator[Sentence], words: int) -> list[Sentence]:
    """Up to the sentence in which the words run out."""
    told = []
    while words > 0 and (sentence := next(sentences, None)):
        told.append(sentence)
        words -= length(sentence)
    return told


def answered(article: LabelledArticle, quotes: list[str]) -> int:
    """The questions that the first BRIEFING words of the quotations answer."""
    spans, left = [], BRIEFING
    for quote in quotes:
        spans.append(article.span_of(" ".join(words := quote.split()[:left])))
        left -= len(words)
    return sum(any(overlaps(span, question.evidence) for span in spans) for question in article.questions)


def readers(folder: Path, cache: Path | None, narrator: Narrator, tellers: dict[str, Teller]) -> None:
    sentences = analysed(read_set(folder), cache)
    articles = list(sentences)

    def score(article: LabelledArticle, teller: Teller) -> int:
        told = [sentences[article][0], *within(teller(list(sentences[article])), BRIEFING)]
        return answered(article, [sentence.parsed.text for sentence in told])

    scores = {"The opening words": [answered(article, [article.text]) for article in articles]}
    scores |= {name: [score(article, teller) for article in articles] for name, teller in tellers.items()}
    folds = []
    for fold in range(FOLDS):
        weights = fit_importance({each: sentences[each] for n, each in enumerate(articles) if n % FOLDS != fold})
        folds.append(partial(narrated, Narrator(replace(narrator.strategy, importance=weights))))
    scores["Importance cross-validated"] = [score(article, folds[n % FOLDS]) for n, article in enumerate(articles)]

    opening, asked = np.array(scores["The opening words"]), np.array([len(each.questions) for each in articles])
    print(f"| NewsQA | First {UNSEEN}: answered | against the opening | All {len(articles)}: answered | against |")
    for name, counts in scores.items():
        cells = []
        for size in (UNSEEN, len(articles)):
            ours, draws = np.array(counts[:size]), np.random.default_rng(0).integers(size, size=(1000, size))
            error = np.std(ours[draws].sum(axis=1) / opening[draws].sum(axis=1))
            cells += [
                f"{ours.sum() / asked[:size].sum():.3f}",
                f"{ours.sum() / opening[:size].sum():.3f} ± {error:.3f}",
            ]
        print(f"| {name} |", " | ".join(cells), "|")


def measured(sentences: list[Sentence], knowledge: Knowledge, teller: Teller, narrator: Narrator) -> list[float]:
    told = [sentences[0], *within(teller(sentences), STORY)]
    activation = np.array([knowledge.activation(knowledge.sentences.index(sentence)) for sentence in told], float)
    vectors, background = np.array([sentence.vector for sentence in told]), knowledge.vectors.sum(axis=0)
    settings = setting(vectors[:-1], vectors.cumsum(axis=0)[:-1] - vectors[:-1], background)
    suits = coherence(narrator.strategy.coherence, vectors[1:], settings)
    weighted, plain = (assess(activation, w * knowledge.body, suits) for w in (knowledge.importance, 1.0))
    pairs = [pair for sentence in told for pair in pairwise(sentence.parsed.words)]
    onward = [a.article == b.article and a.position < b.position for a, b in pairwise(told)]
    return [
        *(weighted.coverage, plain.coverage, weighted.repetition, 1 - len(set(pairs)) / len(pairs)),
        *(suits.mean(), np.mean(onward), sum(map(length, told))),
    ]


def outlets(folder: Path, cache: Path | None, narrator: Narrator, tellers: dict[str, Teller]) -> None:
    events = defaultdict(list)
    for article, sentences in analysed(read_set(folder), cache).items():
        events[article.event].append(sentences)
    stories = [[sentence for article in articles for sentence in article] for articles in events.values()]
    knowledge = [Knowledge(sorted(story, key=lambda s: s.position), narrator.strategy.importance) for story in stories]
    print("| BASIL | Coverage | unweighted | Repetition | Word pairs repeated | Coherence | Onward | Words |")
    for name, teller in ({"Each article from the top": each_from_the_top} | tellers).items():
        row = np.mean([measured(*story, teller, narrator) for story in zip(stories, knowledge, strict=True)], axis=0)
        print(f"| {name} |", " | ".join(f"{cell:.3f}" for cell in row), "|")

    for merged in (1, 10):
        seconds: list[float] = []
        for start in range(0, len(stories) - merged + 1, merged):
            story = [sentence for part in stories[start : start + merged] for sentence in part]
            keywords.cache_clear()
            within(narrated(narrator, story, seconds), 10 * REPLY)
        median, slow = np.percentile(seconds, [50, 95]) * 1000
        print(f"Choosing a reply from {3 * merged} articles: median {median:.2f} ms, 95th percentile {slow:.2f} ms.")


def main(folder: Path, cache: Path | None) -> None:
    narrator = Narrator.load()
    novice = Narrator(replace(narrator.strategy, selector=untrained(DIMENSIONS, CUES, np.random.default_rng(0))))
    tellers = {"From the top": from_the_top, "Random order": at_random, "MMR": mmr}
    tellers |= {"Before evolution": partial(narrated, novice), "newsnav": partial(narrated, narrator)}
    readers(folder / "newsqa", cache, narrator, tellers)
    outlets(folder / "basil", cache, narrator, tellers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cache", type=Path, help="A folder that keeps the analyses for the next run.")
    main(**vars(parser.parse_args()))
