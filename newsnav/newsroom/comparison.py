"""What the other outlets add to a story, and where they disagree with the one that was headlined."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from newsnav.conversation.memory import Memory
from newsnav.english.outlets import newsroom_of
from newsnav.english.reporting import NO_NEWS_HEADLINE, quoted_share
from newsnav.index.conflicts import conflicts
from newsnav.index.keywords import keywords
from newsnav.index.news import News
from newsnav.index.passages import passage
from newsnav.index.records import Article, Sentence, Story
from newsnav.newsroom.attribution import day_of
from newsnav.newsroom.excerpts import SURE, excerpts, is_clear, opening, top, words_of
from newsnav.newsroom.staleness import overtaken
from newsnav.selection.coverage import Option, Passage, activation, most_informative, words_in
from newsnav.selection.narrator import Narrator

WORDS = 110  # quoted in all
LONGEST = 48  # words from one outlet
SHORTEST = 18  # words that a conflict leaves for each further outlet
FRAGMENT = 11  # words: a shorter passage is a remark, and no account of the story
FEWEST_NEWSROOMS, MOST_NEWSROOMS, MOST_PASSAGES = 2, 4, 2
SAME_POINT = 0.66  # the cosine from which a passage only rewords its headline, or what was heard
DEPTH = 12  # sentences of each article that are considered
SHARED = 0.02  # the share of its worth that a sentence keeps if the lead article says the same


class Contribution(NamedTuple):
    article: Article
    sentences: Passage  # its headline, and then what it adds
    conflicts_with: Sentence | None = None  # of the lead article: another figure, or the opposite claim


def compare(
    story: Story, news: News, memory: Memory, narrator: Narrator, *, greedy: bool = False
) -> list[Contribution]:
    """One for each other newsroom that has something unheard, a conflict first. `greedy` is for the benchmark."""
    others = _other_newsrooms(story)
    found = _first_conflict(story.lead, others, news, memory)
    words = WORDS - sum(words_in(_quoted(each)) for each in found)
    others = [article for article in others if all(article != each.article for each in found)]
    if not others:
        return found
    heard = [s for article in story.articles if article.id in memory.by_article for s in news.sentences(article)]
    heard = [sentence for sentence in heard if sentence.key in memory.heard]
    known = [*top(story.lead, news, 0), *heard]
    angles = {article: _angle(article, known, news) for article in others}
    words -= sum(map(words_in, angles.values()))
    longest = min(LONGEST, words // min(len(others), MOST_PASSAGES))
    options = [
        option
        for article in others
        if not (article.opinion and angles[article])
        for option in _options(article, story, known, news, narrator)
        if words_in(option.passage) <= longest and not any(sentence.key in memory.heard for sentence in option.passage)
        if not _rewords(option.passage, [*angles[article], *known])
    ]
    most = MOST_PASSAGES if len(others) <= FEWEST_NEWSROOMS else 1  # several headlines are enough to take in
    chosen = most_informative(options, words=words, most=most, known=known, greedy=greedy)
    passages = {option.group: option.passage for option in chosen}
    for article in others:
        spare = [option.passage for option in options if option.group == article]
        sentences = tuple(dict.fromkeys((*angles[article], *passages.get(article, ()))))
        if sentences := sentences or _unsaid(spare, found, known):
            found.append(Contribution(article, sentences))
    return found


def _rewords(found: Passage, said: Sequence[Sentence]) -> bool:
    return any(one.vector @ other.vector >= SAME_POINT for one in found for other in said)


def _angle(article: Article, known: Sequence[Sentence], news: News) -> Passage:
    """Its headline, which shows best how an outlet sees the story, unless the listener has heard it.

    The opening stands in for a headline that tells no news.
    """
    headline = news.sentences(article)[0]
    if NO_NEWS_HEADLINE.search(article.title) and not article.opinion and (first := opening(article, news, SURE)):
        return () if any(each.key == other.key for each in first for other in known) else first
    return () if any(headline.key == each.key for each in known) else (headline,)


def _other_newsrooms(story: Story) -> list[Article]:
    """Of each, the article that is most of a full report. Those that are days older tell an earlier stage, so they only
    make up the number.
    """
    best: dict[str, Article] = {}
    for article in sorted(story.articles, key=lambda a: (a.opinion, a.minor, a.extent == "headline")):
        if article.outlet and newsroom_of(article.outlet) != newsroom_of(story.lead.outlet or ""):
            best.setdefault(newsroom_of(article.outlet), article)
    current = [article for article in best.values() if day_of(story.lead) - day_of(article) <= timedelta(days=1)]
    return list(dict.fromkeys([*current, *best.values()]))[: min(max(len(current), FEWEST_NEWSROOMS), MOST_NEWSROOMS)]


def _quoted(contribution: Contribution) -> Passage:
    return (*contribution.sentences, *filter(None, [contribution.conflicts_with]))


def _first_conflict(lead: Article, others: Sequence[Article], news: News, memory: Memory) -> list[Contribution]:
    """There are words for only one."""
    for article in others:
        for ours, theirs in conflicts(top(lead, news, DEPTH), top(article, news, DEPTH)):
            sentences = passage(theirs, news) if theirs.position else (theirs,)
            fits = words_in((ours, *sentences)) <= WORDS - SHORTEST * (len(others) - 1)
            if sentences and fits and theirs.key not in memory.heard and not (ours.position and ours.parsed.dangling):
                return [Contribution(article, sentences, ours)]
    return []


def _options(
    article: Article, story: Story, known: Sequence[Sentence], news: News, narrator: Narrator
) -> Iterator[Option]:
    """A passage is worth more the higher its outlet puts it, and the less of it the lead article has."""
    leading, importance = top(story.lead, news, 3 * DEPTH), narrator.importance(news.sentences(article))
    headline, familiar = news.sentences(article)[0], words_of(leading)
    subject = [headline, *top(story.lead, news, 1)]
    for sentence, found in excerpts(article, news, words_of([*known, *subject[1:]]), DEPTH):
        if words_in(found) < FRAGMENT or not is_clear(found, familiar) or overtaken(sentence, story, news):
            continue
        unfamiliar = len(keywords(sentence) - familiar) / max(len(keywords(sentence)), 1)
        added = max(SHARED, unfamiliar**2 * (1 - float(activation(leading, [sentence]).max())))
        nearness = max(0.1, *(float(sentence.vector @ other.vector) for other in subject))
        plainness = (1 - quoted_share(sentence.parsed.spoken) / 2) / len(found)
        worth = importance[sentence.position] * added * nearness**2 * plainness
        yield Option(found, worth, article)


def _unsaid(passages: Sequence[Passage], found: Sequence[Contribution], known: Sequence[Sentence]) -> Passage:
    keys = {sentence.key for sentence in (*known, *(s for each in found for s in each.sentences))}
    return next((each for each in passages if all(sentence.key not in keys for sentence in each)), ())
