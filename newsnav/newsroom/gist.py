"""Who, what and why, in two or three sentences that stand alone."""

from collections.abc import Iterator

from newsnav.english.reporting import quoted_share
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom.excerpts import (
    SURE,
    after,
    at,
    excerpts,
    is_clear,
    needs_its_headline,
    next_after,
    opening,
    words_of,
)
from newsnav.newsroom.staleness import overtaken
from newsnav.selection.coverage import Option, Passage, activation, most_informative, words_in
from newsnav.selection.narrator import Narrator

WORDS, PASSAGES = 68, 3
ROOM = 28  # words that are left for a second passage, however long the first
THIN = 30  # words: a shorter gist takes sentences from other articles too
CURT = 20  # words: a shorter opening is too little for a nutshell
DEPTH = 10  # sentences of an article that are considered
MOST_ARTICLES = 6
FOLLOWS, RELATED = 0.35, 0.5  # the cosine with the opening that a later sentence needs, and one of another article
SAME_POINT = 0.68  # and the cosine from which such a sentence makes the opening's point again
REWORDED = 0.4  # the activation by the opening above which a passage says too little else
ONWARD = 1.3  # the worth of a passage that goes straight on from the opening is multiplied by this
WORD_COST = 0.25  # a word must be worth this share of a word of the opening


def gist(story: Story, news: News, narrator: Narrator, *, greedy: bool = False) -> list[Sentence]:
    """From one article where that has enough, so that it reads as one text. Nothing, if there are only headlines.

    `greedy` is the benchmark's baseline.
    """

    def places() -> list[tuple[Article, int]]:
        return [(each.article, each.position) for each in _gist(story, news, narrator, greedy=greedy)]

    found = news.remember(("gist", story.articles[:MOST_ARTICLES], len(story.articles), greedy), places)
    return [sentence for article, position in found for sentence in at([position], article, news)]


def what_happened(story: Story, news: News) -> Passage:
    """The best of its articles' openings. Nothing, if there are only headlines."""
    openings = (found for article in story.articles[:MOST_ARTICLES] if (found := opening(article, news)))
    return min(openings, key=lambda found: _faults(found, story, news), default=())


def nutshell(story: Story, news: News, narrator: Narrator) -> list[Sentence]:
    """The start of the gist: as little of it as says what happened."""
    told, first = gist(story, news, narrator), what_happened(story, news)
    enough = [each for each in told if each in first or not each.position]
    return enough if words_in(enough) >= CURT else told[: len(enough) + 1]


def _gist(story: Story, news: News, narrator: Narrator, *, greedy: bool) -> list[Sentence]:
    if not (first := what_happened(story, news)):
        return []
    article = first[0].article
    worth = narrator.importance(news.sentences(article))[first[0].position]
    cost = WORD_COST * worth / words_in(first)
    if needs_its_headline(first, news):
        first = (news.sentences(article)[0], *first)
    required, words = [Option(first, worth)], max(WORDS, words_in(first) + ROOM)

    def chosen_from(articles: list[Article], most: int) -> list[Sentence]:
        options = [option for each in articles for option in _options(each, first, story, news, narrator)]
        best = most_informative(options, words=words, most=most, required=required, word_cost=cost, greedy=greedy)
        return [sentence for option in best for sentence in option.passage]

    if words_in(told := chosen_from([article], PASSAGES)) >= THIN:
        return told
    others = [each for each in story.articles[:MOST_ARTICLES] if each != article and not each.opinion]
    return max(told, chosen_from([article, *others], 2), key=words_in)


def _faults(first: Passage, story: Story, news: News) -> tuple[bool, ...]:
    """Why an opening should give way to another article's, the gravest reason first."""
    article = first[0].article
    stale = any(overtaken(sentence, story, news) for sentence in (news.sentences(article)[0], *first))
    return article.opinion, stale, needs_its_headline(first, news), not opening(article, news, SURE)


def _options(article: Article, first: Passage, story: Story, news: News, narrator: Narrator) -> Iterator[Option]:
    """Passages that go straight on from the opening, or else are near it in meaning and need nothing in between."""
    importance, known = narrator.importance(news.sentences(article)), words_of(first)
    least, following = FOLLOWS if article == first[0].article else RELATED, next_after(first[-1], news)
    for sentence, found in excerpts(article, news, known, DEPTH):
        if sentence not in (rest := after(first, found)) or any(overtaken(each, story, news) for each in rest):
            continue
        if activation(first, rest).max() > REWORDED:
            continue
        worth = importance[sentence.position] * (1 - quoted_share(sentence.parsed.spoken) / 2)
        if rest[0] == following:
            yield Option(rest, ONWARD * worth)
        elif is_clear(rest, known) and least <= max(sentence.vector @ each.vector for each in first) < SAME_POINT:
            yield Option(rest, worth)
