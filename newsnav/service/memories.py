"""Listeners' memories: kept in the database, and cached for as long as their version stands."""

import json
import threading
from collections import OrderedDict
from collections.abc import Callable
from sys import intern
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Row
from sqlalchemy.exc import IntegrityError

from newsnav.conversation.memory import Heard, Memory, Preferences
from newsnav.errors import NotFound
from newsnav.storage import dialogues, episodes, listeners
from newsnav.storage.database import Database

LISTENERS_IN_MEMORY = 256
SENTENCES_IN_MEMORY = 300_000  # that they have heard between them, at about 200 bytes each
NO_SUCH_LISTENER = "Nothing is stored of that listener."


class Overtaken(Exception):
    """Another turn, perhaps on another replica, changed what this one had read."""


class Recalled(NamedTuple):
    name: str
    version: str | None  # None for a listener who is not stored yet
    memory: Memory


class Memories:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: OrderedDict[str, Recalled] = OrderedDict()
        self._guard = threading.Lock()

    def recall(self, connection: Connection, name: str, version: str | None = None) -> Recalled:
        """`version` is the stored one, if the caller has just read it."""
        cached = self._cache.get(name)
        if cached and cached.version == version:
            return cached
        row = listeners.listener(connection, name)
        if row is None:
            return Recalled(name, None, Memory())
        if cached and cached.version == row.version:
            return cached
        heard = (
            Heard(h.key, h.article_id, h.headline, intern(h.words), h.at) for h in listeners.heard_by(connection, name)
        )
        return self.keep(
            Recalled(name, row.version, Memory(msgspec.convert(row.preferences, Preferences)).adding(heard))
        )

    def keep(self, recalled: Recalled) -> Recalled:
        with self._guard:
            self._cache[recalled.name] = recalled
            self._cache.move_to_end(recalled.name)
            sentences = sum(len(each.memory.heard) for each in self._cache.values())
            while len(self._cache) > LISTENERS_IN_MEMORY or (sentences > SENTENCES_IN_MEMORY and len(self._cache) > 1):
                sentences -= len(self._cache.popitem(last=False)[1].memory.heard)
        return recalled

    def store(self, connection: Connection, before: Recalled, memory: Memory) -> Recalled:
        """Write what differs from `before`. Hand the result to `keep` once the transaction is committed."""
        old = before.memory
        changed = memory.preferences != old.preferences
        if before.version and not changed and memory.heard is old.heard:
            return before
        preferences = msgspec.to_builtins(memory.preferences) if changed else None
        version = listeners.change(connection, before.name, before.version, preferences)
        if version is None:
            raise Overtaken
        listeners.unhear(connection, before.name, old.heard.keys() - memory.heard.keys())
        new = (memory.heard[key] for key in memory.heard.keys() - old.heard.keys())
        listeners.hear(connection, before.name, [heard._asdict() for heard in new])
        return Recalled(before.name, version, memory)

    def of(self, name: str) -> Memory:
        with self._database.read() as connection:
            return self.recall(connection, name).memory

    def change_preferences(self, name: str, change: Callable[[Preferences], Preferences]) -> Preferences:
        while True:
            try:
                with self._database.write() as connection:
                    before = self.recall(connection, name)
                    preferences = change(before.memory.preferences)
                    self.store(connection, before, Memory(preferences, before.memory.heard, before.memory.by_article))
                return preferences
            except Overtaken, IntegrityError:
                continue

    def export(self, name: str) -> dict[str, Any]:
        with self._database.snapshot() as connection:
            row = listeners.listener(connection, name)
            if row is None:
                raise NotFound(NO_SUCH_LISTENER)
            heard, turns = listeners.heard_by(connection, name), dialogues.turns_of(connection, name)
            made = episodes.of_listener(connection, name)
        return {
            "listener": name,
            "preferences": row.preferences,
            "heard": [{"article_id": h.article_id, "words": h.words, "at": h.at.isoformat()} for h in heard],
            "turns": [{"at": t.at.isoformat(), "said": t.said, "reply": json.loads(t.reply)} for t in turns],
            "episodes": [_episode(episode) for episode in made],
        }

    def erase(self, name: str) -> None:
        with self._database.write() as connection:
            if not listeners.erase(connection, name):
                raise NotFound(NO_SUCH_LISTENER)
        with self._guard:
            self._cache.pop(name, None)
        self._database.scrub()


def _episode(episode: Row[Any]) -> dict[str, Any]:
    contents, fetched = json.loads(episode.contents), episode.fetched and episode.fetched.isoformat()
    return {
        "made": episode.made.isoformat(),
        "fetched": fetched,
        "title": contents["title"],
        "chapters": contents["chapters"],
    }
