"""The product, put together: what the server, the terminal and the Python API all use."""

import logging
import threading
import time
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from newsnav import clock
from newsnav.answering.answerer import Answerer, Question
from newsnav.conversation.api import TurnReply, TurnRequest
from newsnav.decision.policy import Policy
from newsnav.dialogue.turn import Skills
from newsnav.errors import NewsnavError, NotFound
from newsnav.index.library import Library
from newsnav.index.news import News
from newsnav.newsroom.listener_news import FeedCounts
from newsnav.paths import DATA
from newsnav.selection.narrator import Narrator
from newsnav.service.conversation import Conversation
from newsnav.service.memories import Memories
from newsnav.service.models import folder_of, policy_in_use
from newsnav.service.question_queue import QuestionQueue
from newsnav.service.sessions import Current, Sessions
from newsnav.settings import Settings
from newsnav.storage import dialogues, edition, feeds, jobs, listeners, policies, retention
from newsnav.storage.database import Database
from newsnav.understanding.tagger import Tagger

if TYPE_CHECKING:
    from newsnav.ingest.files import FileResult

WATCH_SECONDS = 0.5  # between looks at the database for other processes' work
TIDY_SECONDS = 3600

log = logging.getLogger(__name__)


class Newsnav:
    """Opens the database and loads the models. Any thread may use it. Close it, or use it in a `with`."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings = settings or Settings.from_environment()
        self.database = Database(settings)
        self.memories = Memories(self.database)
        self._skills = Skills(
            tagger=Tagger.load(folder_of("taggers", settings.home)),
            policy=policy_in_use(self.database),
            narrator=Narrator.load(folder_of("strategy", settings.home)),
            answer=QuestionQueue(Answerer.load(folder_of("ranker", settings.home))),
            pause_after=settings.pause_after,
        )
        self._shipped_version = Policy.load().version
        self._offer_sample()
        self._library = Library(self.database, settings.home)
        with self.database.read() as connection:
            self._feeds = FeedCounts(*feeds.counts(connection))
        self._sessions = Sessions(self.database, self.memories, lambda: Current(self.news, self._skills, self._feeds))
        self._closing, self._catching_up = threading.Event(), threading.Lock()
        self._watcher = threading.Thread(target=self._watch, name="watcher", daemon=True)
        self._watcher.start()

    @property
    def news(self) -> News:
        return self._library.news

    @property
    def policy(self) -> Policy:
        return self._skills.policy

    def conversation(self, listener: str = "default") -> Conversation:
        return Conversation(self.turn, listener)

    def turn(self, request: TurnRequest) -> TurnReply:
        if request.open is not None and self.news.find(request.open) is None:
            self.catch_up()
        return self._sessions.turn(request)

    def preview(self, request: TurnRequest) -> TurnReply:
        return self._sessions.preview(request)

    def played(self, session_id: str, turn: int, share: float) -> None:
        """Report how much of a reply's text has been played, from 0 to 1."""
        self._sessions.played(session_id, turn, share)

    def rewind(self, session_id: str, turn: int) -> None:
        """Undo a session's turns after this one."""
        self._sessions.rewind(session_id, turn)

    def history(self, session_id: str) -> list[TurnReply]:
        with self.database.read() as connection:
            if dialogues.session(connection, session_id) is None:
                raise NotFound("No session has that id.")
            return [TurnReply.model_validate_json(reply) for reply in dialogues.replies(connection, session_id)]

    def last_reply(self, session_id: str) -> TurnReply:
        with self.database.read() as connection:
            session = dialogues.session(connection, session_id)
            if session and (reply := dialogues.reply(connection, session_id, session.turn)):
                return TurnReply.model_validate_json(reply)
        raise NotFound("No session has that id.")

    def spoken(self, audio_key: str) -> TurnReply:
        """The reply whose `audio_url` ends in this key."""
        session_id, _, number = audio_key.partition(".")
        if audio_key.isascii() and session_id.isalnum() and number.isdigit() and len(number) < 10:
            with self.database.read() as connection:
                if reply := dialogues.reply(connection, session_id, int(number)):
                    return TurnReply.model_validate_json(reply)
        raise NotFound("No reply has that audio address.")

    def ingest(self, *files: str | PathLike[str]) -> list[FileResult]:
        """Index feed files or JSON Lines. They can be talked about when this returns."""
        reports = self._index([Path(file) for file in files])
        self.catch_up()
        return reports

    def catch_up(self) -> None:
        """Take up the articles and the policy that any process has stored. It also happens by itself."""
        with self._catching_up:
            self._library.update()
            with self.database.read() as connection:
                version = policies.version_in_use(connection) or self._shipped_version
                self._feeds = FeedCounts(*feeds.counts(connection))
            if version != self.policy.version:
                self._skills = replace(self._skills, policy=policy_in_use(self.database))

    def warm_up(self) -> None:
        """Fetch and load every text model now, so that the first listener does not wait for one."""
        self.preview(TurnRequest(text="Is there any news about volcanoes?"))
        story = next(iter(self.news.stories.values()), None)
        self._skills.answer(Question("Who said that, and when?", story, (), None, ()), self.news)

    def expire(self) -> None:
        """Delete what is past its time. It also happens by itself, at the start and then hourly."""
        now, settings = clock.now(), self.settings
        with self.database.write() as connection:
            dialogues_before = now - retention.of_dialogues(connection, settings)
            dialogues.expire(connection, dialogues_before)
            jobs.expire(connection, dialogues_before)
            listeners.forget_purged(connection, now - retention.of_articles(connection, settings))

    def close(self) -> None:
        self._closing.set()
        self._watcher.join()
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _index(self, files: list[Path], *, sample: bool = False) -> list[FileResult]:
        from newsnav.ingest.analyse import analyse_pending
        from newsnav.ingest.files import ingest_file

        reports = [ingest_file(file, self.database, sample=sample) for file in files]
        analyse_pending(self.database)
        return reports

    def _offer_sample(self) -> None:
        with self.database.read() as connection:
            is_unused = edition.current(connection)[1] == 0 and not feeds.counts(connection)[0]
        if is_unused:
            self._index([DATA / "sample.jsonl"], sample=True)

    def _watch(self) -> None:
        wait, tidy_at, failing = WATCH_SECONDS, 0.0, False
        while not self._closing.wait(wait):
            start = time.monotonic()
            try:
                self.catch_up()
                if start >= tidy_at:
                    self.expire()
                    tidy_at = start + TIDY_SECONDS
                failing = False
            except Exception as error:  # a full disk or an absent database must not end the watch
                if not failing:
                    log.error("could not catch up with the database", exc_info=not isinstance(error, NewsnavError))
                failing = True
            # A large index takes a while to rank again, and a refresh changes it often.
            wait = min(10.0, max(WATCH_SECONDS, 10 * (time.monotonic() - start)))
