"""Replies with several stories: the top few, what was missed, a timed briefing and a catch-up."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice

from newsnav.answering.names import respell
from newsnav.conversation.memory import Memory
from newsnav.conversation.reply import Outcome, Reply, aside, hand_over, not_found
from newsnav.conversation.request import Request
from newsnav.conversation.segments import BREAK, segments, words_in
from newsnav.conversation.state import Offer, Scope, State
from newsnav.english.phrases import programme as phrases
from newsnav.english.phrases import wishes as wish_phrases
from newsnav.english.phrases.grammar import read_back
from newsnav.index.front_page import Kind, is_reported, kind_of
from newsnav.newsroom import references, running_order, subjects, wishes
from newsnav.newsroom.attribution import timeline
from newsnav.newsroom.catch_up import catch_up
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.programme import WORDS_A_MINUTE, Programme
from newsnav.newsroom.running_order import Item
from newsnav.selection.narrator import Narrator

USUAL_TOP, MOST_TOP, MOST_MISSED = 3, 10, 4  # stories
MOST_WITH_SUBSTANCE = 5  # top stories; more come as bare headlines
BRIEF = 25  # words after each headline
USUAL_BRIEFING = 2.0  # minutes
SHORT = 0.6  # of the time asked for: a briefing that ends sooner says why
PAUSE_BETWEEN_SITTINGS = timedelta(hours=1)


def top(request: Request, state: State, listener: ListenerNews, programme: Programme) -> Outcome:
    """The top stories are what they are, whether or not the listener has heard them."""
    if request.since and request.since < listener.today:
        return hand_over(replace(request, act="catch_up"), state)
    count = min(max(1, request.number or USUAL_TOP), MOST_TOP)
    section = (
        request.subject if request.subject and not subjects.resolve(request.subject, listener.news).is_topic else None
    )
    stranger = replace(listener, memory=Memory(listener.memory.preferences))
    items = running_order.ranked(
        stranger, Scope(section, request.day if request.day != listener.today else None), count
    )
    programme.state = state.but(scope=Scope())
    programme.dating_from_today().admit_old_news(timedelta(days=2))
    programme.say(phrases.top_stories(len(items)))
    for item in items:
        asked_for = Item(running_order.with_best_lead(item.story, listener), again=True)
        programme.tell(asked_for, BRIEF if count <= MOST_WITH_SUBSTANCE and not state.headlines_only else 0)
    return programme.reply("TP" if count > 1 else "ST")


def missed(state: State, listener: ListenerNews, programme: Programme) -> Reply:
    since = _last_listened(state, listener)
    items = [*running_order.followed(listener), *running_order.ranked(listener, Scope(), 3 * MOST_MISSED)]
    new = [item for item in items if since is None or any(each.first_seen > since for each in item.story.articles)]
    if since and not new:
        failing = phrases.feeds_failing(*listener.feeds)
        return Reply(segments(phrases.NOTHING_NEW, failing), state, found=False, offer=Offer("TP"))
    if since and all(kind_of(item.story) == Kind.OPINION for item in new):
        return Reply(segments(phrases.ONLY_COMMENT), state, found=False, offer=Offer("TP"))
    new = [item for item in new if item.update or is_reported(item.story)] or new
    programme.state = state.but(scope=Scope())
    programme.dating_from_today().say(
        phrases.since_you_listened(since.astimezone().date(), listener.today) if since else phrases.THE_MAIN_NEWS_SO_FAR
    )
    for item in list({item.story.id: item for item in new}.values())[:MOST_MISSED]:
        programme.tell(item, BRIEF)
    return programme.reply("TP")


def _last_listened(state: State, listener: ListenerNews) -> datetime | None:
    """When they last heard something before this session, or before a long pause within it."""
    later = listener.now
    for at in sorted({heard.at for heard in listener.memory.heard.values()}, reverse=True):
        if later - at > PAUSE_BETWEEN_SITTINGS or (state.last_listened and at <= state.last_listened):
            return at
        later = at
    return None


def timed(request: Request, state: State, programme: Programme) -> Reply:
    is_named = request.subject and _is_in_the_news(request.subject, programme.listener)
    programme.state = state.but(scope=Scope(request.subject if is_named else None, None, request.outlet))
    listener, minutes = programme.listener, min(request.minutes or USUAL_BRIEFING, wishes.LONGEST_BRIEFING)
    programme.fill(minutes)
    is_short = words_in(programme.segments) < SHORT * minutes * WORDS_A_MINUTE
    programme.say(BREAK, phrases.BRIEFING_RAN_OUT if is_short else phrases.END_OF_BRIEFING)
    reply = programme.reply("TP")
    if reply.found and not is_named and running_order.has_heard_the_top(listener):
        reply = reply.after(phrases.NOT_HEARD_YET)
    return replace(reply, state=reply.state.but(paused=True))


def _is_in_the_news(name: str, listener: ListenerNews) -> bool:
    subject = subjects.resolve(name, listener.news)
    return not subject.is_topic or any(references.is_about(name, story, listener) for story in subject.stories[:3])


def followed_news(state: State, listener: ListenerNews, programme: Programme) -> Reply:
    if not listener.memory.preferences.followed:
        return aside(wish_phrases.following([]), state)
    for item in islice(running_order.followed(listener), MOST_MISSED):
        programme.tell(item, BRIEF)
    return programme.reply() if programme.segments else not_found(wish_phrases.NO_FOLLOWED_NEWS, state)


def story_so_far(request: Request, state: State, listener: ListenerNews, narrator: Narrator) -> Outcome:
    name, news = request.subject, listener.news
    if name is None and request.since is None:
        return hand_over(replace(request, act="missed"), state)
    if name and not subjects.resolve(name, news):
        name = respell(name, None, news) or name
    steps = catch_up(name, request.since, news, listener.memory, lambda s: listener.audible(s, [name]), narrator)
    if not steps:
        return hand_over(replace(request, act="topic" if name else "missed"), state)
    spoken = name and read_back(name, definite=request.definite)
    told = timeline([step.sentences for step in steps], listener.today, ends_on_latest=name is not None)
    row = tuple(step.sentences[0].article.id for step in steps)
    latest = news.story_at(row[-1])
    assert latest is not None
    state = state.entering(latest).but(row=row, scope=Scope(spoken), left=None)
    main = subjects.resolve(name, news).stories[:MOST_MISSED] if name else []
    is_retold = any(listener.knows(news.story_of(step.sentences[0].article)) for step in steps)
    is_partly_known = any(map(listener.knows, main)) and not is_retold
    opening = phrases.catching_up(spoken, request.since, listener.today, partly_known=is_partly_known)
    return Reply(segments(opening, *told), state, offer=Offer("ST"))
