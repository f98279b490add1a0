"""Answers a question from the report being heard, then other outlets' reports of it, then all the news."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from newsnav.answering import scope
from newsnav.answering.cascade import Cascade, Ranking
from newsnav.answering.certainty import can_stand_alone
from newsnav.answering.query import Query, interpret
from newsnav.answering.ranker import Ranker
from newsnav.answering.records import Answer, Exchange, Question
from newsnav.answering.topics import stories_about
from newsnav.index.news import News
from newsnav.language import reader, reranker
from newsnav.language.lexicon import tokens
from newsnav.paths import MODELS

__all__ = ["Answer", "Answerer", "Exchange", "Question"]

FOUND = 0.33  # confidence from which a sentence is given as the answer
SETTLED = 0.5  # from which no wider search is made, and which a change of story needs
WORTH_LEAVING = 0.2  # how much more confident an answer from a wider search must be
SURE = 0.75


@dataclass(frozen=True)
class Answerer:
    cascade: Cascade

    @classmethod
    def load(cls, folder: Path = MODELS) -> "Answerer":
        _ = reranker.model().session, reader.model().session
        return cls(Cascade(Ranker.load(folder)))

    def answer(self, question: Question, news: News) -> Answer:
        query = interpret(question, news)
        if not tokens(query.text):
            return Answer("none")
        if outline := _outline(query, question, news):
            return replace(outline, respelt=query.respelt)
        best: Ranking | None = None
        for ranking in self.rankings(query, question, news):
            least = FOUND if ranking.sentence.article.story_id == query.story_id else SETTLED
            if (
                best is None
                or ranking.confidence > max(least, best.confidence + WORTH_LEAVING)
                or _is_nearer(ranking, best)
            ):
                best = ranking
            if best.confidence >= SETTLED:
                break
        if best is None:
            return Answer("none")
        if best.confidence < FOUND:
            return Answer("unsure", (best.sentence,), respelt=query.respelt)
        span = None if query.yes_or_no else best.reading.span.removesuffix(".") or None
        sure = best.confidence >= SURE and can_stand_alone(query, best.reading, best.sentence)
        return Answer("answer", (best.sentence,), span, sure, query.respelt)

    def rankings(self, query: Query, question: Question, news: News) -> Iterator[Ranking]:
        """Of ever wider parts of the news, each made only when it is asked for."""
        for reports in scope.widening(query, question, news):
            if allowed := {report: odds for report, odds in reports.items() if question.allows(report.article)}:
                yield self.cascade.rank(query, allowed, news.search)


def _is_nearer(ranking: Ranking, best: Ranking) -> bool:
    """With no answer in either, an article that has most of the question's words beats one that has none."""
    holds_most = ranking.evidence["held"][0] > ranking.evidence["missing"][0]
    return max(best.confidence, ranking.confidence) < FOUND and bool(holds_most and not best.evidence["held"][0])


def _outline(query: Query, question: Question, news: News) -> Answer | None:
    """A vague question on something outside the open story gets the opening of the latest story about it."""
    if not query.topic or query.pronoun or scope.story_mentions(query.topic, question.story, news):
        return None
    stories = stories_about(query.topic, news, 1)
    if not stories or not question.allows(stories[0].lead):
        return None
    headline, *body = news.sentences(stories[0].lead)
    opening = (s for s in body[:3] if not (s.parsed.boilerplate or s.parsed.dangling) and s.parsed.frames)
    return Answer("answer", (headline if headline.parsed.text.endswith(".") else next(opening, headline),))
