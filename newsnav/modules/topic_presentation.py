"""TP: which story comes next, and its presentation."""

from dataclasses import replace
from datetime import timedelta

from newsnav.conversation.reply import Handover, Manners, Outcome, Reply, aside, hand_over
from newsnav.conversation.request import Request
from newsnav.conversation.segments import BREAK, segments
from newsnav.conversation.state import Offer, Scope, State
from newsnav.english.phrases import courtesy
from newsnav.english.phrases import programme as phrases
from newsnav.english.phrases import wishes as wish_phrases
from newsnav.index.records import Story
from newsnav.newsroom import finding, interests, roundups, wishes
from newsnav.newsroom.latest import latest
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.programme import SUBSTANCE, Programme
from newsnav.newsroom.running_order import Item
from newsnav.selection.narrator import Narrator


def respond(
    request: Request, state: State, story: Story | None, listener: ListenerNews, programme: Programme
) -> Outcome:
    """The next story: of the subject last asked for while that lasts, then of the programme, then of the rest."""
    if state.scope != Scope():
        if (item := programme.unplanned()) is None or not finding.is_worth_staying_for(item, state.scope, listener):
            ending = segments(phrases.end_of(finding.in_words(state.scope, listener)), BREAK)
            return Handover("TP", request, state.but(scope=Scope()), ending)
    else:
        if state.programme is None:
            programme.begin(headlines=False)
        item = next(programme.planned(), None)
        if item is None and programme.state.programme:
            rest, ended = programme.what_else(), programme.state.but(programme=())
            if request.act == "silence" or not rest:
                ending = segments(phrases.END_OF_MAIN_NEWS, rest)
                return Reply(ending, ended.but(paused=True), offer=Offer("TP"), found=request.act == "silence")
            return hand_over("next", ended, phrases.END_OF_MAIN_NEWS, phrases.HERE_IS_MORE)
        item = item or programme.unplanned()
    reply = programme.next_up(item)
    if request.act == "next" and request.text and state.last_action == "TP" and story:
        skipped = interests.learn(listener.memory.preferences, listener.headline(story.lead), interests.SKIPPED)
        return replace(reply, preferences=skipped)
    return reply


def start(state: State, listener: ListenerNews, programme: Programme) -> Reply:
    """newsnav speaks first."""
    programme.begin()
    reply = programme.next_up(next(programme.planned(), None) or programme.unplanned())
    hint = courtesy.HOW_TO_TALK if reply.found and not listener.memory.heard else ""
    hello = courtesy.hello(courtesy.daytime_at(listener.now.astimezone().hour))
    state = reply.state.but(left=state.left, read_from=state.read_from)
    return replace(reply, segments=segments(*reply.segments, hint), state=state, greeting=hello)


def opened(request: Request, state: State, listener: ListenerNews, programme: Programme) -> Reply:
    """A tapped story. The request's subject is its id or an article's URL."""
    story, article = listener.news.find(request.subject or ""), listener.news.by_url.get(request.subject or "")
    assert story is not None
    story = story.led_by(article) if article else finding.best_audible(story, listener)
    programme.state = state.but(scope=Scope())
    return _headline(story, programme)


def _headline(story: Story, programme: Programme) -> Reply:
    programme.dating_from_today().tell(Item(story), SUBSTANCE * (story.lead.notice == "retracted"), as_led=True)
    return programme.reply()


def news(request: Request, state: State, listener: ListenerNews, programme: Programme, narrator: Narrator) -> Outcome:
    """The programme, or the news of a subject, an outlet or a past day."""
    if (scope := finding.scope_of(request, listener)) != Scope():
        return finding.asked_for(scope, state, listener, programme, narrator)
    programme.state = state.but(scope=Scope())
    if request.day:  # today, so it is said again if the news is older
        programme.state = programme.state.but(newest_day=None)
        programme.admit_old_news(timedelta(days=1))
    if not state.programme:
        programme.begin(headlines=state.programme is None)
    return programme.next_up(next(programme.planned(), None) or programme.dating_from_today().unplanned())


def other_news(request: Request, state: State) -> Outcome:
    return hand_over(replace(request, act="next"), state.but(scope=Scope()))


def headlines(request: Request, state: State) -> Outcome:
    onward = replace(request, act="topic") if request.focus or request.day else "next"
    return hand_over(onward, state.but(headlines_only=True), phrases.HEADLINES_ONLY)


def pick(request: Request, state: State, listener: ListenerNews) -> Outcome:
    """ "The second one" of a row of stories. With no such row, it is a question about the story."""
    story = listener.news.story_at(state.in_row(request.position or 0))
    return hand_over("more", state.entering(story)) if story else hand_over(replace(request, act="question"), state)


def back(state: State, story: Story | None, listener: ListenerNews, programme: Programme) -> Outcome:
    trail = state.trail
    while trail and not listener.news.story_at(trail[-1]):
        trail = trail[:-1]
    if (previous := listener.news.story_at(trail[-1] if trail else state.left) or story) is None:
        return hand_over("news", state, courtesy.NOTHING_SAID)
    programme.state = state.but(article=None, trail=trail[:-1])
    return programme.retell(previous).after(phrases.GOING_BACK if previous != story else phrases.FIRST_STORY)


def saved(state: State, story: Story | None, listener: ListenerNews, programme: Programme) -> Reply:
    """Each request gives the next saved story. They stay saved until the listener lets them go."""
    stories = [found for mark in listener.memory.preferences.saved if (found := mark.story(listener.news))]
    if not stories:
        return aside(wish_phrases.NOTHING_SAVED, state)
    place = next((n + 1 for n, each in enumerate(stories) if story and each.id == story.id), 0) % len(stories)
    programme.dating_from_today().tell(Item(stories[place]), as_led=True)
    return programme.reply().after(wish_phrases.saved_story(place + 1, len(stories)))


MANNERS: Manners = {
    "start": start,
    "open": opened,
    "news": news,
    "topic": news,
    "latest": latest,
    "other_news": other_news,
    "headlines": headlines,
    "top": roundups.top,
    "missed": roundups.missed,
    "followed_news": roundups.followed_news,
    "budget": roundups.timed,
    "catch_up": roundups.story_so_far,
    "earlier": finding.story_meant,
    "repair": finding.story_meant,
    "pick": pick,
    "back": back,
    "saved": saved,
    "skip": wishes.skip,
    "schedule": wishes.schedule,
    "unschedule": wishes.unschedule,
    **dict.fromkeys(("rarer", "commoner"), wishes.change_taste),
    **dict.fromkeys(("mute", "mute_outlet"), wishes.mute),
    **dict.fromkeys(("unmute", "unmute_all"), wishes.unmute),
    **dict.fromkeys(("follow", "unfollow", "save", "unsave"), wishes.bookmark),
}
