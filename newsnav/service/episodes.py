"""Makes an episode from what the database holds: for a listener's podcast, or as a file."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from newsnav import clock
from newsnav.errors import BadInput
from newsnav.index.library import Library
from newsnav.newsroom.listener_news import FeedCounts, ListenerNews
from newsnav.podcast.contents import EpisodeContents
from newsnav.podcast.producing import produce
from newsnav.selection.narrator import Narrator
from newsnav.service.memories import Memories
from newsnav.service.models import folder_of
from newsnav.service.podcasts import Podcasts
from newsnav.service.timetable import Order
from newsnav.settings import Settings
from newsnav.storage import feeds
from newsnav.storage.database import Database

LinesDone = Callable[[int, int], None]


def publish_episode(database: Database, settings: Settings, order: Order, progress: LinesDone) -> dict[str, Any]:
    """A job's work. It makes none if another job has published one since the order fell due."""
    podcasts = Podcasts(database, Memories(database))
    podcast = podcasts.with_id(order.podcast)
    if order.since is not None and (listed := podcasts.listed(podcast)) and listed[0].made.timestamp() >= order.since:
        episode_id, contents = listed[0].id, listed[0].contents
    else:
        at = max(clock.now(), datetime.fromtimestamp(order.at or 0, UTC))
        contents, mp3 = _make(database, settings, podcast.listener, order.minutes, at, progress)
        episode_id = podcasts.publish(podcasts.with_id(order.podcast), contents, mp3)
    return {"episode": episode_id, "seconds": round(contents.seconds), "chapters": len(contents.chapters)}


def write_episode(
    database: Database, settings: Settings, listener: str, minutes: float, file: Path, *, heard: bool
) -> EpisodeContents:
    """`file` appears whole or not at all, and only then are its stories `heard`."""
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent} to put the episode in.")
    with TemporaryDirectory(dir=file.parent) as folder:
        contents, mp3 = _make(database, settings, listener, minutes, clock.now(), lambda *_: None)
        (draft := Path(folder) / "draft").write_bytes(mp3)
        draft.replace(file)
    if heard:
        Podcasts(database, Memories(database)).hear(listener, contents)
    return contents


def _make(
    database: Database, settings: Settings, listener: str, minutes: float, at: datetime, progress: LinesDone
) -> tuple[EpisodeContents, bytes]:
    with database.read() as connection:
        counts = FeedCounts(*feeds.counts(connection))
    news = ListenerNews(Library(database, settings.home).news, Memories(database).of(listener), clock.now(), (), counts)
    return produce(news, Narrator.load(folder_of("strategy", settings.home)), settings, minutes, at, progress)
