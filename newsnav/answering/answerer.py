"""Answers from the article being heard, the story's other articles, stories heard lately, or all the news."""

import logging
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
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
from newsnav.index.records import Sentence
from newsnav.language import reader, reranker
from newsnav.language.lexicon import tokens
from newsnav.paths import MODELS

_log = logging.getLogger(__name__)
__all__ = ["Answer", "Answerer", "Exchange", "Question"]

# The judge's confidence from which a sentence is offered as unsure, given as the answer, and may be said in short.
POSSIBLE, FOUND, SURE = 0.12, 0.3, 0.8
LEAVING, SETTLED = 0.45, 0.6  # from which the story may be left for it, and no wider search is made
ON_THE_SUBJECT = 0.6  # the share of a question's words that a sentence has
NEARLY_AS_LIKELY = 0.4  # in log odds
WORTH_LEAVING = 0.15  # how much more confident an answer from a wider search must be


@dataclass(frozen=True)
class Answerer:
    cascade: Cascade

    @classmethod
    def load(cls, folder: Path = MODELS) -> Answerer:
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
        return replace(self._answer(query, question, news), respelt=query.respelt)

    def _answer(self, query: Query, question: Question, news: News) -> Answer:
        story = scope.named_story(query, question, news)
        if story not in question.heard and (outline := _outline(query, question, news)):
            return outline
        if story is None:
            return self._searched(query, question, news)
        turned = Question(question.text, story, audible=question.audible)
        there = self._searched(interpret(turned, news), turned, news, widely=False)
        if not there.found and (here := self._searched(query, question, news)).found:
            return here
        return replace(there, about=story if story in question.heard else None)

    def best(
        self, query: Query, question: Question, news: News, *, widely: bool = True
    ) -> tuple[Ranking | None, float]:
        """With the judge's confidence in it."""
        best, confidence = None, 0.0
        for layouts in scope.within_story(query, question, news):
            ranking = self.cascade.rank(query, layouts, news.search)
            if (judged := self.cascade.confidence(ranking)) > confidence + WORTH_LEAVING or best is None:
                best, confidence = ranking, judged
            if confidence >= SETTLED:
                return best, confidence
        if widely and (layouts := scope.beyond_story(query, question, news)):
            ranking = self.cascade.rank(query, layouts, news.search)
            judged = self.cascade.confidence(ranking)
            if judged >= max(LEAVING, confidence + 2 * WORTH_LEAVING) or best is None:
                return ranking, judged
        return best, confidence

    def _searched(self, query: Query, question: Question, news: News, *, widely: bool = True) -> Answer:
        if count := latest_count(query, scope.story_layouts(question, news)):
            return count
        best, confidence = self.best(query, question, news, widely=widely)
        if best and confidence < FOUND and (admission := _not_made_known(best)):
            return Answer("answer", (admission,))
        if best is None or confidence < POSSIBLE:
            return Answer("none")
        sentence, extract, offered = best.sentence, best.extract, best.sentences_offered
        if sentence.article.story_id != query.story_id:
            theirs = replace(question, story=news.story_of(sentence.article), last_sentence=None)
            if confidence >= FOUND and (count := latest_count(query, scope.story_layouts(theirs, news))):
                return count
        if confidence < FOUND:
            first, *second = best.read.scores[best.offered]
            return Answer("unsure", offered if second and first - second[0] < NEARLY_AS_LIKELY else (sentence,))
        span = extract.text.removesuffix(".")
        if query.yes_or_no or query.is_open:
            return Answer("answer", (sentence,))
        if query.wants == "words" or not span or span not in sentence.parsed.spoken:
            return Answer("answer", offered)
        stands_alone = confidence >= SURE and len(offered) == 1 and can_stand_alone(query, extract, sentence)
        return Answer("answer", offered, span, stands_alone)


def _not_made_known(ranking: Ranking) -> Sentence | None:
    """That a fact has not been made known is the answer, though the reader finds no fact in such a sentence."""
    read = ranking.read
    on_the_subject = compress(read.sentences, read.features["covered"] > ON_THE_SUBJECT)
    admissions = (sentence for sentence in on_the_subject if WITHHELD.search(sentence.parsed.text))
    return None if ranking.shortlist.query.yes_or_no else next(admissions, None)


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
