"""GR: a greeting, or a reply to thanks."""

from newsnav.conversation.reply import Manners, Reply
from newsnav.conversation.request import Request
from newsnav.conversation.segments import segments
from newsnav.conversation.state import Offer, State
from newsnav.english.phrases import courtesy
from newsnav.index.records import Story
from newsnav.newsroom.listener_news import ListenerNews


def respond(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Reply:
    hello = courtesy.VERY_WELL if request.act == "how_are_you" else courtesy.hello(request.daytime)
    if story and (state.programme is not None or not request.daytime):
        where = segments(courtesy.WE_WERE_ON, listener.headline(story.lead), courtesy.SHALL_I_GO_ON)
        return Reply(where, state, offer=Offer("ST"), greeting=hello)
    return Reply(segments(courtesy.WANT_THE_NEWS), state, offer=Offer("TP", Request("news")), greeting=hello)


def thanks(state: State) -> Reply:
    return Reply(segments(courtesy.YOU_ARE_WELCOME), state, offer=Offer("TP"))


MANNERS: Manners = {"thanks": thanks}
