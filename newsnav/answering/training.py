"""Trains the ranker on its own conversations.

Each round asks every question, of a ranker that was fitted without that question's article, and fits new rankers on
what the stages saw. So the history of a conversation has the ranker's own mistakes in it, as it will in use, and each
round's accuracy is cross-validated.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import numpy as np

from newsnav.answering import scope
from newsnav.answering.cascade import Cascade, Ranking
from newsnav.answering.corpus import FOLDS, Asked, Passage, index, read_corpus
from newsnav.answering.fitting import Flags, fit_choice, fit_odds
from newsnav.answering.query import interpret
from newsnav.answering.ranker import UNTRAINED, Ranker
from newsnav.answering.records import Exchange, Question
from newsnav.answering.report import report_of
from newsnav.index.news import News
from newsnav.paths import MODELS

ROUNDS = 2
REMEMBERED = 3  # exchanges, as in a dialogue
Setting = Literal["open", "wrong story open", "none open", "none open, article missing"]


@dataclass(frozen=True)
class Example:
    passage: Passage
    asked: Asked
    setting: Setting
    ranking: Ranking
    right: tuple[Flags, ...]  # for each stage, its sentences that hold the answer

    @property
    def won(self) -> bool:
        return bool(self.right[-1][self.ranking.stages[-1].winner])


def train(corpus: Path, folder: Path = MODELS, progress: Callable[[str], object] = print) -> None:
    """Write `ranker.json` from the question sets in `corpus`. It takes about ten core-minutes per 1,000 questions."""
    passages = read_corpus(corpus)
    with TemporaryDirectory() as home:
        news = index(passages, Path(home))
        rankers = [UNTRAINED] * FOLDS
        for number in range(1, ROUNDS + 1):
            examples = gather(passages, [Cascade(ranker) for ranker in rankers], news)
            accuracy = np.mean([example.won for example in examples if example.setting == "open"])
            progress(f"Round {number} of {ROUNDS}: the right sentence came first for {accuracy:.3f} of the questions.")
            rankers = fit_folds(examples)
    fit(examples).save(folder)


def gather(passages: Sequence[Passage], cascades: Sequence[Cascade], news: News) -> list[Example]:
    """`cascades` has one for each fold."""
    dice, examples = random.Random(0), []
    passages = [passage for passage in passages if passage.url in news.by_url]  # but for duplicates
    for passage in passages:
        examples += converse(passage, cascades[passage.fold], news)
        examples += _stray(passage, dice.choice(passages), cascades[passage.fold], news)
    return examples


def converse(passage: Passage, cascade: Cascade, news: News) -> Iterator[Example]:
    """The passage's questions, with its story open."""
    article = news.by_url[passage.url]
    report = report_of(news.sentences(article))
    question = opened = Question("", news.story_of(article), (), report.sentences[0])
    for asked in passage.questions:
        question = replace(opened if asked.turn is None else question, text=asked.question)
        ranking = cascade.rank(interpret(question), {report: 0.0}, news.search)
        if asked.evidence:
            yield _example(passage, asked, "open", ranking)
        exchange = Exchange(asked.question, ranking.reading.span, ranking.sentence)
        question = replace(question, earlier=(*question.earlier, exchange)[-REMEMBERED:], last_said=ranking.sentence)


def _stray(passage: Passage, other: Passage, cascade: Cascade, news: News) -> Iterator[Example]:
    """Some of its questions out of place, for the judge to learn what a sentence that is no answer looks like."""
    alone = [asked for asked in passage.questions if asked.turn is None and asked.evidence]
    if len(alone) < 2 or other is passage:
        return
    article, wrong = news.by_url[passage.url], news.by_url[other.url]
    query = interpret(Question(alone[0].question, news.story_of(wrong)))
    ranking = cascade.rank(query, {report_of(news.sentences(wrong)): 0.0}, news.search)
    yield _example(passage, alone[0], "wrong story open", ranking)
    query = interpret(Question(alone[-1].question))
    settings: dict[Setting, str | None] = {"none open": None, "none open, article missing": article.story_id}
    for setting, left_out in settings.items():
        if reports := scope.elsewhere(query, left_out, news):
            yield _example(passage, alone[-1], setting, cascade.rank(query, reports, news.search))


def _example(passage: Passage, asked: Asked, setting: Setting, ranking: Ranking) -> Example:
    right = (np.array([passage.answers(asked, s.parsed.text) for s in stage.sentences]) for stage in ranking.stages)
    return Example(passage, asked, setting, ranking, tuple(right))


def fit_folds(examples: Sequence[Example]) -> list[Ranker]:
    return [fit([example for example in examples if example.passage.fold != fold]) for fold in range(FOLDS)]


def fit(examples: Sequence[Example]) -> Ranker:
    opened = [example for example in examples if example.setting == "open"]
    lists = [[(e.ranking.stages[stage].features, e.right[stage]) for e in opened] for stage in range(3)]
    names = [tuple(stage.features) for stage in opened[0].ranking.stages]
    judged = [(example.ranking.evidence, example.won) for example in examples]
    return Ranker(
        fit_choice(lists[0], names[0], units=8, decay=30),
        fit_choice(lists[1], names[1], units=0, decay=60, prior="skimmed"),
        fit_choice(lists[2], names[2], units=0, decay=60, prior="reranked"),
        fit_odds(judged, tuple(judged[0][0]), units=0, decay=30),
    )
