"""Gathers examples by putting questions to the cascade.

A first round, without the neural stages, trains the skim. In the second, each question goes as far as the reader's
shortlist, with a skim that was fitted without its article. So the later stages learn from shortlists that have the
mistakes in them that they will have in use.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from newsnav.answering.cascade import Cascade, Effort, Ranking, Stage
from newsnav.answering.query import interpret
from newsnav.answering.ranker import Network
from newsnav.answering.records import Question
from newsnav.index.news import News
from newsnav.language.reader import Extract
from newsnav.training.answers.fitting import Flags, fit_choice
from newsnav.training.answers.situations import Kind, QuestionSetting, Situations
from newsnav.training.corpus import LabelledArticle


@dataclass(frozen=True)
class Example:
    kind: Kind
    article: LabelledArticle
    ranking: Ranking
    right: frozenset[int]  # the keys of the sentences that hold the answer
    span: str | None = None  # the short answer

    def right_in(self, stage: Stage) -> Flags:
        return np.array([sentence.key in self.right for sentence in stage.sentences])

    @property
    def won(self) -> bool:
        return self.ranking.sentence.key in self.right

    @property
    def is_answered(self) -> bool:
        """One of the sentences offered holds the answer."""
        return bool(self.right_in(self.ranking.read)[self.ranking.offered].any())


def gather(articles: Sequence[LabelledArticle], untrained: Cascade, news: News) -> Iterator[Example]:
    articles = [article for article in articles if article.url in news.by_url]  # all but duplicates
    untrained = replace(untrained, read=lambda question, sentences: [Extract("", 0, 0, 0)] * len(sentences))
    skimming = replace(untrained, reranking=Effort(1, 1), rerank=lambda question, sentences: [0.0])
    skimmed = [each for article in articles for each in examples_of(article, [], skimming, news, answerable=True)]
    for fold in sorted({article.fold for article in articles}):
        skim = fit_skim([example for example in skimmed if example.article.fold != fold] or skimmed)
        cascade = replace(untrained, ranker=replace(untrained.ranker, skim=skim))
        own = [article for article in articles if article.fold == fold]
        for article in own:
            yield from examples_of(
                article, [other for other in own if other is not article and not other.is_exhaustive], cascade, news
            )


def fit_skim(examples: Sequence[Example]) -> Network:
    stages = [(each, each.ranking.shortlist.earlier[0]) for each in examples if each.kind in ("asked", "open")]
    lists = [(stage.features, each.right_in(stage)) for each, stage in stages]
    return fit_choice(lists, tuple(lists[0][0]), units=8, decay=30)


def examples_of(
    article: LabelledArticle, others: Sequence[LabelledArticle], cascade: Cascade, news: News, answerable: bool = False
) -> Iterator[Example]:
    """`others` lend questions that this article does not answer. `answerable` leaves out all that have no answer."""
    situations = Situations(article, news)

    def put(situation: QuestionSetting) -> Iterator[Example]:
        if situation.right or not answerable:
            ranking = cascade.rank(interpret(situation.question, news), {situation.layout: 0.0}, news.search)
            yield Example(situation.kind, article, ranking, situation.right)

    following: Question | None = None  # the conversation so far
    for labelled in article.questions:
        if following is None or (labelled.turn is None and not labelled.follows):
            following = situations.start(labelled)
        question = replace(following, text=labelled.question)
        asked = situations.asked(labelled, question)
        ranking = cascade.rank(interpret(question, news), {situations.layout: 0.0}, news.search)
        if labelled.evidence or labelled.exhaustive:
            yield Example(asked.kind, article, ranking, asked.right, asked.span)
            for situation in situations.cut(labelled, question):
                yield from put(situation)
        following = situations.after(labelled, question, ranking.sentence)
    if situations.wants_invented():
        for situation in chain(situations.invented(others), situations.interrupting(others)):
            yield from put(situation)
