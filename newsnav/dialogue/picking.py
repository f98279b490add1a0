"""Choosing from a row of headlines by its place: "the second one"."""

import re

from newsnav.index.records import Story
from newsnav.modules.context import Context
from newsnav.understanding.words import bare

_PLACES = {
    word: place
    for place, words in enumerate(("first 1st", "second 2nd", "third 3rd", "fourth 4th", "fifth 5th"))
    for word in words.split()
} | {"last": -1}
_PICK = re.compile(rf"\b(?:the|that) ({'|'.join(_PLACES)})(?: one| story| headline)?(?: please| again)?$")
_STEERING = (None, "yes", "back", "repeat", "details")  # what such a phrase is taken for; "mute the first" is not one


def picked(context: Context) -> Story | None:
    """The story meant, if the last reply had several."""
    last, said = context.state.last_reply, context.understanding
    if not (last and last.action == "TP" and said.control in _STEERING and (match := _PICK.search(bare(said.text)))):
        return None
    quoted = context.sentences_at(quoted.sentence for quoted in last.quotes)
    stories = list({sentence.article.story_id: sentence.article for sentence in quoted}.values())
    place = _PLACES[match[1]]
    return context.news.story_at(stories[place].id) if len(stories) > max(place, 1) else None
