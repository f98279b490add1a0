"""TP: a headline that the listener has not heard, on the subject that they asked for if they named one."""

import re
from dataclasses import replace

from newsnav.answering.names import respell
from newsnav.conversation.memory import Heard
from newsnav.conversation.state import Offer, Scope
from newsnav.index.records import Sentence, Story
from newsnav.modules import phrases
from newsnav.modules.briefing import Item, news_in, upcoming
from newsnav.modules.context import Context, Move, Part
from newsnav.modules.story_knowledge import knowledge
from newsnav.newsroom import interests, subjects

HEADLINES_IN_A_ROW = 5
UPDATE_WORDS = 45
WORDS_A_MINUTE = 160
WORDS_A_STORY = 45  # after its headline, in a timed briefing
_ANY_NEWS = re.compile(r"\b(news|headlines?|else|other|different|subject|topic|new|happening)\b", re.IGNORECASE)


def respond(context: Context) -> Move:
    said, state = context.understanding, context.state
    day = subjects.day_asked(said.text, said.focus, context.today)
    if said.outlet and said.outlet == said.focus and subjects.is_absent_outlet(said.outlet, context.news):
        move = _instead(context.changed(scope=Scope()), Scope(day=day, outlet=_with_article(said.outlet, said.text)))
    elif said.focus or day:
        move = _asked_for(
            context,
            Scope(_with_article(said.focus, said.text), day, said.outlet if said.outlet != said.focus else None),
        )
    else:
        move = next_headline(context.changed(scope=Scope()) if _ANY_NEWS.search(said.text) else context)
    if said.text and not said.focus and state.last_action == "TP" and context.story:
        skipped = context.headline(context.story)
        return replace(move, preferences=interests.learn(context.memory.preferences, skipped, interests.SKIPPED))
    return move


def next_headline(context: Context) -> Move:
    """Go on with the briefing: within the subject last asked for, while that lasts."""
    scope = context.state.scope
    if scope != Scope() and not upcoming(context, scope):
        return next_headline(context.changed(scope=Scope())).after(phrases.end_of(scope, context.today))
    return _in_a_row(context, headlines=HEADLINES_IN_A_ROW if context.state.headlines_only else 1)


def timed_briefing(context: Context, minutes: float) -> Move:
    """Headlines, each with the heart of its story, for as long as the listener has."""
    return _in_a_row(context, words=round(minutes * WORDS_A_MINUTE * context.memory.preferences.speed))


def present(context: Context, story: Story, update: tuple[Sentence, ...] = ()) -> Move:
    """A story's headline, or what is new in it, and it becomes the current story."""
    before, state = context.story, context.state
    parts: list[Part] = []
    if story.lead.sample and not state.introduced:
        parts.append(phrases.SAMPLE_NOTICE)
    is_another_day = story.day != (before.day if before else context.today)
    day = phrases.day_name(story.day, context.today) if story.lead.dated and is_another_day else None
    if update:
        told = [sentence for sentence in update if sentence.position == 0][:1]
        told += context.choose([sentence for sentence in update if sentence.position], UPDATE_WORDS)
        parts += [phrases.update_from(story.lead.outlet), *(told or update[:1])]
    else:
        parts += [phrases.lead_in(story.outlets, day, repeated=bool(before and before.outlets == story.outlets))]
        parts += [context.headline(story)]
    entered = context.entering(story).changed(left=None, focuses=(), introduced=True)
    return Move("TP", parts, entered.state, offer=Offer("ST"))


def _with_article(focus: str | None, text: str) -> str | None:
    """So that it is read back as "the bridge"."""
    return (
        f"the {focus}" if focus and f"the {focus} ".casefold() in re.sub(r"[?.!,]|$", " ", text).casefold() else focus
    )


def _asked_for(context: Context, scope: Scope) -> Move:
    news = context.news
    if scope.subject and not subjects.resolve(scope.subject, news):
        respelt = respell(scope.subject, None, news)
        if respelt and subjects.resolve(respelt, news):
            scope = Scope(respelt, scope.day, scope.outlet)
    if upcoming(context, scope):
        return next_headline(context.changed(scope=scope))
    context = context.changed(scope=Scope())
    stranger = replace(context, memory=replace(context.memory, heard={}, by_article={}))
    if not (known := upcoming(stranger, scope)):
        return _instead(context, scope)
    is_topic = scope.subject and subjects.resolve(scope.subject, news).stories
    if is_topic and (told := context.choose(knowledge(context, known.story), WORDS_A_STORY)):
        parts = [phrases.only_more(scope, context.today), *phrases.attributed(told, context.said)]
        return Move("TP", parts, context.entering(known.story).state, offer=Offer("ST"))
    move = next_headline(context)
    return move.after(phrases.heard_all(scope, context.today), phrases.MEANWHILE if move.found else "")


def _instead(context: Context, scope: Scope) -> Move:
    """There is nothing within `scope`."""
    nearest = _nearest(context, scope.subject) if scope.subject else None
    move = present(context, *nearest) if nearest else next_headline(context)
    if move.found:
        move = move.after(phrases.NEAREST if nearest else phrases.MEANWHILE)
    return replace(move.after(phrases.nothing_on(scope, context.today)), found=False)


def _nearest(context: Context, subject: str) -> Item | None:
    """The subject on any other day or from any outlet, or else an unheard story that mentions it."""
    if item := upcoming(context, Scope(subject)):
        return item
    for article_id, _ in context.news.search.articles(subject.split(), 5, every=True):
        story = context.news.story_at(article_id)
        if story and (item := news_in(context, story, Scope())):
            return item
    return None


def _in_a_row(context: Context, *, headlines: int = 0, words: int = 0) -> Move:
    """So many headlines, or so many words of headlines and details."""
    parts: list[Part] = []
    while headlines > 0 or words > 0:
        item = upcoming(context, context.state.scope)
        if item is None:
            break
        move = present(context, *item)
        told = list(move.parts)
        after = _having_said(replace(context, state=move.state), told)
        if words and not item.update:
            room = min(WORDS_A_STORY, words - _length(told))
            details = after.choose(knowledge(after, item.story), room) if room > 0 else []
            if _length([*told, *details]) <= words:
                told += details
                after = _having_said(after, list(details))
        if words and parts and _length(told) > words:
            break
        parts += told
        context, headlines, words = after, headlines - 1, max(0, words - _length(told))
    if not parts:
        notice = phrases.OUT_OF_NEWS if context.news.stories else phrases.NO_NEWS
        return Move("TP", [notice], context.changed(paused=True).state, found=False)
    return Move("TP", parts, context.state, offer=Offer("TP" if context.state.headlines_only else "ST"))


def _having_said(context: Context, parts: list[Part]) -> Context:
    heard = [Heard.of(part, context.now) for part in parts if isinstance(part, Sentence)]
    return replace(context, memory=context.memory.adding(heard))


def _length(parts: list[Part]) -> int:
    return sum(len(phrases.spoken(part).split()) for part in parts)
