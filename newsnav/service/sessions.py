"""The I/O around a turn: read the session, take the turn, and store it before anybody hears the reply."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from secrets import token_hex
from weakref import WeakValueDictionary

import msgspec
from sqlalchemy.exc import IntegrityError

from newsnav import clock
from newsnav.conversation.api import TurnReply, TurnRequest
from newsnav.conversation.state import State
from newsnav.dialogue.reply import reply_to
from newsnav.dialogue.turn import Skills, Turn, take_turn
from newsnav.errors import NotFound, Unavailable
from newsnav.index.news import News
from newsnav.metrics import QUESTIONS_AFTER_PP, STAGE_SECONDS, TURNS
from newsnav.service.memories import Memories, Overtaken, Recalled
from newsnav.storage import dialogues
from newsnav.storage.database import Database

ATTEMPTS = 20  # at a turn that other replicas keep overtaking
_STATE = msgspec.json.Decoder(State)


@dataclass(frozen=True)
class _Draft:
    turn: Turn
    reply: TurnReply
    listener: Recalled
    follows_pp: bool


class Sessions:
    def __init__(self, database: Database, memories: Memories, current: Callable[[], tuple[News, Skills]]) -> None:
        self._database, self._memories, self._current = database, memories, current
        self._locks: WeakValueDictionary[tuple[str, str], threading.Lock] = WeakValueDictionary()
        self._guard = threading.Lock()

    def turn(self, request: TurnRequest) -> TurnReply:
        """Turns of one session wait for each other. Those of one listener wait only to be stored, and are taken
        again if the listener has heard something meanwhile, so that a slow question holds up no other session."""
        news, skills = self._current()
        skills = replace(skills, answer=cache(skills.answer))
        with self._lock("session", request.session_id or token_hex()):
            draft = self._draft(request, news, skills)
            if isinstance(draft, TurnReply):
                return draft
            with self._lock("listener", draft.listener.name):
                for _ in range(ATTEMPTS):
                    try:
                        return self._store(request, draft)
                    except (Overtaken, IntegrityError):
                        draft = self._draft(request, news, skills)
                        if isinstance(draft, TurnReply):
                            return draft
        raise Unavailable("This listener has too many turns under way at once.")

    def preview(self, request: TurnRequest) -> TurnReply:
        """What `turn` would reply now. Nothing is stored."""
        draft = self._draft(request, *self._current())
        return draft if isinstance(draft, TurnReply) else draft.reply

    def _draft(self, request: TurnRequest, news: News, skills: Skills) -> _Draft | TurnReply:
        """The turn, not yet stored; or the reply that this very request has had before."""
        state, number = None, 1
        with self._database.read() as connection:
            key = _request_key(request)
            if key and (sent := dialogues.reply_to_request(connection, key)):
                return TurnReply.model_validate_json(sent)
            if request.session_id is None:
                listener = self._memories.recall(connection, request.listener)
            elif session := dialogues.session(connection, request.session_id):
                listener = self._memories.recall(connection, session.listener, session.version)
                state, number = _STATE.decode(session.state), session.turn + 1
            else:
                raise NotFound("No session has that id. It may have expired: leave `session_id` out to start another.")
        turn = take_turn(request, state, listener.memory, news, skills, clock.now())
        reply = reply_to(turn, request.session_id or token_hex(20), number)
        return _Draft(turn, reply, listener, follows_pp=state is not None and state.last_action == "PP")

    def _store(self, request: TurnRequest, draft: _Draft) -> TurnReply:
        reply, after = draft.reply, draft.turn.context
        state, sent = msgspec.json.encode(after.state), reply.model_dump_json()
        with STAGE_SECONDS.labels("store").time(), self._database.write() as connection:
            listener = self._memories.store(connection, draft.listener, after.memory)
            if not dialogues.advance(connection, reply.session_id, listener.name, reply.turn, state, after.now):
                raise Overtaken
            dialogues.add_turn(
                connection, reply.session_id, reply.turn, _request_key(request), request.text, sent, after.now
            )
        self._memories.keep(listener)
        TURNS.labels(reply.action).inc()
        if draft.follows_pp and reply.action == "QA" and not draft.turn.move.aside:
            QUESTIONS_AFTER_PP.inc()
        return reply

    def _lock(self, kind: str, name: str) -> threading.Lock:
        with self._guard:
            return self._locks.setdefault((kind, name), threading.Lock())


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()


def _request_key(request: TurnRequest) -> str | None:
    return request.request_id and digest(request.session_id or ("new", request.listener), request.request_id)
