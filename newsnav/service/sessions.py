"""The I/O around a turn: read the session, take the turn, and store it before anybody hears the reply."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from hashlib import sha256
from secrets import token_hex
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import msgspec
from sqlalchemy import Connection, Row
from sqlalchemy.exc import IntegrityError

from newsnav import clock
from newsnav.conversation.api import TurnReply, TurnRequest
from newsnav.conversation.memory import Memory, Preferences
from newsnav.conversation.state import State
from newsnav.dialogue import playback
from newsnav.dialogue.presenting import turn_reply
from newsnav.dialogue.turn import Skills, Turn, take_turn
from newsnav.errors import NotFound, Unavailable
from newsnav.index.news import News
from newsnav.metrics import QUESTIONS_AFTER_PP, STAGE_SECONDS, TURNS
from newsnav.newsroom.listener_news import FeedCounts, ListenerNews
from newsnav.service.memories import Memories, Overtaken, Recalled
from newsnav.storage import dialogues
from newsnav.storage.database import Database

ATTEMPTS = 20  # at a turn that other replicas keep overtaking
SITTING = timedelta(hours=3)  # of quiet, after which a session's programme and skipped subjects are over

_STATE = msgspec.json.Decoder(State)


class Current(NamedTuple):
    news: News
    skills: Skills
    feeds: FeedCounts


class Rewind(msgspec.Struct, array_like=True):
    """What it takes to undo a turn."""

    state: State  # before it
    heard: set[int]  # the keys that it added to the listener's memory
    preferences: Preferences | None  # before it, if it changed them


@dataclass(frozen=True)
class _Draft:
    before: State
    turn: Turn
    reply: TurnReply
    listener: Recalled
    now: datetime


class Sessions:
    def __init__(self, database: Database, memories: Memories, current: Callable[[], Current]) -> None:
        self._database, self._memories, self._current = database, memories, current
        self._locks: WeakValueDictionary[tuple[str, str], threading.Lock] = WeakValueDictionary()
        self._guard = threading.Lock()

    def turn(self, request: TurnRequest) -> TurnReply:
        """Turns of one session wait for each other. Those of one listener wait only to be stored, and are taken
        again if the listener has heard something meanwhile, so that a slow question holds up no other session."""
        current = self._current()
        current = current._replace(skills=replace(current.skills, answer=cache(current.skills.answer)))
        with self._lock("session", request.session_id or token_hex()):
            drafts = [self._draft(request, current)]
            if isinstance(drafts[0], TurnReply):
                return drafts[0]

            def store() -> TurnReply:
                draft = drafts.pop() if drafts else self._draft(request, current)
                return draft if isinstance(draft, TurnReply) else self._store(request, draft)

            with self._lock("listener", drafts[0].listener.name):
                return _until_not_overtaken(store)

    def preview(self, request: TurnRequest) -> TurnReply:
        """What `turn` would reply now. Nothing is stored."""
        draft = self._draft(request, self._current())
        return draft if isinstance(draft, TurnReply) else draft.reply

    def played(self, session_id: str, turn: int, share: float) -> None:
        """That share of a reply's text has been played. A report on a reply that is over changes nothing."""

        def note(_: Connection, number: int, state: State, memory: Memory) -> tuple[int, State, Memory]:
            if state.last_reply is None or state.last_reply.turn != turn:
                return number, state, memory
            return number, *playback.played_so_far(state, memory, self._current().news, clock.now(), share)

        self._revise(session_id, note)

    def rewind(self, session_id: str, turn: int) -> None:
        """Undo the turns after this one, with what they made heard and the settings that they changed."""

        def undo(connection: Connection, number: int, state: State, memory: Memory) -> tuple[int, State, Memory]:
            for stored in dialogues.remove_turns_after(connection, session_id, turn):
                rewind = msgspec.json.decode(stored, type=Rewind)
                state, memory = rewind.state, memory.without(rewind.heard)
                memory = replace(memory, preferences=rewind.preferences or memory.preferences)
            return min(number, turn), state, memory

        self._revise(session_id, undo)

    def _revise(
        self, session_id: str, change: Callable[[Connection, int, State, Memory], tuple[int, State, Memory]]
    ) -> None:
        """Change a session's number of turns, its state and its listener's memory, without taking a turn."""

        def attempt() -> None:
            with self._database.write() as connection:
                session = _session(connection, session_id)
                before = self._memories.recall(connection, session.listener, session.version)
                number, state, memory = change(connection, session.turn, _STATE.decode(session.state), before.memory)
                after = self._memories.store(connection, before, memory)
                encoded = msgspec.json.encode(state)
                if not dialogues.move(connection, session_id, session.turn, number, encoded, clock.now()):
                    raise Overtaken
            self._memories.keep(after)

        with self._lock("session", session_id):
            _until_not_overtaken(attempt)

    def _draft(self, request: TurnRequest, current: Current) -> _Draft | TurnReply:
        """The turn, not yet stored; or the reply that this very request has had before."""
        now, news = clock.now(), current.news
        with self._database.read() as connection:
            key = _request_key(request)
            if key and (sent := dialogues.reply_to_request(connection, key)):
                return TurnReply.model_validate_json(sent)
            if request.session_id is None:
                listener, number = self._memories.recall(connection, request.listener), 1
                session = dialogues.latest_session(connection, listener.name) if listener.version else None
            else:
                session = _session(connection, request.session_id)
                listener, number = (
                    self._memories.recall(connection, session.listener, session.version),
                    session.turn + 1,
                )
        state = _STATE.decode(session.state) if session else State()
        if session and now - session.updated > SITTING:
            state = state.in_new_sitting()
        if request.session_id is None:
            state = playback.cut_off(state, news)
            state = state.but(paused=False, ended=False) if request.resume else state.in_new_session()
            state = state.but(last_listened=max((heard.at for heard in listener.memory.heard.values()), default=None))
        theirs = ListenerNews(news, listener.memory, now, state.skipped, current.feeds)
        turn = take_turn(request, number, state, theirs, current.skills)
        return _Draft(state, turn, turn_reply(turn, news, request.session_id or token_hex(20), number), listener, now)

    def _store(self, request: TurnRequest, draft: _Draft) -> TurnReply:
        reply, turn, before = draft.reply, draft.turn, draft.listener.memory
        heard = set() if turn.memory.heard is before.heard else turn.memory.heard.keys() - before.heard.keys()
        preferences = None if turn.memory.preferences == before.preferences else before.preferences
        values: dict[str, Any] = {
            "session_id": reply.session_id,
            "number": reply.turn,
            "request_key": _request_key(request),
            "said": None if request.text and reply.action == "KS" else request.text,  # overheard words are not kept
            "reply": reply.model_dump_json(),
            "rewind": msgspec.json.encode(Rewind(draft.before, heard, preferences)),
            "at": draft.now,
        }
        state = msgspec.json.encode(turn.state)
        with STAGE_SECONDS.labels("store").time(), self._database.write() as connection:
            listener = self._memories.store(connection, draft.listener, turn.memory)
            if request.session_id is None:
                dialogues.add_session(connection, reply.session_id, listener.name, state, draft.now)
            elif not dialogues.move(connection, reply.session_id, reply.turn - 1, reply.turn, state, draft.now):
                raise Overtaken
            dialogues.add_turn(connection, values)
        self._memories.keep(listener)
        TURNS.labels(reply.action).inc()
        if draft.before.last_action == "PP" and reply.action == "QA" and not turn.reply.aside:
            QUESTIONS_AFTER_PP.inc()
        return reply

    def _lock(self, kind: str, name: str) -> threading.Lock:
        with self._guard:
            return self._locks.setdefault((kind, name), threading.Lock())


def _session(connection: Connection, session_id: str) -> Row[Any]:
    if (session := dialogues.session(connection, session_id)) is None:
        raise NotFound("No session has that id. It may have expired: leave `session_id` out to start another.")
    return session


def _until_not_overtaken[T](attempt: Callable[[], T]) -> T:
    for _ in range(ATTEMPTS):
        try:
            return attempt()
        except Overtaken, IntegrityError:
            continue
    raise Unavailable("This listener has too many turns under way at once.")


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()


def _request_key(request: TurnRequest) -> str | None:
    """A reply gives its session away, so a request that starts one is a retry only if the whole of it is the same."""
    return request.request_id and digest(request.session_id or request.model_dump(), request.request_id)
