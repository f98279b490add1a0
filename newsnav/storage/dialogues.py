"""Sessions and their turns."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from newsnav.storage.tables import listeners, sessions, turns

_SESSION = select(sessions, listeners.c.version).join(listeners).where(sessions.c.id == bindparam("id"))
_LATEST = (
    select(sessions).where(sessions.c.listener == bindparam("listener")).order_by(sessions.c.updated.desc()).limit(1)
)
_RETRIED = select(turns.c.reply).where(turns.c.request_key == bindparam("key"))
_ADVANCE = update(sessions).where(sessions.c.id == bindparam("session"), sessions.c.turn == bindparam("previous"))
_NEW_SESSION, _NEW_TURN = insert(sessions), insert(turns)


def session(connection: Connection, session_id: str) -> Row[Any] | None:
    """With the `version` of its listener's memory."""
    return connection.execute(_SESSION, {"id": session_id}).first()


def reply_to_request(connection: Connection, request_key: str) -> str | None:
    reply: str | None = connection.scalar(_RETRIED, {"key": request_key})
    return reply


def latest_session(connection: Connection, listener: str) -> Row[Any] | None:
    return connection.execute(_LATEST, {"listener": listener}).first()


def add_session(connection: Connection, session_id: str, listener: str, state: bytes, at: datetime) -> None:
    """With its first turn taken."""
    connection.execute(_NEW_SESSION, {"id": session_id, "listener": listener, "turn": 1, "state": state, "updated": at})


def move(connection: Connection, session_id: str, previous: int, number: int, state: bytes, at: datetime) -> bool:
    """Move a session from turn `previous` to turn `number`. False if another turn has moved it meanwhile."""
    values = {"session": session_id, "previous": previous, "turn": number, "state": state, "updated": at}
    return connection.execute(_ADVANCE, values).rowcount == 1


def add_turn(connection: Connection, values: Mapping[str, Any]) -> None:
    connection.execute(_NEW_TURN, values)


def remove_turns_after(connection: Connection, session_id: str, number: int) -> list[bytes]:
    """Give what it takes to undo each, the latest first."""
    later = (turns.c.session_id == session_id) & (turns.c.number > number)
    rewinds = connection.scalars(select(turns.c.rewind).where(later).order_by(turns.c.number.desc())).all()
    connection.execute(delete(turns).where(later))
    return [rewind for rewind in rewinds if rewind]


def reply(connection: Connection, session_id: str, number: int) -> str | None:
    stored: str | None = connection.scalar(
        select(turns.c.reply).where(turns.c.session_id == session_id, turns.c.number == number)
    )
    return stored


def replies(connection: Connection, session_id: str) -> Sequence[str]:
    return connection.scalars(
        select(turns.c.reply).where(turns.c.session_id == session_id).order_by(turns.c.number)
    ).all()


def latest_turns(connection: Connection, session_id: str, most: int) -> Sequence[Row[Any]]:
    """What was said and the reply, the earliest first."""
    query = select(*turns.c["said", "reply"]).where(turns.c.session_id == session_id)
    return connection.execute(query.order_by(turns.c.number.desc()).limit(most)).all()[::-1]


def turns_of(connection: Connection, listener: str) -> Sequence[Row[Any]]:
    theirs = select(*turns.c["at", "said", "reply"]).join(sessions).where(sessions.c.listener == listener)
    return connection.execute(theirs.order_by(turns.c.at, turns.c.number)).all()


def recent_dialogues(connection: Connection, most: int) -> Iterator[list[str]]:
    """The replies of each of the latest sessions, in order."""
    latest = select(sessions.c.id).order_by(sessions.c.updated.desc()).limit(most)
    query = select(turns.c.session_id, turns.c.reply).where(turns.c.session_id.in_(latest))
    rows = connection.execute(query.order_by(turns.c.session_id, turns.c.number).execution_options(yield_per=500))
    for _, dialogue in groupby(rows, key=lambda row: row.session_id):
        yield [row.reply for row in dialogue]


def expire(connection: Connection, before: datetime) -> None:
    """Idle sessions go, and so do the old turns of a session that is still in use."""
    connection.execute(delete(sessions).where(sessions.c.updated < before))
    connection.execute(delete(turns).where(turns.c.at < before))
