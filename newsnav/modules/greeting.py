"""GR: a greeting, a word of thanks or a farewell."""

from newsnav.conversation.state import Offer
from newsnav.modules import phrases
from newsnav.modules.context import Context, Move, Part


def respond(context: Context) -> Move:
    hello = phrases.greeting(context.understanding.text, context.now.astimezone().hour)
    if context.story:
        parts: list[Part] = [hello, phrases.WE_WERE_ON, context.headline(context.story), phrases.SHALL_I_GO_ON]
        return Move("GR", parts, context.state, offer=Offer("ST"))
    return Move("GR", [hello, phrases.WANT_THE_NEWS], context.state, offer=Offer("TP"))


def welcome(context: Context) -> Move:
    return Move("GR", [phrases.YOU_ARE_WELCOME], context.state, offer=Offer("TP"))


def farewell(context: Context) -> Move:
    return Move("GR", [phrases.GOODBYE], context.changed(ended=True, paused=True).state)
