"""The trained models in use: those that `newsnav train` put in the home, or else the shipped ones."""

import threading
from pathlib import Path

from newsnav.answering.answerer import Answer, Answerer, Question
from newsnav.decision.policy import Policy
from newsnav.errors import BadInput, Unavailable
from newsnav.index.news import News
from newsnav.language import embedder, lexicon, pretrained, reader, reranker
from newsnav.paths import MODELS
from newsnav.settings import Settings
from newsnav.speech.models import download_models
from newsnav.storage import policies
from newsnav.storage.database import Database
from newsnav.understanding import meaning

QUESTIONS_WAITING = 24


def folder_of(model: str, home: Path) -> Path:
    retrained = home / "models" / model
    return retrained if retrained.is_dir() else MODELS


def download_all(settings: Settings) -> None:
    from newsnav.podcast.renderer import renderer_folder

    pretrained.spacy_model()
    embedder.model_folder()
    meaning.model()
    reranker.model()
    reader.model(reader.tuning_for(folder_of("ranker", settings.home)))
    for repository in lexicon.WORD_LISTS:
        lexicon.word_list(repository)
    download_models(settings)
    for voice in (settings.voice, settings.quotation_voice):
        renderer_folder(voice)


def policy_in_use(database: Database) -> Policy:
    with database.read() as connection:
        stored = policies.in_use(connection)
    return Policy.from_bytes(stored) if stored else Policy.load()


def roll_back_policy(database: Database) -> None:
    with database.write() as connection:
        if not policies.roll_back(connection):
            raise BadInput("The shipped policy is in use, so there is none to go back to.")


class QuestionQueue:
    """Questions take their turn at the neural models, and only so many may wait."""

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
