"""CO: ask whether the likeliest request is the one that was meant. The offer carries it out on a yes."""

import numpy as np

from newsnav.conversation.state import Offer
from newsnav.decision.states import INTENTS
from newsnav.modules import phrases
from newsnav.modules.context import Context, Move

REQUESTS = ("TP", "ST", "QA")


def respond(context: Context) -> Move:
    said = context.understanding
    mass = dict(zip(INTENTS, np.reshape(context.state.belief or (), (-1, 2)).sum(axis=1), strict=True))
    possible = [intent for intent in REQUESTS if (intent != "ST" or context.story) and (intent != "QA" or said.text)]
    intent = max(possible, key=mass.__getitem__)
    question = phrases.confirm(intent, said.text, said.focus, started=context.story is not None)
    return Move("CO", [question], context.state, offer=Offer(intent, said.text, said.focus))
