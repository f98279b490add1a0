"""Listeners' podcasts as they are stored and served. Making an episode is in `episodes.py`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec
from sqlalchemy import Row
from sqlalchemy.exc import IntegrityError

from newsnav import clock
from newsnav.errors import NotFound
from newsnav.podcast.contents import EpisodeContents
from newsnav.podcast.documents import Episode
from newsnav.service.memories import Memories, Overtaken
from newsnav.storage import episodes
from newsnav.storage.database import Database

MOST_EPISODES = 14  # of a podcast
NO_SUCH_PODCAST = "No podcast has that address. It may have been renewed."
NO_SUCH_EPISODE = "That episode is gone."

_KEY = re.compile(r"[\w-]{32,64}", re.ASCII)  # a secret or an id


@dataclass(frozen=True)
class Podcast:
    id: str
    listener: str
    secret: str = field(repr=False)


class Podcasts:
    def __init__(self, database: Database, memories: Memories) -> None:
        self._database, self._memories = database, memories

    def of(self, listener: str) -> Podcast:
        """It is made when it is first asked for."""
        while (podcast := self._find(listener=listener)) is None:
            self._memories.change_preferences(listener, lambda preferences: preferences)  # stores a new listener
            with suppress(IntegrityError), self._database.write() as connection:
                episodes.add_podcast(connection, listener)
        return podcast

    def with_id(self, podcast_id: str) -> Podcast:
        if podcast := self._find(id=podcast_id):
            return podcast
        raise NotFound("The podcast's listener has been erased.")

    def at(self, secret: str) -> Podcast:
        if _KEY.fullmatch(secret) and (podcast := self._find(secret=secret)):
            return podcast
        raise NotFound(NO_SUCH_PODCAST)

    def renew(self, listener: str) -> None:
        """The old address stops working at once."""
        with self._database.write() as connection:
            episodes.renew(connection, listener)

    def listed(self, podcast: Podcast) -> list[Episode]:
        """The newest first."""
        with self._database.read() as connection:
            return [_episode(row) for row in episodes.of_podcast(connection, podcast.id) if not row.replaced]

    def episode(self, podcast: Podcast, episode_id: str) -> Episode:
        with self._database.read() as connection:
            if _KEY.fullmatch(episode_id) and (row := episodes.episode(connection, podcast.id, episode_id)):
                return _episode(row)
        raise NotFound(NO_SUCH_EPISODE)

    def publish(self, podcast: Podcast, contents: EpisodeContents, mp3: bytes) -> str:
        """All at once. An episode that nobody has fetched leaves the feed if the new one tells any of its stories.

        Its audio stays, because an app that streams may have listed it already.
        """
        with self._database.write() as connection:
            earlier = [_episode(row) for row in episodes.of_podcast(connection, podcast.id)]
            episodes.mark_replaced(connection, [old.id for old in earlier if old.contents.stories & contents.stories])
            episodes.remove(connection, [old.id for old in earlier[MOST_EPISODES - 1 :]])
            return episodes.add(connection, podcast.id, clock.now(), msgspec.json.encode(contents), mp3)

    def audio(self, podcast: Podcast, episode: Episode, start: int, end: int) -> Iterator[bytes]:
        """The bytes from `start` up to `end`, a block at a time.

        The episode is heard once its middle byte is sent. Apps look at both ends of a file without playing it, and
        may fetch it in many small ranges, so the size of a request would not tell.
        """
        while start < end:
            number, offset = divmod(start, episodes.BLOCK)
            with self._database.read() as connection:
                block = episodes.block(connection, episode.id, number)
            if block is None:
                raise NotFound(NO_SUCH_EPISODE)
            block = block[offset : offset + end - start]
            if episode.fetched is None and start <= episode.size // 2 < start + len(block):
                self.hear(podcast.listener, episode.contents, episode.id)
            yield block
            start += len(block)

    def hear(self, listener: str, contents: EpisodeContents, episode_id: str | None = None) -> None:
        """Add an episode's sentences to the listener's memory. A stored episode's are added only once."""
        while True:
            with suppress(Overtaken, IntegrityError), self._database.write() as connection:
                if episode_id is None or episodes.mark_fetched(connection, episode_id, clock.now()):
                    before = self._memories.recall(connection, listener)
                    self._memories.store(connection, before, before.memory.adding(contents.heard))
                return

    def _find(self, **matching: str) -> Podcast | None:
        with self._database.read() as connection:
            row = episodes.podcast(connection, **matching)
        return Podcast(row.id, row.listener, row.secret) if row else None


def _episode(row: Row[Any]) -> Episode:
    return Episode(row.id, row.made, row.size, row.fetched, msgspec.json.decode(row.contents, type=EpisodeContents))
