"""TP: which story comes next, and its presentation."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice

from newsnav.answering.names import respell
from newsnav.conversation.memory import Memory, Preferences
from newsnav.conversation.reply import Handover, Manners, Outcome, Reply, aside, hand_over
from newsnav.conversation.request import Request
from newsnav.conversation.segments import BREAK, Part, segments
from newsnav.conversation.state import Offer, Scope, State
from newsnav.english.phrases import courtesy
from newsnav.english.phrases import programme as phrases
from newsnav.english.phrases import wishes as wish_phrases
from newsnav.english.phrases.grammar import read_back
from newsnav.english.phrases.stories import back_to
from newsnav.index.names import mentions
from newsnav.index.records import Story
from newsnav.newsroom import interests, references, running_order, subjects, wishes
from newsnav.newsroom.attribution import attributed, timeline
from newsnav.newsroom.catch_up import catch_up
from newsnav.newsroom.continuation import more_of
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.programme import Programme
from newsnav.newsroom.running_order import Item, upcoming
from newsnav.selection.narrator import Narrator

HEADLINES_IN_A_ROW = 5
USUAL_TOP, MOST_TOP, MOST_MISSED = 3, 10, 4  # stories
BRIEF = 25  # words after each headline, in a reply with several stories
USUAL_BRIEFING = 2.0  # minutes
WORDS = 45
PAUSE_BETWEEN_SITTINGS = timedelta(hours=1)


def respond(
    request: Request, state: State, story: Story | None, listener: ListenerNews, programme: Programme
) -> Outcome:
    """The next story: of the subject last asked for while that lasts, then of the programme, then of the rest."""
    if state.scope != Scope():
        if (item := programme.unplanned()) is None:
            ending = segments(phrases.end_of(_wanted(state.scope, listener)), BREAK)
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
    reply = _next(item, programme)
    if request.act == "next" and request.text and state.last_action == "TP" and story:
        skipped = interests.learn(listener.memory.preferences, listener.headline(story.lead), interests.SKIPPED)
        return replace(reply, preferences=skipped)
    return reply


def _next(item: Item | None, programme: Programme) -> Reply:
    """That story or, for a listener who wants just the headlines, a row of them that starts with it."""
    if not programme.state.headlines_only:
        if item:
            programme.tell(item)
        return programme.reply()
    for _ in range(HEADLINES_IN_A_ROW):
        if item:
            programme.tell(item, 0)
            item = (programme.state.scope == Scope() and next(programme.planned(), None)) or programme.unplanned()
    return programme.reply("TP")


def start(state: State, listener: ListenerNews, programme: Programme) -> Reply:
    """newsnav speaks first."""
    programme.begin()
    reply = _next(next(programme.planned(), None) or programme.unplanned(), programme)
    hint = courtesy.HOW_TO_TALK if reply.found and not listener.memory.heard else ""
    hello = courtesy.hello(courtesy.daytime_at(listener.now.astimezone().hour))
    state = reply.state.but(left=state.left, read_from=state.read_from)
    return replace(reply, segments=segments(*reply.segments, hint), state=state, greeting=hello)


def opened(request: Request, state: State, listener: ListenerNews, programme: Programme) -> Reply:
    """A tapped story. The request's subject is its id or an article's URL."""
    story, article = listener.news.find(request.subject or ""), listener.news.by_url.get(request.subject or "")
    assert story is not None
    story = (
        story.led_by(article) if article else running_order.with_best_lead(listener.audible(story) or story, listener)
    )
    programme.state = state.but(scope=Scope())
    return _headline(story, programme)


def _headline(story: Story, programme: Programme) -> Reply:
    programme.dating_from_today().tell(Item(story), WORDS * (story.lead.notice == "retracted"), as_led=True)
    return programme.reply()


def news(request: Request, state: State, listener: ListenerNews, programme: Programme, narrator: Narrator) -> Outcome:
    """The programme, or the news of a subject, an outlet or a past day."""
    day = request.day if request.day != listener.today else None
    if request.focus or day:
        subject = request.subject and read_back(request.subject, definite=request.definite)
        outlet = request.outlet and read_back(request.outlet, definite=request.definite and not subject)
        return _asked_for(Scope(subject, day, outlet), state, listener, programme, narrator)
    programme.state = state.but(scope=Scope())
    if request.day:  # today, so it is said again if the news is older
        programme.state = programme.state.but(newest_day=None)
        programme.admit_old_news(timedelta(days=1))
    if not state.programme:
        programme.begin(headlines=state.programme is None)
    return _next(next(programme.planned(), None) or programme.dating_from_today().unplanned(), programme)


def _asked_for(scope: Scope, state: State, listener: ListenerNews, programme: Programme, narrator: Narrator) -> Outcome:
    if scope.subject and not subjects.resolve(scope.subject, listener.news):
        respelt = respell(scope.subject, None, listener.news)
        if respelt and subjects.resolve(respelt, listener.news):
            scope = Scope(respelt, scope.day, scope.outlet)
    programme.state, wanted = state.but(scope=scope), _wanted(scope, listener)
    item = programme.dating_from_today().unplanned()
    state, topic = state.but(scope=Scope()), scope.subject
    topic = topic if topic and not scope.outlet and subjects.resolve(topic, listener.news).is_topic else None
    if topic and (heard := _heard_story_on(topic, item, state, listener)):
        return _take_up(heard, phrases.more_on(topic), state, listener, narrator)
    if item:
        return _next(item, programme)
    if known := upcoming(replace(listener, memory=Memory(listener.memory.preferences)), scope):
        if topic:
            return _take_up(known.story, phrases.more_on(topic), state, listener, narrator)
        return Reply(segments(phrases.heard_all(wanted)), state, offer=Offer("TP"))
    anything = upcoming(replace(listener, memory=Memory(Preferences()), skipped=()), scope)
    if anything and (mute := listener.mute_hiding(anything.story)):
        return replace(aside(phrases.hidden_by(mute), state), found=False)
    if item := _nearest(scope, listener):
        programme.state = state
        return replace(_next(item, programme).after(phrases.nothing(wanted), phrases.NEAREST), found=False)
    return replace(aside(phrases.nothing(wanted), state), found=False)


def _heard_story_on(topic: str, unheard: Item | None, state: State, listener: ListenerNews) -> Story | None:
    """A story that was just heard is meant if it has the topic in its headline, and no unheard story has.

    One whose headline is all that was heard is meant in any case.
    """
    news, heard = listener.news, references.recently_heard(state, listener)
    named = [story for story in heard if references.in_a_headline(topic, story, news) and listener.audible(story)]
    if unheard and references.in_a_headline(topic, unheard.story, news):
        named = [story for story in named if all(each.headline for each in listener.memory.on(story.articles))]
        return next((story for story in named if story.lead.id in state.row), None)
    if named or unheard or subjects.resolve(topic, news):
        return next(iter(named), None)
    return next(iter(references.stories_meant(topic, state, listener)), None)


def _take_up(story: Story, opening: str, state: State, listener: ListenerNews, narrator: Narrator) -> Reply:
    """Go on with a story that the listener knows. If they have heard all of it, its headline shows which it is."""
    state = state.entering(story).but(left=None, scope=Scope())
    if told := more_of(story, state, listener, narrator):
        return Reply(segments(opening, *attributed(told, None, listener.today)), state, offer=Offer("ST"))
    return Reply(segments(phrases.HEARD_IT_ALL, listener.headline(story.lead)), state, offer=Offer("TP"))


def _nearest(scope: Scope, listener: ListenerNews) -> Item | None:
    """The subject on any day and from any outlet, or a story about an outlet that the listener does not take."""
    if scope.subject:
        return upcoming(listener, Scope(scope.subject)) if scope.day or scope.outlet else None
    if scope.outlet is None or subjects.outlets_called(scope.outlet, listener.news):
        return None
    item = upcoming(listener, Scope(scope.outlet))
    return item if item and mentions(item.story.lead.title, scope.outlet, listener.news) else None


def _wanted(scope: Scope, listener: ListenerNews) -> str:
    return phrases.wanted(scope.subject, scope.outlet, scope.day, listener.today)


def other_news(request: Request, state: State) -> Outcome:
    return hand_over(replace(request, act="next"), state.but(scope=Scope()))


def headlines(request: Request, state: State) -> Outcome:
    onward = replace(request, act="topic") if request.focus or request.day else "next"
    return hand_over(onward, state.but(headlines_only=True), phrases.HEADLINES_ONLY)


def top(request: Request, state: State, listener: ListenerNews, programme: Programme) -> Reply:
    """The top stories are what they are, whether or not the listener has heard them."""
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
        programme.tell(item, BRIEF if count <= HEADLINES_IN_A_ROW and not state.headlines_only else 0)
    return programme.reply("TP" if count > 1 else "ST")


def missed(state: State, listener: ListenerNews, programme: Programme) -> Reply:
    since = _last_listened(state, listener)
    items = [*running_order.followed(listener), *running_order.ranked(listener, Scope(), 3 * MOST_MISSED)]
    new = [item for item in items if since is None or any(each.first_seen > since for each in item.story.articles)]
    if since and not new:
        failing = phrases.feeds_failing(*listener.feeds)
        return Reply(segments(phrases.NOTHING_NEW, failing), state, found=False, offer=Offer("TP"))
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
    programme.fill(min(request.minutes or USUAL_BRIEFING, wishes.LONGEST_BRIEFING))
    programme.say(BREAK, phrases.END_OF_BRIEFING)
    reply = programme.reply("TP")
    return replace(reply, state=reply.state.but(paused=True))


def _is_in_the_news(name: str, listener: ListenerNews) -> bool:
    subject = subjects.resolve(name, listener.news)
    return not subject.is_topic or any(references.is_about(name, story, listener) for story in subject.stories[:3])


def followed_news(state: State, listener: ListenerNews, programme: Programme) -> Reply:
    if not listener.memory.preferences.followed:
        return aside(wish_phrases.following([]), state)
    for item in islice(running_order.followed(listener), MOST_MISSED):
        programme.tell(item, BRIEF)
    return (
        programme.reply() if programme.segments else replace(aside(wish_phrases.NO_FOLLOWED_NEWS, state), found=False)
    )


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
    return Reply(segments(phrases.catching_up(spoken, request.since, listener.today), *told), state, offer=Offer("ST"))


def story_meant(
    request: Request,
    state: State,
    story: Story | None,
    listener: ListenerNews,
    programme: Programme,
    narrator: Narrator,
) -> Outcome:
    """ "The execution one", or "no, I meant the tax story"."""
    is_repair = request.act == "repair"
    if request.subject is None:
        return aside(phrases.WHICH_STORY, state) if is_repair else hand_over("back", state)
    meant = references.stories_meant(request.subject, state, listener, but=story if is_repair else None)
    if not meant:
        return hand_over(replace(request, act="topic"), state)
    meant = [each if listener.memory.knows(each) else _best(each, listener) for each in meant]
    if len(meant) > 1:
        one, other = (each.lead for each in meant)
        asking: list[Part] = [
            phrases.DID_YOU_MEAN,
            listener.headline(one),
            phrases.OR_THIS_ONE,
            listener.headline(other),
        ]
        offer = Offer("ST", article=one.id, otherwise=other.id)
        return Reply(
            segments(*asking, phrases.WHICH_OF_THEM), state.entering(meant[0]).but(row=(one.id, other.id)), offer=offer
        )
    if listener.memory.knows(meant[0]):
        opening = back_to(interests.leading_name(meant[0], listener.news))
        return _take_up(meant[0], opening, state, listener, narrator).after(phrases.SORRY * is_repair)
    if mute := listener.mute_hiding(meant[0]):
        return replace(aside(phrases.hidden_by(mute), state), found=False)
    programme.state = state.but(scope=Scope())
    programme.dating_from_today().tell(Item(meant[0]), as_led=True)
    return programme.reply().after(phrases.SORRY * is_repair)


def _best(story: Story, listener: ListenerNews) -> Story:
    return running_order.with_best_lead(listener.audible(story) or story, listener)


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
    return _headline(previous, programme).after(phrases.GOING_BACK if previous != story else phrases.FIRST_STORY)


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
    "other_news": other_news,
    "headlines": headlines,
    "top": top,
    "missed": missed,
    "followed_news": followed_news,
    "budget": timed,
    "catch_up": story_so_far,
    "earlier": story_meant,
    "repair": story_meant,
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
