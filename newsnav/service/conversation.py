"""One session, for Python callers."""

from collections.abc import Callable
from typing import Any

from newsnav.conversation.api import TurnReply, TurnRequest


class Conversation:
    def __init__(self, turn: Callable[[TurnRequest], TurnReply], listener: str) -> None:
        self._turn, self.listener = turn, listener
        self.session_id: str | None = None

    def start(self) -> TurnReply:
        """Have newsnav speak first: a greeting and the first headline."""
        return self._take()

    def say(self, text: str, *, confidence: float = 1.0, played: float = 1.0, addressed: bool = False) -> TurnReply:
        """`""` is silence. Words that are not surely `addressed` to newsnav may be taken for talk in the room."""
        return self._take(text=text, confidence=confidence, played=played, addressed=addressed)

    def open(self, story: str) -> TurnReply:
        """Present a story, by its id or by an article's URL."""
        return self._take(open=story)

    def _take(self, **fields: Any) -> TurnReply:
        reply = self._turn(TurnRequest(session_id=self.session_id, listener=self.listener, **fields))
        self.session_id = reply.session_id
        return reply
