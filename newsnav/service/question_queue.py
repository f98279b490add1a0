"""Questions take their turn at the neural models, and only so many may wait."""

import threading

from newsnav.answering.answerer import Answer, Answerer, Question
from newsnav.errors import Unavailable
from newsnav.index.news import News

QUESTIONS_WAITING = 24


class QuestionQueue:
    def __init__(self, answerer: Answerer) -> None:
        self._answerer = answerer
        self._places = threading.BoundedSemaphore(QUESTIONS_WAITING)
        self._models = threading.Lock()

    def __call__(self, question: Question, news: News) -> Answer:
        if not self._places.acquire(blocking=False):
            raise Unavailable("Too many questions are waiting. Ask again in a moment.")
        try:
            with self._models:
                return self._answerer.answer(question, news)
        finally:
            self._places.release()
