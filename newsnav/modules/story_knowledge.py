"""The sentences that a story can be told from."""

from newsnav.index.records import Sentence, Story
from newsnav.modules.context import Context

MOST_REPORTS = 8


def knowledge(context: Context, story: Story) -> list[Sentence]:
    """Its leading report first, then other outlets'. A listener who opens a muted story still hears it."""
    reports = (context.unmuted(story) or story).articles[:MOST_REPORTS]
    return [sentence for article in reports for sentence in context.news.sentences(article)]


def unheard(context: Context) -> list[Sentence]:
    """Of the current story."""
    known = knowledge(context, context.story) if context.story else []
    return [sentence for sentence in known if sentence.key not in context.memory.heard]
