"""PP: an unheard sentence related to what the listener has been asking about."""

from dataclasses import replace

from newsnav.answering.related import related
from newsnav.conversation.state import Offer
from newsnav.index.records import Sentence
from newsnav.modules import phrases, topic_presentation
from newsnav.modules.context import Context, Move
from newsnav.modules.story_knowledge import knowledge

WORDS = 30
RELATED = 12


def respond(context: Context) -> Move:
    story = context.story
    last_said = context.said[-1] if context.said else None
    candidates = related(context.state.focuses, last_said, story, context.news, RELATED)
    candidates = [sentence for sentence in candidates if _is_welcome(context, sentence)]
    told = context.choose(candidates, WORDS) if candidates else []
    if not told and story:
        told = context.choose(knowledge(context, story), WORDS)
    if not told:
        onward = topic_presentation.next_headline(context)
        return onward.after(phrases.END_OF_STORY[story.lead.extent]) if story else onward

    article = told[0].article
    told = [sentence for sentence in told if sentence.article == article]
    elsewhere = story is None or article.story_id != story.id
    published = article.published.astimezone().date()
    is_older = article.dated and published < (story.day if story else context.today)
    opening = phrases.by_the_way(
        elsewhere=elsewhere,
        day=phrases.day_name(published, context.today) if is_older else None,
        again=context.state.last_action == "PP",
    )
    move = Move("PP", [opening, *told], context.state, offer=Offer("ST"))
    return replace(move, offer=Offer("ST", article=article.id)) if elsewhere else move


def _is_welcome(context: Context, sentence: Sentence) -> bool:
    """It is of the current story or of one that is not muted, and not from a muted outlet."""
    story = context.news.story_of(sentence.article)
    audible = context.unmuted(story)
    if audible is None:
        return context.story is not None and context.story.id == story.id
    return sentence.article in audible.articles
