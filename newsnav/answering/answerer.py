"""Answers a question from the article being heard, then the story's other articles, then all the news."""

import logging
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from newsnav.answering import scope
from newsnav.answering.cascade import Cascade, Ranking
from newsnav.answering.certainty import can_stand_alone
from newsnav.answering.counts import latest_count
from newsnav.answering.query import Query, interpret
from newsnav.answering.ranker import Ranker
from newsnav.answering.records import Answer, Exchange, Question
from newsnav.answering.topics import stories_about
from newsnav.english.questions import WITHHELD
from newsnav.index.news import News
from newsnav.language import reader, reranker
from newsnav.language.lexicon import tokens
from newsnav.paths import MODELS

_log = logging.getLogger(__name__)
__all__ = ["Answer", "Answerer", "Exchange", "Question"]

# The judge's confidence from which a sentence is offered as unsure, given as the answer, and may be said in short.
POSSIBLE, FOUND, SURE = 0.08, 0.35, 0.8
SETTLED = 0.6  # from which no wider search is made, and which a change of story needs
WORTH_LEAVING = 0.15  # how much more confident an answer from a wider search must be


@dataclass(frozen=True)
class Answerer:
    cascade: Cascade

    @classmethod
    def load(cls, folder: Path = MODELS) -> "Answerer":
        if not Ranker.is_current(folder):
            _log.warning("The ranker in %s is of an older format; the shipped one is used.", folder)
            folder = MODELS
        tuning = reader.tuning_for(folder)
        _ = reranker.model().session, reader.model(tuning).session
        return cls(Cascade(Ranker.load(folder), read=partial(reader.read, tuning=tuning)))

    def answer(self, question: Question, news: News) -> Answer:
        query = interpret(question, news)
        if not tokens(query.text):
            return Answer("none")
        return replace(_outline(query, question, news) or self._searched(query, question, news), respelt=query.respelt)

    def best(self, query: Query, question: Question, news: News) -> tuple[Ranking | None, float]:
        """With the judge's confidence in it."""
        best, confidence = None, 0.0
        for layouts in scope.within_story(query, question, news):
            ranking = self.cascade.rank(query, layouts, news.search)
            if (judged := self.cascade.confidence(ranking)) > confidence + WORTH_LEAVING or best is None:
                best, confidence = ranking, judged
            if confidence >= SETTLED:
                return best, confidence
        if layouts := scope.beyond_story(query, question, news):
            ranking = self.cascade.rank(query, layouts, news.search)
            judged = self.cascade.confidence(ranking)
            if judged >= max(SETTLED, confidence + WORTH_LEAVING) or best is None:
                return ranking, judged
        return best, confidence

    def _searched(self, query: Query, question: Question, news: News) -> Answer:
        best, confidence = self.best(query, question, news)
        if best is None or confidence < POSSIBLE:
            return Answer("none")
        sentence, extract = best.sentence, best.extract
        is_in_story = sentence.article.story_id == query.story_id
        if later := is_in_story and latest_count(query, sentence, scope.story_layouts(question, news)):
            return Answer("answer", (later,), is_latest_figure=True)
        offered = best.sentences_offered
        if confidence < FOUND:
            # That a fact has not been made known is the answer, though the reader finds no fact in it.
            withheld = [each for each in offered if WITHHELD.search(each.parsed.text) and not query.yes_or_no]
            return Answer("answer", (withheld[0],)) if withheld else Answer("unsure", offered)
        span = extract.text.removesuffix(".")
        if query.yes_or_no or query.is_open:
            return Answer("answer", (sentence,))
        if query.wants == "words" or not span or span not in sentence.parsed.spoken:
            return Answer("answer", offered)
        stands_alone = confidence >= SURE and len(offered) == 1 and can_stand_alone(query, extract, sentence)
        return Answer("answer", offered, span, stands_alone)


def _outline(query: Query, question: Question, news: News) -> Answer | None:
    """A vague question on something outside the open story gets the opening of the latest story about it."""
    if not query.topic or query.pronoun or scope.story_covers(query.topic, question, news):
        return None
    stories = stories_about(query.topic, news, 3)
    article = next((article for story in stories for article in story.articles if question.allows(article)), None)
    if not article or article.story_id == query.story_id:
        return None
    headline, *body = news.sentences(article)
    opening = (s for s in body[:3] if not (s.parsed.boilerplate or s.parsed.dangling) and s.parsed.frames)
    return Answer("answer", (headline if headline.parsed.text.endswith(".") else next(opening, headline),))
