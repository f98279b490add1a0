"""Each listener's preferences, and the sentences that they have heard."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any
from uuid import uuid4

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from newsnav.storage.tables import articles, heard, listeners

_LISTENER = select(listeners).where(listeners.c.name == bindparam("name"))
_CHANGE = update(listeners).where(listeners.c.name == bindparam("who"), listeners.c.version == bindparam("seen"))
_NEW_LISTENER, _HEAR = insert(listeners), insert(heard)


def listener(connection: Connection, name: str) -> Row[Any] | None:
    return connection.execute(_LISTENER, {"name": name}).first()


def heard_by(connection: Connection, name: str) -> Sequence[Row[Any]]:
    return connection.execute(select(heard).where(heard.c.listener == name).order_by(heard.c.at)).all()


def change(connection: Connection, name: str, seen: str | None, preferences: dict[str, Any] | None) -> str | None:
    """Give a listener a new version, and these preferences if any. None if they are no longer at version `seen`."""
    version = uuid4().hex
    if seen is None:
        connection.execute(_NEW_LISTENER, {"name": name, "version": version, "preferences": preferences or {}})
        return version
    values = {"version": version} if preferences is None else {"version": version, "preferences": preferences}
    return version if connection.execute(_CHANGE, {"who": name, "seen": seen, **values}).rowcount else None


def hear(connection: Connection, name: str, sentences: Sequence[dict[str, Any]]) -> None:
    if sentences:
        connection.execute(_HEAR, [{"listener": name, **sentence} for sentence in sentences])


def unhear(connection: Connection, name: str, keys: Collection[int]) -> None:
    if keys:
        connection.execute(delete(heard).where(heard.c.listener == name, heard.c.key.in_(keys)))


def erase(connection: Connection, name: str) -> bool:
    """Their sessions, turns and heard sentences go with them."""
    return connection.execute(delete(listeners).where(listeners.c.name == name)).rowcount == 1


def forget_purged(connection: Connection, before: datetime) -> None:
    """What was heard long ago, of articles that are gone, can't be said again."""
    stale = (heard.c.at < before, heard.c.article_id.not_in(select(articles.c.id).where(~articles.c.purged)))
    theirs = listeners.c.name.in_(select(heard.c.listener).where(*stale))
    connection.execute(update(listeners).where(theirs).values(version=uuid4().hex))
    connection.execute(delete(heard).where(*stale))
