"""Why a story matters, and what happens next, where its articles say so."""

import re
from collections.abc import Sequence

from newsnav.conversation.memory import Memory
from newsnav.english.reporting import CONSEQUENCE, FIRST_OR_SECOND_PERSON, LOOKS_BACK, NEXT_STEP
from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Sentence, Story
from newsnav.newsroom.gist import body
from newsnav.newsroom.substance import overtaken
from newsnav.selection.coverage import Option, most_informative

WORDS, PASSAGES = 75, 2
MOST_ARTICLES = 8
EVIDENCE = 2
RELEVANT = 0.4

Cues = Sequence[tuple[int, re.Pattern[str]]]


def significance(story: Story, news: News, memory: Memory) -> list[Sentence]:
    return _marked(CONSEQUENCE, story, news, memory)


def outlook(story: Story, news: News, memory: Memory) -> list[Sentence]:
    return _marked(NEXT_STEP, story, news, memory)


def _marked(cues: Cues, story: Story, news: News, memory: Memory) -> list[Sentence]:
    options = []
    for article in story.articles[:MOST_ARTICLES]:
        for sentence in body(article, news):
            text = sentence.parsed.text
            evidence = sum(strength for strength, cue in cues if cue.search(text))
            if evidence < EVIDENCE or LOOKS_BACK.search(text) or FIRST_OR_SECOND_PERSON.search(text):
                continue
            relevance = float(sentence.vector @ news.sentences(story.lead)[0].vector)
            if relevance >= RELEVANT and sentence.key not in memory.heard and not overtaken(sentence, story, news):
                options.append(Option(passage(sentence, news), evidence * relevance))
    return [s for option in most_informative(options, words=WORDS, most=PASSAGES) for s in option.passage]
