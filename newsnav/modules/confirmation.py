"""CO: ask whether the likeliest request is the one that was meant. The offer carries it out on a yes."""

from newsnav.conversation.acts import ACTS
from newsnav.conversation.reply import Manners, Reply
from newsnav.conversation.request import Request
from newsnav.conversation.segments import segments
from newsnav.conversation.state import Offer, State
from newsnav.english.phrases import courtesy
from newsnav.english.phrases.grammar import read_back


def respond(request: Request, state: State) -> Reply:
    act = ACTS[request.act]
    kind = request.act if request.act in courtesy.CONFIRMED_BY_NAME else act.intent
    if kind in courtesy.CONFIRMED_BY_NAME and (kind == request.act or not act.transport):
        question = courtesy.confirm(kind, request.focus and read_back(request.focus, definite=request.definite))
    else:
        question = courtesy.confirm_words(request.text)
    return Reply(segments(question), state, offer=Offer(act.intent, request))


MANNERS: Manners = {}
