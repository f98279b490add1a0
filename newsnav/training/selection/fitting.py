"""Trains the strategy: the selector and coherence on an index with no labels, and importance on readers' questions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from newsnav.errors import BadInput
from newsnav.index.news import News
from newsnav.language.analysis import DIMENSIONS
from newsnav.paths import MODELS
from newsnav.selection.knowledge import Knowledge, window
from newsnav.selection.novelty import can_open
from newsnav.selection.selector import Array, Weights, prior
from newsnav.selection.strategy import FILE, Strategy
from newsnav.selection.telling import CUES
from newsnav.training.corpus import analysed, read_set
from newsnav.training.selection.coherence import fit_coherence, setting
from newsnav.training.selection.evolution import BATCH, Simulation, evolve, untrained
from newsnav.training.selection.importance import fit_importance
from newsnav.training.selection.simulation import listen

FEWEST_STORIES, MOST_STORIES = 10, 1000
FEWEST_SENTENCES = 4  # a shorter story leaves the selector little choice
HELD_OUT = 5  # one story in this many judges the result
PATIENCE = (40, 200)  # the words that a simulated listener hears after the headline
RATE = 0.005


@dataclass(frozen=True)
class Trained:
    stories: int
    before: float  # the mean reward on the stories held out
    after: float
    adopted: bool  # the file was written


def train(news: News, folder: Path, *, steps: int = 300, afresh: bool = False, seed: int = 0) -> Trained:
    """Evolves the strategy in use, or a random one if `afresh`, and writes it to `folder` unless it did worse."""
    rng, strategy = np.random.default_rng(seed), _in_use(folder)
    stories = _stories(news, strategy.importance)
    if len(stories) < FEWEST_STORIES:
        raise BadInput(f"Training needs {FEWEST_STORIES} stories with their text, and the index has {len(stories)}.")
    held_out, taught = stories[::HELD_OUT], [story for number, story in enumerate(stories) if number % HELD_OUT]
    if afresh:
        scorer = fit_coherence(partial(_successions, taught, rng), steps * 2)
        strategy = Strategy(untrained(DIMENSIONS, CUES, rng), scorer, strategy.importance)

    def batch() -> list[Simulation]:
        drawn = zip(rng.integers(len(taught), size=BATCH), rng.integers(*PATIENCE, size=BATCH), strict=True)
        return [partial(listen, taught[story], int(patience), strategy.coherence) for story, patience in drawn]

    evolved = replace(strategy, selector=evolve(strategy.selector, batch, steps, RATE, rng).selector)
    before, after = _reward(strategy, held_out), _reward(evolved, held_out)
    if after >= before:
        evolved.save(folder)
    return Trained(len(stories), before, after, after >= before)


def refit_importance(corpus: Path, folder: Path, *, skip: int = 0) -> int:
    """Fits importance on a corpus, less its first `skip` articles. Returns the number of questions that it had."""
    articles = [article for article in read_set(corpus)[skip:] if any(q.evidence for q in article.questions)]
    if len(articles) < FEWEST_STORIES:
        raise BadInput(f"Fitting importance needs {FEWEST_STORIES} articles in {corpus} with evidence for a question.")
    sentences = analysed(articles)
    replace(_in_use(folder), importance=fit_importance(sentences)).save(folder)
    return sum(len(article.questions) for article in sentences)


def _in_use(folder: Path) -> Strategy:
    return Strategy.load(folder if (folder / FILE).exists() else MODELS)


def _stories(news: News, importance: Weights) -> list[Knowledge]:
    """Those with the most articles, which have the most to teach of repetition, and then the newest."""
    found = []
    for story in sorted(news.stories.values(), key=lambda s: (len(s.articles), s.updated, s.id), reverse=True):
        sentences = [sentence for article in story.articles for sentence in news.sentences(article)]
        if sum(map(can_open, sentences)) >= FEWEST_SENTENCES:
            found.append(Knowledge(window(sentences, {sentences[0].key}, []), importance))
        if len(found) == MOST_STORIES:
            break
    return found


def _successions(stories: Sequence[Knowledge], rng: np.random.Generator, count: int) -> tuple[Array, Array, Array]:
    """Settings from articles as they were written, the sentence that came next, and another from the same story."""
    settings, real, false = [], [], []
    for story in (stories[number] for number in rng.integers(len(stories), size=count).tolist()):
        piece, other = rng.choice(np.flatnonzero(story.body), 2, replace=False)
        above = story.vectors[(story.articles == story.articles[piece]) & (story.places < story.places[piece])]
        settings.append(setting(above[-1:].sum(axis=0), above[:-1].sum(axis=0), story.vectors.sum(axis=0)))
        real.append(story.vectors[piece])
        false.append(story.vectors[other])
    return np.array(settings), np.array(real), np.array(false)


def _reward(strategy: Strategy, stories: Sequence[Knowledge]) -> float:
    """As served: the likeliest piece is said."""
    assessments = (
        listen(story, patience, strategy.coherence, lambda at: prior(strategy.selector, at).argmax(axis=-1))
        for story in stories
        for patience in PATIENCE
    )
    return float(np.mean([assessment.reward for assessment in assessments]))
