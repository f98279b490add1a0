"""ST: the next part of the current story."""

from dataclasses import replace

from newsnav.conversation.state import Offer
from newsnav.index.records import Sentence, Story
from newsnav.modules import phrases, topic_presentation
from newsnav.modules.context import Context, Move
from newsnav.modules.story_knowledge import knowledge
from newsnav.newsroom import interests, subjects

WORDS = 45
RECALLED = 8  # recent stories that "more about the bridge" may mean


def respond(context: Context) -> Move:
    focus = context.understanding.focus
    wanted = subjects.terms(focus) if focus else set()
    if wanted and not (context.story and _mentioning(knowledge(context, context.story), wanted)):
        if earlier := _recent_story(context, wanted):
            return go_on(context.entering(earlier)).after(phrases.back_to(context.headline(earlier)))
        if context.story is None or subjects.resolve(focus or "", context.news):
            return topic_presentation.respond(context)
    return go_on(context, wanted)


def go_on(context: Context, wanted: set[str] | None = None) -> Move:
    """More of the story: first whatever it has on the `wanted` terms."""
    story = context.story
    if story is None:
        return topic_presentation.next_headline(context)
    known = knowledge(context, story)
    about_it = _mentioning(known, wanted) if wanted and not wanted <= subjects.terms(story.lead.title) else []
    first = about_it or _report_just_headlined(context, known)
    told = (first and context.choose(first, WORDS)) or context.choose(known, WORDS)
    if not told:
        return topic_presentation.next_headline(context).after(phrases.END_OF_STORY[story.lead.extent])
    move = Move("ST", phrases.attributed(told, context.said), context.state, offer=Offer("ST"))
    if context.state.last_action == "TP":
        liked = interests.learn(context.memory.preferences, context.headline(story), interests.ASKED)
        return replace(move, preferences=liked)
    return move


def _report_just_headlined(context: Context, known: list[Sentence]) -> list[Sentence]:
    """The telling starts in the report whose headline was heard, since another may take a different angle."""
    heard = context.memory.on({sentence.article for sentence in known})
    headlined = {sentence.article_id for sentence in heard if sentence.headline}
    return [s for s in known if s.article.id in headlined] if len(heard) == len(headlined) else []


def _mentioning(sentences: list[Sentence], wanted: set[str]) -> list[Sentence]:
    return [sentence for sentence in sentences if wanted <= subjects.terms(sentence.parsed.spoken)]


def _recent_story(context: Context, wanted: set[str]) -> Story | None:
    recent = (context.news.story_at(article) for article in reversed(context.state.trail[-RECALLED:]))
    return next((story for story in recent if story and wanted & subjects.terms(story.lead.title)), None)
