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
from newsnav.answering.which_story import candidates
from newsnav.english.questions import WITHHELD
from newsnav.index.news import News
from newsnav.index.records import Sentence, Story
from newsnav.language import reader, reranker
from newsnav.language.lexicon import tokens
from newsnav.paths import MODELS

_log = logging.getLogger(__name__)
__all__ = ["Answer", "Answerer", "Exchange", "Question"]

# The judge's confidence from which a sentence is offered as unsure, given as the answer, and may be said in short.
POSSIBLE, FOUND, SURE = 0.12, 0.36, 0.8
SETTLED = 0.6  # from which the story's other articles are not searched
# The chances that a question is about a story from which that story is tried second, and it is turned to unanswered.
WORTH_TRYING, MEANT = 0.12, 0.7
ON_THE_SUBJECT = 0.6  # the share of a question's words that a sentence has
NEARLY_AS_LIKELY = 0.4  # in log odds
WORTH_LEAVING = 0.15  # how much more confident an answer from the story's other articles must be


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
        """From the story that the question is likeliest to be about, or else from the next likeliest."""
        found = candidates(query, question, news)
        stories = found.weighed(self.cascade.ranker.story)[:2] if found else []
        if not (stories and question.has_heard(stories[0][0])) and (outline := _outline(query, question, news)):
            return outline
        answers: list[Answer] = []
        for story, chance in stories:
            if answers and (answers[0].found or chance < WORTH_TRYING):
                break
            answers.append(self._within(story, chance, query, question, news))
        return max(answers, key=lambda answer: answer.found, default=Answer("none"))

    def _within(self, story: Story, chance: float, query: Query, question: Question, news: News) -> Answer:
        """The less likely it is that another story was meant, the surer its answer must be."""
        if story.id == query.story_id:
            return self._searched(query, question, news, POSSIBLE)
        turned = Question(question.text, story, audible=question.audible)
        needed = POSSIBLE if chance >= MEANT and question.story else max(FOUND, SURE * (1 - chance))
        answer = self._searched(interpret(turned, news), turned, news, needed)
        if not answer.found and chance < MEANT:
            return answer
        if question.has_heard(story):
            return replace(answer, about=story)
        return answer if answer.found or not question.story else Answer("none", unheard=story)

    def best(self, query: Query, question: Question, news: News) -> tuple[Ranking | None, float]:
        """Within the question's story, with the judge's confidence in it."""
        best, confidence = None, 0.0
        for layouts in scope.within_story(query, question, news):
            ranking = self.cascade.rank(query, layouts, news.search)
            if (judged := self.cascade.confidence(ranking)) > confidence + WORTH_LEAVING or best is None:
                best, confidence = ranking, judged
            if confidence >= SETTLED:
                break
        return best, confidence

    def _searched(self, query: Query, question: Question, news: News, needed: float) -> Answer:
        """Nothing is quoted below the confidence `needed`."""
        if count := latest_count(query, scope.story_layouts(question, news)):
            return count
        best, confidence = self.best(query, question, news)
        if best and confidence < FOUND and needed < FOUND and (admission := _not_made_known(best)):
            return Answer("answer", (admission,))
        if best is None or confidence < needed:
            return Answer("none")
        sentence, extract, offered = best.sentence, best.extract, best.sentences_offered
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
