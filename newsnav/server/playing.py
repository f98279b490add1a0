"""A reply that a live client is playing, and the record of how much of it the listener has heard."""

import asyncio

from newsnav.conversation.api import TurnReply
from newsnav.service.app import Newsnav
from newsnav.speech.playback import Playback


class Playing:
    def __init__(self, product: Newsnav, reply: TurnReply, played: float = 0.0) -> None:
        """A reply that has `played` in part goes on from the start of the segment that was cut off."""
        self._product, self.reply = product, reply
        self._start = _start_of_segment(reply, played)
        self.text = reply.text[self._start :]  # what is left to say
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


def _start_of_segment(reply: TurnReply, played: float) -> int:
    """As a place in the reply's text, which is its segments with spaces between them."""
    start = 0
    for text in filter(None, (segment.text for segment in reply.segments)):
        if start + len(text) > played * len(reply.text):
            break
        start += len(text) + 1
    return min(start, len(reply.text))
