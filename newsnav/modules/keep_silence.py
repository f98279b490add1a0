"""KS: say nothing, and leave everything as it is."""

from newsnav.conversation.reply import Manners, Reply
from newsnav.conversation.state import State


def respond(state: State) -> Reply:
    return Reply((), state, aside=True)


MANNERS: Manners = {}
