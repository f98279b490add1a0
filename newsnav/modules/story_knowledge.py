"""The sentences that a story can be told from."""

from newsnav.index.records import Sentence, Story
from newsnav.modules.context import Context

MOST_REPORTS = 8


def knowledge(context: Context, story: Story) -> list[Sentence]:
    """Its leading report first, then other outlets'. A listener who opens a muted story still hears it."""
    reports = (context.unmuted(story) or story).articles[:MOST_REPORTS]
    return [sentence for article in reports for sentence in context.news.sentences(article)]
