"""Wishes about which stories come: mutes, skips, tastes, bookmarks and the daily episode."""

from typing import Literal

from msgspec.structs import replace

from newsnav.conversation.memory import MOST_BOOKMARKS, Bookmark, Preferences, Schedule
from newsnav.conversation.reply import Outcome, aside, hand_over
from newsnav.conversation.request import Request
from newsnav.conversation.state import Scope, State
from newsnav.english.phrases import stories as story_phrases
from newsnav.english.phrases import wishes as phrases
from newsnav.english.phrases.grammar import read_back
from newsnav.english.phrases.programme import nothing, wanted
from newsnav.index.records import Story
from newsnav.newsroom import mutes, references, subjects
from newsnav.newsroom.interests import leading_name
from newsnav.newsroom.listener_news import ListenerNews

LONGEST_NAME = 200  # characters
MOST_TASTES, MOST_SKIPPED = 50, 50
STRONGEST_TASTE = 2  # wishes in one direction that count
USUAL_EPISODE, LONGEST_BRIEFING = 10.0, 30.0  # minutes

BookmarkList = Literal["followed", "saved"]


def _named(request: Request, story: Story | None, listener: ListenerNews) -> str | None:
    """The subject that was named or, for "mute this", the name that the current story is known by."""
    if request.focus:
        return request.focus[:LONGEST_NAME]
    if story is None:
        return None
    return story.lead.outlet if request.act == "mute_outlet" else leading_name(story, listener.news)


def mute(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Outcome:
    name, preferences, news = _named(request, story, listener), listener.memory.preferences, listener.news
    if name is None:
        return aside(phrases.MUTE_WHAT, state)
    if len(others := mutes.without(preferences.muted, name)) >= MOST_BOOKMARKS:
        return aside(phrases.LIST_FULL, state)
    preferences, subject = replace(preferences, muted=(*others, name)), subjects.resolve(name, news)
    if subject.outlets:
        done = phrases.muted_outlets(sorted(subject.outlets))
    elif subject.opinion:
        done = phrases.MUTED_OPINION
    elif subject.is_topic:
        done = phrases.muted_topic(name, len(mutes.hidden_by(name, news)))
    else:
        done = phrases.muted_section(name)
    if story and mutes.unmuted(Story(story.id, (story.lead,)), [name], news) is None:
        return hand_over("next", state.but(scope=Scope()), done, preferences=preferences)
    return aside(done, state, preferences)


def unmute(request: Request, state: State, listener: ListenerNews) -> Outcome:
    preferences, name = listener.memory.preferences, request.focus
    muted = preferences.muted
    if request.act == "unmute_all":
        lifted = (*muted, *state.skipped)
    elif name is None:
        lifted = muted[-1:]
    else:
        left_out = listener.left_out
        lifted = tuple(other for other in left_out if mutes.same_subject(other, name))
        lifted = lifted or tuple(other for other in left_out if _overlap(name, other, listener))
    if not lifted:
        return aside(phrases.not_muted(muted) if muted else phrases.NOTHING_MUTED, state)
    state = state.but(skipped=tuple(other for other in state.skipped if other not in lifted))
    kept = tuple(other for other in muted if other not in lifted)
    return aside(phrases.unmuted(lifted), state, replace(preferences, muted=kept))


def _overlap(one: str, other: str, listener: ListenerNews) -> bool:
    """They share a word, or they name one outlet or one section."""
    first, second = (subjects.resolve(name, listener.news) for name in (one, other))
    shared_words = subjects.terms(one) & subjects.terms(other)
    return bool(shared_words or first.outlets & second.outlets or first.categories & second.categories)


def skip(request: Request, state: State) -> Outcome:
    """Leave a subject out for this sitting, and go on."""
    if request.focus is None:
        return hand_over("next", state)
    name = request.focus[:LONGEST_NAME]
    skipped = (*mutes.without(state.skipped, name), name)[-MOST_SKIPPED:]
    return hand_over("next", state.but(skipped=skipped, scope=Scope()), phrases.skipping([name]))


def change_taste(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Outcome:
    name, more = _named(request, story, listener) or (story and story.lead.category), request.act == "commoner"
    if not name:
        return hand_over("more" if more else "next", state)
    preferences = listener.memory.preferences
    before = sum(weight for other, weight in preferences.tastes.items() if mutes.same_subject(other, name))
    tastes = {other: preferences.tastes[other] for other in mutes.without(preferences.tastes, name)[1 - MOST_TASTES :]}
    tastes[name] = min(max(before, 0) + 1, STRONGEST_TASTE) if more else max(min(before, 0) - 1, -STRONGEST_TASTE)
    preferences, done = replace(preferences, tastes=tastes), phrases.taste(read_back(name), more=more)
    state = state.but(programme=None) if state.programme else state  # it is planned again, with the new taste
    if story and not more and subjects.resolve(name, listener.news).covers(story):
        return hand_over("next", state.but(scope=Scope()), done, preferences=preferences)
    return aside(done, state, preferences)


# By act: the list, whether the story is added to it, what is said, and what is said if it was not on the list.
_BOOKMARKING: dict[str, tuple[BookmarkList, bool, str, str]] = {
    "follow": ("followed", True, phrases.FOLLOWING, phrases.FOLLOWING),
    "unfollow": ("followed", False, phrases.NOT_FOLLOWING, phrases.WAS_NOT_FOLLOWING),
    "save": ("saved", True, phrases.SAVED, phrases.SAVED),
    "unsave": ("saved", False, phrases.UNSAVED, phrases.WAS_NOT_SAVED),
}


def bookmark(request: Request, state: State, story: Story | None, listener: ListenerNews) -> Outcome:
    """The current story, unless the listener names another: "follow the bridge story"."""
    field, adding, done, was_absent = _BOOKMARKING[request.act]
    preferences = listener.memory.preferences
    marks: tuple[Bookmark, ...] = getattr(preferences, field)
    if request.position is not None:
        story = listener.news.story_at(state.in_row(request.position)) or story
    elif request.subject:
        named = [mark.story(listener.news) for mark in marks if not adding]
        found = [each for each in named if each and references.is_about(request.subject, each, listener)]
        if not (found := found or references.stories_meant(request.subject, state, listener)):
            return aside(nothing(wanted(request.subject, None, None, listener.today)), state)
        story = found[0]
    if story is None:
        return aside(story_phrases.NO_STORY, state)
    others = tuple(mark for mark in marks if not mark.marks(story))
    if adding and len(others) >= MOST_BOOKMARKS:
        return aside(phrases.LIST_FULL, state)
    changed: Preferences = replace(preferences, **{field: (*others, Bookmark.of(story)) if adding else others})
    said = was_absent if others == marks else done
    return aside(phrases.naming(said, listener.headline(story.lead).parsed.spoken), state, changed)


def schedule(request: Request, state: State, listener: ListenerNews) -> Outcome:
    preferences = listener.memory.preferences
    before = preferences.episode
    if (at := request.at or (before.at if before else None)) is None:
        return aside(phrases.AT_WHAT_TIME, state)
    minutes = min(max(1.0, request.minutes or (before.minutes if before else USUAL_EPISODE)), LONGEST_BRIEFING)
    return aside(phrases.scheduled(at, minutes), state, replace(preferences, episode=Schedule(at, minutes)))


def unschedule(state: State, listener: ListenerNews) -> Outcome:
    preferences = listener.memory.preferences
    done = phrases.UNSCHEDULED if preferences.episode else phrases.NOT_SCHEDULED
    return aside(done, state, replace(preferences, episode=None))
