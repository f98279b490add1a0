"""Trains the ranker on its own conversations.

A first round of questions, without the neural stages, trains the skim. In the second, each question goes through the
whole cascade, with a skim that was fitted without its article. So the later stages learn from shortlists, and from
histories, that have the mistakes in them that they will have in use.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np

from newsnav.answering import scope
from newsnav.answering.cascade import Cascade, Effort, Ranking
from newsnav.answering.query import interpret
from newsnav.answering.ranker import UNTRAINED, Network, Ranker
from newsnav.answering.records import Exchange, Question
from newsnav.answering.report import report_of
from newsnav.index.news import News
from newsnav.language.reader import Reading
from newsnav.paths import MODELS
from newsnav.training.answers.fitting import Flags, fit_choice, fit_odds
from newsnav.training.corpus import FOLDS, LabelledArticle, LabelledQuestion, indexed, read_question_sets

DECAY = 50  # the penalty on the later stages' weights
READING = Effort(0.04, 5)  # less than in use, as the reader takes most of the time
REMEMBERED = 3  # exchanges, as in a dialogue
Setting = Literal["open", "wrong story open", "none open", "none open, article missing"]


@dataclass(frozen=True)
class Example:
    passage: LabelledArticle
    asked: LabelledQuestion
    setting: Setting
    ranking: Ranking
    right: tuple[Flags, ...]  # for each stage, its sentences that hold the answer

    @property
    def won(self) -> bool:
        return bool(self.right[-1][self.ranking.stages[-1].winner])


def train(corpus: Path, folder: Path = MODELS, progress: Callable[[str], object] = print) -> None:
    """Write `ranker.json` from the question sets in `corpus`. It takes about three core-minutes per 1,000 questions."""
    passages = read_question_sets(corpus)
    progress(f"Analysing {len(passages)} articles.")
    with indexed(passages) as news:
        progress(f"Asking {sum(len(passage.questions) for passage in passages)} questions.")
        fit(gather(passages, Cascade(UNTRAINED), news)).save(folder)


def gather(passages: Sequence[LabelledArticle], untrained: Cascade, news: News) -> list[Example]:
    passages = [passage for passage in passages if passage.url in news.by_url]  # all but duplicates
    skimming = replace(
        untrained,
        reranking=Effort(1, 1),
        rerank=lambda question, sentences: [0.0],
        read=lambda question, sentences: [Reading("", 0, 0, 0)],
    )
    examples = [example for passage in passages for example in converse(passage, skimming, news)]
    skims = [_fit_stage(0, outside(fold, examples)) for fold in range(FOLDS)]
    dice, examples = random.Random(0), []
    for passage in passages:
        cascade = replace(untrained, ranker=replace(untrained.ranker, skim=skims[passage.fold]), reading=READING)
        examples += converse(passage, cascade, news)
        examples += _stray(passage, dice.choice(passages), cascade, news)
    return examples


def converse(passage: LabelledArticle, cascade: Cascade, news: News) -> Iterator[Example]:
    """The passage's questions, with its story open."""
    article = news.by_url[passage.url]
    report = report_of(news.sentences(article))
    question = opened = Question("", news.story_of(article), (), report.sentences[0])
    for asked in passage.questions:
        question = replace(opened if asked.turn is None else question, text=asked.question)
        ranking = cascade.rank(interpret(question, news), {report: 0.0}, news.search)
        if asked.evidence:
            yield _example(passage, asked, "open", ranking)
        exchange = Exchange(asked.question, ranking.reading.span, ranking.sentence)
        question = replace(
            question, earlier=(*question.earlier, exchange)[-REMEMBERED:], last_sentence=ranking.sentence
        )


def _stray(passage: LabelledArticle, other: LabelledArticle, cascade: Cascade, news: News) -> Iterator[Example]:
    """Some of its questions out of place, for the judge to learn what a sentence that is no answer looks like."""
    alone = [asked for asked in passage.questions if asked.turn is None and asked.evidence]
    if len(alone) < 7 or other is passage:
        return
    article, wrong = news.by_url[passage.url], news.by_url[other.url]
    query = interpret(Question(alone[0].question, news.story_of(wrong)), news)
    ranking = cascade.rank(query, {report_of(news.sentences(wrong)): 0.0}, news.search)
    yield _example(passage, alone[0], "wrong story open", ranking)
    query = interpret(Question(alone[-1].question), news)
    settings: dict[Setting, str | None] = {"none open": None, "none open, article missing": article.story_id}
    for setting, left_out in settings.items():
        if reports := scope.elsewhere(query, left_out, news):
            yield _example(passage, alone[-1], setting, cascade.rank(query, reports, news.search))


def _example(passage: LabelledArticle, asked: LabelledQuestion, setting: Setting, ranking: Ranking) -> Example:
    right = (np.array([passage.answers(asked, s.parsed.text) for s in stage.sentences]) for stage in ranking.stages)
    return Example(passage, asked, setting, ranking, tuple(right))


def outside(fold: int, examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if example.passage.fold != fold]


def fit(examples: Sequence[Example]) -> Ranker:
    judged = [(example.ranking.evidence, example.won) for example in examples]
    judge = fit_odds(judged, tuple(judged[0][0]), units=0, decay=30)
    return Ranker(_fit_stage(0, examples), _fit_stage(1, examples), _fit_stage(2, examples), judge)


def _fit_stage(stage: int, examples: Sequence[Example]) -> Network:
    lists = [(e.ranking.stages[stage].features, e.right[stage]) for e in examples if e.setting == "open"]
    if stage == 0:
        return fit_choice(lists, tuple(lists[0][0]), units=8, decay=30)
    return fit_choice(lists, tuple(lists[0][0]), units=0, decay=DECAY, prior="skimmed" if stage == 1 else "reranked")
