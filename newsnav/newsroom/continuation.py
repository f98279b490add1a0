"""What to say next of a story that the listener has begun."""

from newsnav.conversation.state import State
from newsnav.index.records import Sentence, Story
from newsnav.newsroom import subjects
from newsnav.newsroom.attribution import day_of
from newsnav.newsroom.listener_news import ListenerNews
from newsnav.selection.narrator import Narrator

WORDS = 45


def more_of(
    story: Story, state: State, listener: ListenerNews, narrator: Narrator, subject: str | None = None
) -> list[Sentence]:
    """First what it has on `subject`, then the rest of its lead, then other outlets' articles, the older ones last."""
    known = listener.knowledge(story)
    named = mentioning(known, subject) if subject and subjects.terms(subject) - subjects.terms(story.lead.title) else []
    own = [sentence for sentence in known if sentence.article == story.lead]
    current = [sentence for sentence in known if day_of(sentence.article) >= day_of(story.lead)]
    choices = (listener.choose(each, state.recent, narrator, WORDS) for each in (named, own, current, known) if each)
    return next(filter(None, choices), [])


def mentioning(sentences: list[Sentence], name: str) -> list[Sentence]:
    return [sentence for sentence in sentences if subjects.terms(name) <= subjects.terms(sentence.parsed.spoken)]
