"""Replies to a listener who names a subject, an outlet, a day or a story."""

from dataclasses import replace
from datetime import timedelta
from itertools import chain

from newsnav.answering.names import respell
from newsnav.conversation.memory import Memory, Preferences
from newsnav.conversation.reply import Outcome, Reply, aside, hand_over, not_found
from newsnav.conversation.request import Request
from newsnav.conversation.segments import Part, segments
from newsnav.conversation.state import Offer, Scope, State
from newsnav.english.phrases import programme as phrases
from newsnav.english.phrases.stories import back_to
from newsnav.index.names import mentions
from newsnav.index.records import Story
from newsnav.newsroom import interests, references, running_order, subjects
from newsnav.newsroom.attribution import attributed, day_of
from newsnav.newsroom.continuation import more_of
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.newsroom.programme import Programme
from newsnav.newsroom.running_order import Item, upcoming
from newsnav.selection.narrator import Narrator


def asked_for(scope: Scope, state: State, listener: ListenerNews, programme: Programme, narrator: Narrator) -> Outcome:
    if scope.subject and not subjects.resolve(scope.subject, listener.news):
        respelt = respell(scope.subject, None, listener.news)
        if respelt and subjects.resolve(respelt, listener.news):
            scope = Scope(respelt, scope.day, scope.outlet)
    programme.state, wanted = state.but(scope=scope), in_words(scope, listener)
    item = programme.dating_from_today().unplanned()
    state, topic = state.but(scope=Scope()), scope.subject
    topic = topic if topic and not scope.outlet and subjects.resolve(topic, listener.news).is_topic else None
    if topic and (heard := _heard_story_on(topic, item, state, listener)):
        return _take_up(heard, phrases.more_on(topic), state, listener, narrator)
    if item:
        return programme.next_up(item)
    if known := upcoming(replace(listener, memory=Memory(listener.memory.preferences)), scope):
        if topic:
            return _take_up(known.story, phrases.more_on(topic), state, listener, narrator)
        return Reply(segments(phrases.heard_all(wanted)), state, offer=Offer("TP"))
    anything = upcoming(replace(listener, memory=Memory(Preferences()), skipped=()), scope)
    is_plainly_on_it = anything and (topic is None or references.is_about(topic, anything.story, listener))
    if anything and is_plainly_on_it and (mute := listener.mute_hiding(anything.story)):
        return not_found(phrases.hidden_by(mute), state)
    if item := _nearest(scope, listener):
        programme.state = state
        return replace(programme.next_up(item).after(phrases.nothing(wanted), phrases.NEAREST), found=False)
    return not_found(phrases.nothing(wanted), state)


def _heard_story_on(topic: str, unheard: Item | None, state: State, listener: ListenerNews) -> Story | None:
    """A story that was just heard is meant if it has the topic in its headline, and no unheard story has.

    It is also meant if it is newer than the unheard story, or if its headline in a row is all that was heard.
    """
    news, heard = listener.news, references.recently_heard(state, listener)
    named = [story for story in heard if references.in_a_headline(topic, story, news) and listener.audible(story)]
    if unheard and references.in_a_headline(topic, unheard.story, news):
        headlined = (each for each in named if all(heard.headline for heard in listener.memory.on(each.articles)))
        newer = (story for story in named if story.day > unheard.story.day)
        return next(chain((story for story in headlined if story.lead.id in state.row), newer), None)
    if named or unheard or subjects.resolve(topic, news):
        return next(iter(named), None)
    return next(iter(references.stories_meant(topic, state, listener)), None)


def _take_up(story: Story, opening: str, state: State, listener: ListenerNews, narrator: Narrator) -> Reply:
    """Go on with a story that the listener knows, from its latest article if it has moved on since."""
    audible = listener.audible(story) or story
    latest = best_audible(story, listener)
    has_moved_on = day_of(latest.lead) > day_of(story.lead) and latest.lead.title_key not in listener.memory.heard
    if has_moved_on:
        programme = Programme(state.but(scope=Scope()), listener, narrator)
        programme.dating_from_today().tell(Item(latest), as_led=True)
        return programme.reply().after(phrases.THE_LATEST)
    story = story if story.lead in audible.articles else latest
    state = state.entering(story).but(left=None, scope=Scope())
    if told := more_of(story, state, listener, narrator):
        return Reply(segments(opening, *attributed(told, None, listener.today)), state, offer=Offer("ST"))
    return Reply(segments(phrases.heard_all_of(interests.leading_name(story, listener.news))), state, offer=Offer("TP"))


def _nearest(scope: Scope, listener: ListenerNews) -> Item | None:
    """The subject on any day and from any outlet, or a story about an outlet that the listener does not take."""
    if scope.subject:
        return upcoming(listener, Scope(scope.subject)) if scope.day or scope.outlet else None
    if scope.outlet is None or subjects.outlets_called(scope.outlet, listener.news):
        return None
    item = upcoming(listener, Scope(scope.outlet))
    return item if item and mentions(item.story.lead.title, scope.outlet, listener.news) else None


def in_words(scope: Scope, listener: ListenerNews) -> str:
    return phrases.wanted(scope.subject, scope.outlet, scope.day, listener.today)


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
    meant = [each if listener.memory.knows(each) else best_audible(each, listener) for each in meant]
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
        return not_found(phrases.hidden_by(mute), state)
    programme.state = state.but(scope=Scope())
    programme.dating_from_today().tell(Item(meant[0]), as_led=True)
    return programme.reply().after(phrases.SORRY * is_repair)


def best_audible(story: Story, listener: ListenerNews) -> Story:
    return running_order.with_best_lead(listener.audible(story) or story, listener)


def is_worth_staying_for(item: Item, scope: Scope, listener: ListenerNews) -> bool:
    """ "Next" stays with a topic for its recent reports, and not for every article that touches on it."""
    if scope.subject is None or scope.day or not subjects.resolve(scope.subject, listener.news).is_topic:
        return True
    is_recent = next(iter(listener.news.days)) - item.story.day < timedelta(days=running_order.PROGRAMME_DAYS)
    return is_recent and not all(article.opinion for article in item.story.articles)
