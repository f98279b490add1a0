"""The story so far: a catch-up on a subject or on the week, and what came before a story."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice

from newsnav.answering.topics import Named, articles_about
from newsnav.conversation.memory import Memory
from newsnav.english.events import is_whole
from newsnav.english.reporting import FIRST_OR_SECOND_PERSON
from newsnav.index.front_page import HARD_NEWS, MAJOR_NEWS, news_value
from newsnav.index.names import mentions
from newsnav.index.news import News
from newsnav.index.records import Article, Sentence, Story
from newsnav.index.threads import LINKED, linked_articles
from newsnav.newsroom import subjects
from newsnav.newsroom.attribution import day_of, day_told
from newsnav.newsroom.excerpts import after, body, excerpts, words_of
from newsnav.newsroom.introductions import Audible
from newsnav.newsroom.milestones import Milestone, activation_in_time, milestones, story_day
from newsnav.selection.coverage import RESTATED, Option, Passage, most_informative, words_in
from newsnav.selection.narrator import Narrator

WORDS, STEPS = 165, 5
EARLIER_WORDS, EARLIER_STEPS = 125, 4
BROAD = 8  # stories with a topic in their headlines, from which it is many affairs and each gets one step
HEARD = 0.5  # the share of its worth that an article keeps in a review of the week, if the listener has heard it
ANY_ARTICLE = 0.1  # the news value of one that has none
TRIFLE = 0.12  # a step of a topic that is worth less than this share of the best is left out
FILLING = 2  # features and lesser reports with a topic in their headline, that follow its only event
BRIEF = 75  # words; a shorter catch-up is filled out from its main article
FURTHER = 3  # sentences after its passage that may fill it out
WEEK = timedelta(days=6)  # before the newest day, when no day is given
FORTNIGHT = timedelta(days=13)  # the same for a topic, unless it has had no news in that time
CONSIDERED = 300  # articles
RELEVANCE = {
    Named.IN_HEADLINE: 1.0,
    Named.IN_FOLDERS: 0.6,
    Named.IN_FIRST_SENTENCES: 0.4,
    Named.IN_TEXT: 0.15,
    Named.NOWHERE: 0.15,
}
KNOWN = 30  # heard sentences that are compared with what might be told


@dataclass(frozen=True)
class Step:
    """One development. Its sentences are of one article; an opinion piece is given by its headline."""

    day: date
    sentences: tuple[Sentence, ...]


def catch_up(
    subject: str | None,
    since: date | None,
    news: News,
    memory: Memory,
    audible: Audible,
    narrator: Narrator,
    *,
    greedy: bool = False,
) -> list[Step]:
    """The main developments that the listener does not know, in order of time. `greedy` is the benchmark's baseline."""
    if not news.days:
        return []
    meant = subjects.resolve(subject, news) if subject else None
    topic = subject if meant is not None and meant.is_topic else None
    if since is not None and since > next(iter(news.days)):  # all the news is older, and is told with dates
        since = None
    if not topic:
        relevance = _front_pages(meant, since or next(iter(news.days)) - WEEK, news)
        return _steps(_biggest(relevance, news, memory, audible, greedy=greedy), news, memory, narrator)
    relevance = _on_topic(topic, since, news)
    relevance = {article: relevance[article] for article in _audible(relevance, news, audible)}
    chosen = _developments(topic, relevance, news, memory, greedy=greedy)
    if memory.on(relevance) and not any(each.is_dated_event and relevance[each.article] == 1 for each in chosen):
        # What is left makes no story, so it is told from the start if that gives one.
        whole = _developments(topic, relevance, news, Memory(), greedy=greedy)
        chosen = whole if any(each.is_event for each in whole) else chosen
    return _steps(chosen, news, memory, narrator)


def _developments(
    topic: str, relevance: Mapping[Article, float], news: News, memory: Memory, *, greedy: bool
) -> list[Milestone]:
    unknown = {article: relevance[article] for article in relevance if not _is_known(article, news, memory)}
    found = milestones(unknown, news, lambda text: mentions(text, topic, news))
    headlined = [milestone for milestone in found if unknown[milestone.article] == 1]
    if _days(milestone for milestone in headlined if milestone.is_event) > 2:
        found = headlined
    events, known = _events(found), _heard(relevance, news, memory)
    last_known = max((day_of(each) for each in relevance if each.id in memory.by_article), default=date.min)
    endings = [m for m in headlined or found if m.is_event or day_of(m.article) > last_known]
    group = _by_affair if len({each.story_id for each in relevance if relevance[each] == 1}) >= BROAD else _by_story
    required = list({group(milestone): milestone for milestone in _ends(events, endings, known, news)}.values())
    events = [milestone for milestone in events if milestone.worth >= TRIFLE * events[0].worth]
    chosen = _choose(events, required, known, group, words=WORDS, most=STEPS, greedy=greedy)
    if _days(chosen) == 1:  # comment is then all that there is of other days
        chosen += [m for m in headlined if day_of(m.article) < day_of(chosen[0].article) and not known][:1]
    told = {milestone.article.story_id for milestone in chosen}
    rest = [m for m in headlined if not (m.article.opinion or m.article.story_id in told or _restates(m, known))]
    return [*chosen, *rest[:FILLING]] if len(chosen) == 1 else chosen


def _biggest(
    relevance: Mapping[Article, float], news: News, memory: Memory, audible: Audible, *, greedy: bool
) -> list[Milestone]:
    """The main stories of some days. One that the listener knows belongs here too, at best in other words."""
    worth = {a: relevance[a] * (HEARD if a.id in memory.by_article else 1) for a in _audible(relevance, news, audible)}
    found = milestones(worth, news, lambda _: True)
    events = list({m.article.story_id: m for m in reversed(_events(found))}.values())[::-1]
    return _choose(events, events[:1], [], _by_affair, words=WORDS, most=STEPS, greedy=greedy)


def earlier(story: Story, news: News, memory: Memory, audible: Audible, narrator: Narrator) -> list[Step]:
    """What the story's thread reported on the days before the article that leads the story."""
    relevance = {news.articles[n]: (likeness / LINKED) ** 2 for n, likeness in linked_articles(story, news).items()}
    relevance |= dict.fromkeys(story.articles, max(relevance.values(), default=1.0))
    known = [*_heard(relevance, news, memory), *body(story.lead, news)[:1]]
    before = [article for article in relevance if day_of(article) < day_of(story.lead) and article.dated]
    unknown = {
        article: relevance[article]
        for article in _audible(before, news, audible)
        if not memory.knows(Story(story.id, (article,)))
    }
    found = milestones(unknown, news, lambda _: True)
    chosen = _choose(_events(found), [], known, _by_story, words=EARLIER_WORDS, most=EARLIER_STEPS)
    return _steps(chosen or found[:1], news, memory, narrator)


def _on_topic(topic: str, since: date | None, news: News) -> dict[Article, float]:
    """The articles about a topic, each with its relevance. Those that never name it count only if none does."""
    matches = articles_about(topic, news)
    relevance = {article: RELEVANCE[match.named] for article, match in matches.items()}
    if any(match.named is not Named.NOWHERE for match in matches.values()):
        relevance = {article: relevance[article] for article in matches if matches[article].named is not Named.NOWHERE}
    since = since or max(map(day_of, relevance), default=date.max) - FORTNIGHT
    return {article: value for article, value in relevance.items() if day_of(article) >= since}


def _front_pages(section: subjects.Subject | None, since: date, news: News) -> dict[Article, float]:
    """The articles of each day's most prominent stories, of one section or outlet if that is given."""
    pages = [page for day, page in news.days.items() if day >= since]
    found: list[Article] = []
    for page in pages:
        stories = (section.narrow(ranked.story) if section else ranked.story for ranked in page)
        for story in islice(filter(None, stories), max(1, CONSIDERED // len(pages))):
            found += story.articles[:3]
    return {article: _standing(article) for article in found if day_of(article) >= since}


def _standing(article: Article) -> float:
    """Below 1, by its own news value. A milestone's worth counts the outlets that report it."""
    return (ANY_ARTICLE + news_value(article)) / (ANY_ARTICLE + HARD_NEWS + MAJOR_NEWS + 1)


def _audible(articles: Iterable[Article], news: News, audible: Audible) -> list[Article]:
    articles = [article for article in articles if article.notice != "retracted"]
    stories = (audible(news.stories[story_id]) for story_id in {article.story_id for article in articles})
    allowed = {article.id for story in stories if story for article in story.articles}
    return [article for article in articles if article.id in allowed]


def _is_known(article: Article, news: News, memory: Memory) -> bool:
    """The listener was told its story, from an article of that day or later."""
    story = news.story_of(article)
    return memory.knows(story) and any(
        other.id in memory.by_article and day_of(other) >= day_of(article) for other in story.articles
    )


def _heard(articles: Iterable[Article], news: News, memory: Memory) -> list[Sentence]:
    """What the listener last heard of these articles."""
    recent = sorted(memory.on(articles), key=lambda heard: heard.at)[-KNOWN:]
    keys = {heard.key for heard in recent}
    sources = (news.articles[n] for n in {heard.article_id for heard in recent})
    return [sentence for article in sources for sentence in news.sentences(article) if sentence.key in keys]


def _events(found: Sequence[Milestone]) -> list[Milestone]:
    """Comment and features are told only where there are no reports."""
    return [milestone for milestone in found if milestone.is_event] or list(found[:2])


def _days(found: Iterable[Milestone]) -> int:
    return len({day_of(milestone.article) for milestone in found})


def _ends(
    events: Sequence[Milestone], found: Sequence[Milestone], known: Sequence[Sentence], news: News
) -> list[Milestone]:
    """What every catch-up has, unless it is known: the main event, and the main article of the last day."""
    main = [milestone for milestone in events if not _restates(milestone, known)][:1]
    by_day = sorted(found, key=lambda m: (day_of(m.article), m.is_event, m.worth), reverse=True)
    latest = next((milestone for milestone in by_day if not _restates(milestone, known)), None)
    if not latest or not main or day_of(latest.article) <= day_of(main[0].article):
        return main or ([latest] if latest else [])
    if _restates(latest, main[0].passage):  # it opens with a recap, so its headline says better what is new
        latest = latest._replace(passage=news.sentences(latest.article)[:1])
    return [*main, latest]


def _restates(milestone: Milestone, known: Sequence[Sentence]) -> bool:
    return bool(known) and activation_in_time(known, milestone.passage[-1:]).max() >= RESTATED


def _by_story(milestone: Milestone) -> object:
    return story_day(milestone.article)


def _by_affair(milestone: Milestone) -> object:
    return milestone.affair


def _choose(
    found: Sequence[Milestone],
    required: Sequence[Milestone],
    known: Sequence[Sentence],
    group: Callable[[Milestone], object],
    *,
    words: int,
    most: int,
    greedy: bool = False,
) -> list[Milestone]:
    others = [m for m in found if all(m.article != each.article for each in required)]
    options = {m: Option(m.passage, m.worth, group(m)) for m in (*others, *required)}
    optional = [option for milestone, option in options.items() if milestone not in required]
    needed = [options[milestone] for milestone in required]
    chosen = most_informative(
        optional, words=words, most=most, known=known, required=needed, greedy=greedy, expresses=activation_in_time
    )
    return [milestone for milestone, option in options.items() if option in chosen]


def _steps(chosen: Sequence[Milestone], news: News, memory: Memory, narrator: Narrator) -> list[Step]:
    told = {milestone.article: milestone.passage for milestone in chosen}
    reports = [milestone for milestone in chosen if milestone.is_event]
    if reports and sum(map(words_in, told.values())) < BRIEF:
        main = max(reports, key=lambda milestone: milestone.worth)
        told[main.article] += _further(main.passage, news, memory, narrator)
    steps = (Step(day_told(sentences), sentences) for sentences in told.values())
    return sorted(steps, key=lambda step: (step.day, step.sentences[0].article.published))


def _further(first: Passage, news: News, memory: Memory, narrator: Narrator) -> Passage:
    """The most important of the next few sentences that follows on from a passage."""
    article = first[0].article
    importance = narrator.importance(news.sentences(article))
    options = [
        Option(rest, importance[sentence.position] / (sentence.position - first[-1].position))
        for sentence, found in excerpts(article, news, words_of(first), first[-1].position + FURTHER)
        if (rest := after(first, found)) == (sentence,)
        and is_whole(sentence.parsed)
        and not (FIRST_OR_SECOND_PERSON.search(sentence.parsed.spoken) or sentence.key in memory.heard)
    ]
    return next((option.passage for option in most_informative(options, words=45, most=1, known=first)), ())
