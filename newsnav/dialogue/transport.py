"""Requests that work the player: yes, no, repeat, speed, pause, stop and undo. No module is chosen for them."""

import msgspec
from msgspec import structs

from newsnav.conversation.acts import ACTS
from newsnav.conversation.memory import FASTEST, SLOWEST, Preferences
from newsnav.conversation.reply import Handover, Manners, Outcome, Reply, aside, hand_over
from newsnav.conversation.request import Request
from newsnav.conversation.segments import segments
from newsnav.conversation.state import Change, Offer, State
from newsnav.dialogue.playback import segments_of
from newsnav.english.phrases import courtesy, wishes
from newsnav.index.records import Story
from newsnav.newsroom.listener_news import ListenerNews

SPEED_STEP = 1.15
SETTINGS = ("muted", "followed", "saved", "speed", "tastes", "episode")  # the preferences that "undo" puts back
_PLAIN_ACTS = {"TP": "next", "ST": "more", "QA": "question", "PP": "remark"}  # what an offer with no request means


def yes(state: State, story: Story | None, listener: ListenerNews) -> Outcome:
    offer = state.offer or Offer("ST" if story else "TP")
    if offered := listener.news.story_at(offer.article):
        state = state.entering(offered)
    return Handover(offer.action, offer.request or Request(_PLAIN_ACTS[offer.action]), state)


def no(request: Request, state: State, listener: ListenerNews) -> Outcome:
    offer = state.offer
    if offer and (other := listener.news.story_at(offer.otherwise)):
        return hand_over("more", state.entering(other))
    if state.last_action == "CO":
        lasting = offer and offer.request and ACTS[offer.request.act].lasting
        return Reply(segments(courtesy.ALL_RIGHT if lasting else courtesy.SAY_IT_AGAIN), state)
    if offer and offer.action == "TP":
        return Reply(segments(courtesy.STANDING_BY), state.but(paused=True))
    return hand_over(Request("next", request.text), state)


def repeat(state: State, listener: ListenerNews) -> Outcome:
    if (last := state.last_reply) is None:
        return hand_over("news", state, courtesy.NOTHING_SAID)
    again, sources = segments_of(last, listener.news), listener.sentences_at(last.sources)
    return Reply(again, state, sources, last.found, last.answer, state.offer, from_article=last.from_article)


def change_speed(request: Request, state: State, listener: ListenerNews) -> Outcome:
    way, preferences = ACTS[request.act].control or "", listener.memory.preferences
    speed = preferences.speed * SPEED_STEP if way == "faster" else preferences.speed / SPEED_STEP
    changed = structs.replace(preferences, speed=round(min(FASTEST, max(SLOWEST, speed)), 2))
    if request.act == "repeat_slower" and state.last_reply:
        return hand_over("repeat", state, preferences=changed)
    return aside((wishes.SPEED_LIMIT if changed == preferences else wishes.SPEED)[way], state, changed)


def pause(state: State) -> Reply:
    return aside(courtesy.HOLDING, state.but(paused=True))


def stop(state: State) -> Reply:
    return aside(courtesy.GOODBYE, state.but(ended=True, paused=True, undo=Change("ended", False)))


def enough(state: State) -> Reply:
    """ "That's plenty" in the middle of a long article ends the article. Said again, it ends the session."""
    if not (state.read_from and state.last_reply and state.last_reply.from_article):
        return stop(state)
    return Reply(segments(courtesy.ARTICLE_STOPPED), state.but(read_from=None, paused=True), offer=Offer("TP"))


def never_mind(state: State) -> Reply:
    return aside(courtesy.ALL_RIGHT, state.but(offer=None) if state.last_action == "CO" else state)


def undo(state: State, listener: ListenerNews) -> Outcome:
    change, state = state.undo, state.but(undo=None)
    if change is None:
        return aside(wishes.NOTHING_TO_UNDO, state)
    if change.setting == "ended":
        return hand_over("resume", state)
    if change.setting == "skipped":
        return aside(wishes.UNDONE["skipped"], state.but(skipped=tuple(change.before)))
    stored = msgspec.to_builtins(listener.memory.preferences) | {change.setting: change.before}
    return aside(wishes.UNDONE[change.setting], state, msgspec.convert(stored, Preferences))


def change_made(state: State, preferences: Preferences, reply: Reply) -> Change | None:
    """The setting that a reply changes, with its value in the state and the preferences before that reply."""
    after = reply.preferences or preferences
    for setting in SETTINGS:
        if getattr(after, setting) != getattr(preferences, setting):
            return Change(setting, msgspec.to_builtins(getattr(preferences, setting)))
    return Change("skipped", state.skipped) if reply.state.skipped != state.skipped else None


TRANSPORT: Manners = {
    "yes": yes,
    "no": no,
    "repeat": repeat,
    "pause": pause,
    "stop": enough,
    "farewell": stop,
    "undo": undo,
    "never_mind": never_mind,
    **dict.fromkeys(("slower", "faster", "repeat_slower"), change_speed),
}
