"""Control phrases that steer the dialogue. They work in any state, and the policy is not asked."""

import re
from collections.abc import Callable
from dataclasses import replace

from newsnav.conversation.state import Offer
from newsnav.dialogue import preferences
from newsnav.index.records import Sentence
from newsnav.modules import greeting, phrases, story_telling, topic_presentation
from newsnav.modules.context import Context, Move
from newsnav.modules.registry import MODULES

LONGEST_BRIEFING = 30.0  # minutes
USUAL_BRIEFING = 2.0
_AGAIN = re.compile(r"\b(again|repeat)\b", re.IGNORECASE)


def _yes(context: Context) -> Move:
    offer = context.state.offer or Offer("ST" if context.story else "TP")
    if story := context.news.story_at(offer.article):
        context = context.entering(story)
    meant = replace(context.understanding, text=offer.text, focus=offer.focus)
    return MODULES[offer.action](replace(context, understanding=meant))


def _no(context: Context) -> Move:
    state = context.state
    if state.last_action == "CO":
        return Move("GR", [phrases.SAY_IT_AGAIN], state)
    if state.offer and state.offer.action == "TP":
        return Move("GR", [phrases.STANDING_BY], context.changed(paused=True).state)
    declined = replace(context.understanding, focus=None)
    return topic_presentation.respond(replace(context, understanding=declined))


def _repeat(context: Context) -> Move:
    last = context.state.last_reply
    if last is None:
        return _instead(context, phrases.NOTHING_SAID)
    return Move(last.action, [last.text], context.state, _last_sources(context), last.found, last.answer, aside=True)


def _speed(context: Context) -> Move:
    """ "Say that again, slower" is both."""
    changed = preferences.change_speed(context)
    if context.state.last_reply and _AGAIN.search(context.understanding.text):
        return replace(_repeat(context), preferences=changed.preferences)
    return changed


def _back(context: Context) -> Move:
    trail = context.state.trail
    while trail and not context.news.story_at(trail[-1]):
        trail = trail[:-1]
    story = context.news.story_at(trail[-1]) if trail else context.story
    if story is None:
        return _instead(context, phrases.NOTHING_SAID)
    move = topic_presentation.present(context.changed(article=None, trail=trail[:-1]), story)
    return move.after(phrases.GOING_BACK if trail else phrases.FIRST_STORY)


def _resume(context: Context) -> Move:
    story = context.news.story_at(context.state.left) or context.story
    if story is None:
        return topic_presentation.next_headline(context)
    move = story_telling.go_on(context.entering(story).changed(left=None))
    return move.after(phrases.back_to(context.headline(story))) if move.action == "ST" else move


def _pause(context: Context) -> Move:
    return Move("GR", [phrases.HOLDING], context.changed(paused=True).state, aside=True)


def _source(context: Context) -> Move:
    cited = _last_sources(context)[:1] or context.said[-1:]
    if not cited:
        return _instead(context, phrases.NOTHING_SAID)
    article = cited[0].article
    others = [outlet for outlet in context.news.story_of(article).outlets if outlet != article.outlet]
    text = phrases.reported_by(article.outlet, others)
    return Move("QA", [text], context.state, cited, article.outlet is not None, article.outlet, aside=True)


def _date(context: Context) -> Move:
    cited = _last_sources(context)[:1] or context.said[-1:]
    if not cited:
        return _instead(context, phrases.NOTHING_SAID)
    article = cited[0].article
    text = phrases.published_on(article.published.astimezone().date(), context.today, dated=article.dated)
    return Move("QA", [text], context.state, cited, article.dated, aside=True)


def _headlines(context: Context) -> Move:
    return topic_presentation.respond(context.changed(headlines_only=True)).after(phrases.HEADLINES_ONLY)


def _details(context: Context) -> Move:
    return story_telling.go_on(context.changed(headlines_only=False)).after(phrases.FULL_STORIES)


def _budget(context: Context) -> Move:
    minutes = min(context.understanding.minutes or USUAL_BRIEFING, LONGEST_BRIEFING)
    move = topic_presentation.timed_briefing(context, minutes)
    if not move.found:
        return move
    state = replace(context, state=move.state).changed(paused=True).state
    return replace(move, parts=[*move.parts, phrases.END_OF_BRIEFING], state=state, offer=Offer("TP"))


def _help(context: Context) -> Move:
    return Move("GR", [phrases.HELP], context.state, aside=True)


def _instead(context: Context, apology: str) -> Move:
    return topic_presentation.next_headline(context).after(apology)


def _last_sources(context: Context) -> list[Sentence]:
    last = context.state.last_reply
    return context.sentences_at(quoted.sentence for quoted in last.quotes) if last else []


CONTROLS: dict[str, Callable[[Context], Move]] = {
    "yes": _yes,
    "no": _no,
    "repeat": _repeat,
    "stop": greeting.farewell,
    "thanks": greeting.welcome,
    "back": _back,
    "resume": _resume,
    "pause": _pause,
    "source": _source,
    "date": _date,
    "headlines": _headlines,
    "details": _details,
    "budget": _budget,
    "help": _help,
    "slower": _speed,
    "faster": _speed,
    **preferences.CONTROLS,
}
