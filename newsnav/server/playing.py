"""A reply that a live client is playing, and the record of how much of it the listener has heard."""

import asyncio

from newsnav.conversation.api import ReplySegment, TurnReply
from newsnav.service.app import Newsnav
from newsnav.speech.playback import Playback


class Playing:
    def __init__(self, product: Newsnav, reply: TurnReply, played: float = 0.0) -> None:
        """A reply that has `played` in part goes on from the start of the segment that was cut off."""
        self._product, self.reply = product, reply
        self.segments = _unplayed(reply, played)
        self.text = " ".join(segment.text for segment in self.segments if segment.text)
        self._start = len(reply.text) - len(self.text)
        self.playback = Playback(self.text)
        self._stored, self._storing = 0.0, asyncio.Lock()

    @property
    def played(self) -> float:
        """The share of the whole reply's text."""
        return (self._start + self.playback.played * len(self.text)) / len(self.reply.text) if self.text else 1.0

    async def store(self) -> None:
        async with self._storing:
            if self.reply.text and (played := self.played) != self._stored:
                await asyncio.to_thread(self._product.played, self.reply.session_id, self.reply.turn, played)
                self._stored = played


def _unplayed(reply: TurnReply, played: float) -> list[ReplySegment]:
    """A reply's text is its segments with spaces between them."""
    end = -1
    for place, segment in enumerate(reply.segments):
        end += len(segment.text) + bool(segment.text)
        if end > played * len(reply.text):
            return reply.segments[place:]
    return []
