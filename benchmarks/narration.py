"""python -m benchmarks.narration FOLDER, where FOLDER holds newsqa/ and basil/: what a listener learns, and how."""

import argparse
import re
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
from newsnav.selection.assessment import assess
from newsnav.selection.coherence import coherence, setting, unit
from newsnav.selection.importance import fit_importance, length
from newsnav.selection.knowledge import Knowledge
from newsnav.selection.narrator import Narrator
from newsnav.selection.novelty import developments, is_body
from newsnav.selection.selector import untrained
from newsnav.selection.telling import CUES
from newsnav.training.selection import corpus
from newsnav.training.selection.simulation import REPLY

UNSEEN = 130  # the NewsQA articles that the shipped strategy was not fitted on
BRIEFING = 120  # words, with the headline
STORY = 240  # words told of a story with three reports
FOLDS = 5

Teller = Callable[[list[Sentence]], Iterator[Sentence]]  # what follows the first sentence, which is the headline


def from_the_top(sentences: list[Sentence]) -> Iterator[Sentence]:
    return filter(is_body, sentences)


def each_from_the_top(sentences: list[Sentence]) -> Iterator[Sentence]:
    """An equal share of the words from the top of every report."""
    reports = dict.fromkeys(sentence.article.id for sentence in sentences)
    for report in reports:
        yield from within((s for s in from_the_top(sentences) if s.article.id == report), STORY // len(reports))


def at_random(sentences: list[Sentence]) -> Iterator[Sentence]:
    return iter(np.random.default_rng(len(sentences)).permutation(list(from_the_top(sentences))))


def mmr(sentences: list[Sentence], balance: float = 0.7) -> Iterator[Sentence]:
    """Maximal marginal relevance to the story's centroid."""
    left, said = list(from_the_top(sentences)), [sentences[0].vector]
    centroid = unit(sum(sentence.vector for sentence in sentences))
    while left:
        best = max(left, key=lambda s: balance * s.vector @ centroid - (1 - balance) * np.max(said @ s.vector))
        left.remove(best)
        said.append(best.vector)
        yield best


def narrated(narrator: Narrator, sentences: list[Sentence], seconds: list[float] | None = None) -> Iterator[Sentence]:
    said = sentences[:1]
    while True:
        keys, words, start = {s.key for s in said}, [keywords(s) for s in said], time.thread_time()
        reply = narrator.choose(sentences, said, keys, words, words=REPLY)
        if seconds is not None:
            seconds.append(time.thread_time() - start)
        if not reply:
            return
        said += reply
        yield from reply


def within(sentences: Iterator[Sentence], words: int) -> list[Sentence]:
    """Up to the sentence in which the words run out."""
    told = []
    while words > 0 and (sentence := next(sentences, None)):
        told.append(sentence)
        words -= length(sentence)
    return told


def first_words(text: str, spans: list[corpus.Span]) -> list[corpus.Span]:
    word = re.compile(r"\S+")
    return [match.span() for span in spans for match in word.finditer(text, *span)][:BRIEFING]


def answered(report: corpus.Report, teller: Teller) -> int:
    spans = dict(zip(report.sentences, report.spans(), strict=True))
    told = [report.sentences[0], *within(teller(report.sentences), BRIEFING)]
    return report.answers(first_words(report.text, [spans[sentence] for sentence in told])).any(axis=0).sum()


def readers(folder: Path, narrator: Narrator, tellers: dict[str, Teller]) -> None:
    reports = corpus.read_reports(folder)
    scores = {"The opening words": [r.answers(first_words(r.text, [(0, len(r.text))])).any(0).sum() for r in reports]}
    scores |= {name: [answered(report, teller) for report in reports] for name, teller in tellers.items()}
    counts, folds = [report.answers(report.spans()).sum(axis=1) for report in reports], []
    for fold in range(FOLDS):
        others = [number for number in range(len(reports)) if number % FOLDS != fold]
        weights = fit_importance([reports[n].sentences for n in others], [counts[n] for n in others])
        folds.append(partial(narrated, Narrator(replace(narrator.strategy, importance=weights))))
    scores["Importance cross-validated"] = [answered(report, folds[n % FOLDS]) for n, report in enumerate(reports)]

    opening, asked = np.array(scores["The opening words"]), np.array([len(report.questions) for report in reports])
    print(f"| NewsQA | First {UNSEEN}: answered | against the opening | All {len(reports)}: answered | against |")
    for name, score in scores.items():
        cells = []
        for size in (UNSEEN, len(reports)):
            ours, draws = np.array(score[:size]), np.random.default_rng(0).integers(size, size=(1000, size))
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
    adrift = [
        b.parsed.dangling and (a.article, knowledge.place(a) + 1) != (b.article, knowledge.place(b))
        for a, b in pairwise(told)
    ]
    onward = [a.article == b.article and a.position < b.position for a, b in pairwise(told)]
    return [
        *(weighted.coverage, plain.coverage, weighted.repetition, 1 - len(set(pairs)) / len(pairs)),
        *(suits.mean(), np.mean(onward), np.mean(adrift), sum(map(length, told))),
    ]


def outlets(folder: Path, narrator: Narrator, tellers: dict[str, Teller]) -> None:
    events = defaultdict(list)
    for number, text in enumerate(corpus.rows(folder / "articles.jsonl", corpus.Text)):
        events[text.event].append(corpus.sentences_of(text, number))
    stories = [[sentence for report in reports for sentence in report] for reports in events.values()]
    knowledge = [Knowledge(sorted(story, key=lambda s: s.position), narrator.strategy.importance) for story in stories]
    print("| BASIL | Coverage | unweighted | Repetition | Word pairs repeated | Coherence | Onward | Adrift | Words |")
    for name, teller in ({"Each report from the top": each_from_the_top} | tellers).items():
        row = np.mean([measured(*story, teller, narrator) for story in zip(stories, knowledge, strict=True)], axis=0)
        print(f"| {name} |", " | ".join(f"{cell:.3f}" for cell in row), "|")

    later = [pair for reports in events.values() for pair in pairwise(reports)]
    updates = np.mean([bool(developments(new, [keywords(s) for s in old], old)) for old, new in later])
    print(f"Another outlet's report of the same event counts as a development in {updates:.3f} of {len(later)} pairs.")
    for merged in (1, 10):
        seconds: list[float] = []
        for start in range(0, len(stories) - merged + 1, merged):
            story = [sentence for part in stories[start : start + merged] for sentence in part]
            keywords.cache_clear()
            within(narrated(narrator, story, seconds), 10 * REPLY)
        median, slow = np.percentile(seconds, [50, 95]) * 1000
        print(f"Choosing a reply from {3 * merged} reports: median {median:.2f} ms, 95th percentile {slow:.2f} ms.")


def main(folder: Path) -> None:
    narrator = Narrator.load()
    novice = Narrator(replace(narrator.strategy, selector=untrained(DIMENSIONS, CUES, np.random.default_rng(0))))
    tellers = {"From the top": from_the_top, "Random order": at_random, "MMR": mmr}
    tellers |= {"Before evolution": partial(narrated, novice), "newsnav": partial(narrated, narrator)}
    readers(folder / "newsqa", narrator, tellers)
    outlets(folder / "basil", narrator, tellers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder)
