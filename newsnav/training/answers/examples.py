"""Gathers examples by putting questions to the cascade.

A first round, without the neural stages, trains the skim. In the second, each question goes through the whole cascade,
with a skim that was fitted without its article. So the later stages learn from shortlists, and from histories, that
have the mistakes in them that they will have in use.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from newsnav.answering import scope
from newsnav.answering.cascade import Cascade, Effort, Ranking, Stage
from newsnav.answering.query import interpret
from newsnav.answering.ranker import Network
from newsnav.answering.records import Exchange, Question
from newsnav.index.news import News
from newsnav.language.reader import Extract
from newsnav.training.answers.fitting import Flags, fit_choice
from newsnav.training.answers.situations import Kind, QuestionSetting, Situations
from newsnav.training.corpus import LabelledArticle

REMEMBERED = 3  # exchanges, as in a dialogue


@dataclass(frozen=True)
class Example:
    kind: Kind
    article: LabelledArticle
    ranking: Ranking
    right: frozenset[int]  # the keys of the sentences that hold the answer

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
    skimming = replace(
        untrained,
        reranking=Effort(1, 1),
        rerank=lambda question, sentences: [0.0],
        read=lambda question, sentences: [Extract("", 0, 0, 0)],
    )
    skimmed = [each for article in articles for each in examples_of(article, [], skimming, news, answerable=True)]
    for fold in sorted({article.fold for article in articles}):
        skim = fit_skim([example for example in skimmed if example.article.fold != fold] or skimmed)
        cascade = replace(untrained, ranker=replace(untrained.ranker, skim=skim))
        own = [article for article in articles if article.fold == fold]
        for article in own:
            yield from examples_of(article, [other for other in own if other is not article], cascade, news)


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
        if answerable and not (situation.right and situation.layout):
            return
        query = interpret(situation.question, news)
        left_out = situations.story.id if situation.kind == "story absent" else None
        if layouts := {situation.layout: 0.0} if situation.layout else scope.elsewhere(query, left_out, news):
            yield Example(situation.kind, article, cascade.rank(query, layouts, news.search), situation.right)

    following: Question | None = None  # the conversation so far
    for labelled in article.questions:
        if labelled.turn is None or following is None:
            following = situations.opening(labelled.question)
        question = replace(following, text=labelled.question)
        asked = situations.asked(labelled, question)
        ranking = cascade.rank(interpret(question, news), {situations.layout: 0.0}, news.search)
        if labelled.evidence:
            yield Example("asked", article, ranking, asked.right)
            for situation in situations.cut(labelled, question):
                yield from put(situation)
        exchange = Exchange(labelled.question, ranking.extract.text, ranking.sentence)
        earlier = (*question.earlier, exchange)[-REMEMBERED:]
        following = replace(question, earlier=earlier, last_sentence=ranking.sentence)
    for situation in chain(situations.invented(others), situations.interrupting(others)):
        yield from put(situation)
