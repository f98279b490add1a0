"""Who, what and why, in two or three sentences that stand alone."""

from collections.abc import Iterator

from newsnav.english.reporting import quoted_share
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom.excerpts import after, excerpts, is_on_the_point, needs_its_headline, opening, words_of
from newsnav.newsroom.staleness import overtaken
from newsnav.selection.coverage import Option, Passage, most_informative, words_in
from newsnav.selection.narrator import Narrator

WORDS, PASSAGES = 68, 3
ROOM = 28  # words that are left for a second passage, however long the first
THIN = 30  # words: a shorter gist takes sentences from other articles too
DEPTH = 10  # sentences of an article that are considered
MOST_ARTICLES = 6
RELATED = 0.5  # the cosine with the opening that a sentence of another article needs
ONWARD = 1.3  # the worth of a passage that goes straight on from the opening is multiplied by this
WORD_COST = 0.25  # a word must be worth this share of a word of the opening


def gist(story: Story, news: News, narrator: Narrator, *, greedy: bool = False) -> list[Sentence]:
    """From one article where that has enough, so that it reads as one text. Nothing, if there are only headlines.

    `greedy` is the benchmark's baseline.
    """
    openings = [found for article in story.articles[:MOST_ARTICLES] if (found := opening(article, news))]
    if not openings:
        return []
    first = min(openings, key=lambda found: _faults(found, story, news))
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
    others = [each for found in openings if (each := found[0].article) != article and not each.opinion]
    return max(told, chosen_from([article, *others], 2), key=words_in)


def _faults(first: Passage, story: Story, news: News) -> tuple[bool, ...]:
    """Why an opening should give way to another article's, the gravest reason first."""
    article = first[0].article
    stale = any(overtaken(sentence, story, news) for sentence in (news.sentences(article)[0], *first))
    return article.opinion, stale, article.extent == "full" and not is_on_the_point(first, news)


def _options(article: Article, first: Passage, story: Story, news: News, narrator: Narrator) -> Iterator[Option]:
    importance, onward = narrator.importance(news.sentences(article)), ONWARD
    for sentence, found in excerpts(article, news, words_of(first), DEPTH):
        if article != first[0].article and all(sentence.vector @ each.vector < RELATED for each in first):
            continue
        if sentence in (rest := after(first, found)) and not any(overtaken(each, story, news) for each in rest):
            yield Option(rest, onward * importance[sentence.position] * (1 - quoted_share(sentence.parsed.spoken) / 2))
            onward = 1
