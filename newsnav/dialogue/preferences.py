"""Control phrases that change what is remembered of a listener: mutes, bookmarks and speaking speed."""

from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from newsnav.conversation.memory import FASTEST, MOST_BOOKMARKS, SLOWEST, Bookmark
from newsnav.conversation.state import Scope
from newsnav.index.records import Story
from newsnav.modules import phrases, topic_presentation
from newsnav.modules.context import Context, Move
from newsnav.newsroom import subjects

SPEED_STEP = 1.15
_OUTLET_WORDS = subjects.terms("outlet source site paper newspaper publisher feed channel")
_EVERYTHING = subjects.terms("all everything")
_SUBJECT_LABELS = {"PERSON", "ORG", "EVENT", "GPE", "LOC", "PRODUCT"}


def _note(context: Context, text: str, **changes: object) -> Move:
    preferences = structs.replace(context.memory.preferences, **changes) if changes else None
    return Move("GR", [text], context.state, preferences=preferences, aside=True)


def change_speed(context: Context) -> Move:
    control, speed = context.understanding.control or "", context.memory.preferences.speed
    wanted = round(min(FASTEST, max(SLOWEST, speed * SPEED_STEP if control == "faster" else speed / SPEED_STEP)), 2)
    return _note(context, (phrases.SPEED_LIMIT if wanted == speed else phrases.SPEED)[control], speed=wanted)


def _mute(context: Context) -> Move:
    name, muted = _named(context), context.memory.preferences.muted
    if name is None:
        return _note(context, phrases.MUTE_WHAT)
    if len(muted) >= MOST_BOOKMARKS:
        return _note(context, phrases.LIST_FULL)
    muted = (*(other for other in muted if subjects.terms(other) != subjects.terms(name)), name)
    move = _note(context, phrases.muted(name), muted=muted)
    context = replace(
        context, memory=replace(context.memory, preferences=move.preferences or context.memory.preferences)
    )
    if context.story and context.unmuted(context.story) is None:
        onward = topic_presentation.next_headline(context.changed(scope=Scope()))
        return replace(onward.after(*move.parts), preferences=move.preferences)
    return move


def _named(context: Context) -> str | None:
    """The subject that was named or, for "mute this", the current story's outlet or its leading name."""
    said, story = context.understanding, context.story
    if said.focus and subjects.terms(said.focus) - _OUTLET_WORDS:
        return said.focus[:200]
    if story is None:
        return None
    if subjects.terms(said.text) & _OUTLET_WORDS:
        return story.lead.outlet
    return next((e.text for e in context.headline(story).parsed.entities if e.label in _SUBJECT_LABELS), None)


def _unmute(context: Context) -> Move:
    said, muted = context.understanding, context.memory.preferences.muted
    if not muted:
        return _note(context, phrases.NOTHING_MUTED)
    if named := subjects.terms(said.focus or "") - _EVERYTHING:
        lifted = tuple(name for name in muted if subjects.terms(name) & named)
    else:
        lifted = muted if subjects.terms(said.text) & _EVERYTHING else muted[-1:]
    if not lifted:
        return _note(context, phrases.not_muted(muted))
    return _note(context, phrases.unmuted(lifted), muted=tuple(name for name in muted if name not in lifted))


def _bookmarking(field: str, done: str, *, adding: bool) -> Callable[[Context], Move]:
    def change(context: Context) -> Move:
        story = _story_named(context)
        if story is None:
            return _note(context, phrases.NO_STORY)
        marks = [mark for mark in getattr(context.memory.preferences, field) if not mark.marks(story)]
        if adding and len(marks) >= MOST_BOOKMARKS:
            return _note(context, phrases.LIST_FULL)
        return _note(context, done, **{field: (*marks, Bookmark.of(story)) if adding else tuple(marks)})

    return change


def _story_named(context: Context) -> Story | None:
    """The current story, unless the listener names another: "follow the bridge story"."""
    focus = context.understanding.focus
    about = subjects.resolve(focus, context.news).stories if focus else ()
    is_current = context.story and any(story.id == context.story.id for story in about)
    return context.story if is_current or not about else about[0]


def _read_saved(context: Context) -> Move:
    preferences = context.memory.preferences
    for mark in preferences.saved:
        if story := mark.story(context.news):
            rest = structs.replace(preferences, saved=tuple(other for other in preferences.saved if other != mark))
            return replace(topic_presentation.present(context, story).after(phrases.FROM_SAVED), preferences=rest)
    return _note(context, phrases.NOTHING_SAVED)


CONTROLS: dict[str, Callable[[Context], Move]] = {
    "mute": _mute,
    "unmute": _unmute,
    "follow": _bookmarking("followed", phrases.FOLLOWING, adding=True),
    "unfollow": _bookmarking("followed", phrases.NOT_FOLLOWING, adding=False),
    "save": _bookmarking("saved", phrases.SAVED, adding=True),
    "saved": _read_saved,
}
