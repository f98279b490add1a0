"""What a listener means by "sport", "the BBC" or "Ukraine", to ask for it or to mute it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from newsnav.answering.topics import stories_about
from newsnav.index.news import News
from newsnav.index.records import Story
from newsnav.language.lexicon import stems

STORIES_ON_A_TOPIC = 60
_PADDING = set(stems("the a an and of news online com org net co uk www section stories headlines latest top"))
_SECTIONS = [  # names that publishers and listeners use for the same section
    set(stems(names))
    for names in (
        "tech technology",
        "business finance financial economy money",
        "politics political",
        "world international foreign global",
        "entertainment showbiz culture arts",
        "health medical medicine",
        "science scientific",
    )
]
_PUBLICATION = re.compile(
    r"\w (news|times|post|journal|mail|herald|tribune|telegraph|gazette|daily|press|radio)$", re.IGNORECASE
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY = re.compile(rf"\b(yesterday|{'|'.join(_WEEKDAYS)})(?:['’]?s)?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Subject:
    """One of the three is filled, or none if the news has nothing on it."""

    categories: frozenset[str] = frozenset()
    outlets: frozenset[str] = frozenset()
    stories: tuple[Story, ...] = ()  # on a topic, the best first

    def __bool__(self) -> bool:
        return bool(self.categories or self.outlets or self.stories)

    def narrow(self, story: Story) -> Story | None:
        """The story if it is of these categories or outlets, led by the report that is."""
        for article in story.articles:
            if article.category in self.categories or article.outlet in self.outlets:
                return story.led_by(article)
        return None


def resolve(name: str, news: News) -> Subject:
    return news.remember(("subject", name), lambda: _resolve(name, news))


def _resolve(name: str, news: News) -> Subject:
    wanted = terms(name)
    if not wanted:
        return Subject()
    section = next((names for names in _SECTIONS if wanted <= names), set())
    if categories := {c for c in news.categories if terms(c) == wanted or terms(c) & section}:
        return Subject(categories=frozenset(categories))
    # "The BBC" is "BBC News" and "BBC Sport", but "China" is not "China Daily" while there is news of China.
    named_in_part = {outlet for outlet in news.outlets if wanted <= terms(outlet)}
    spelt_alike = {outlet for outlet in news.outlets if _run_together(outlet) == _run_together(name)}
    called_news = {outlet for outlet in named_in_part if "news" in stems(outlet) and "news" in stems(name)}
    if spelt_alike or called_news:
        return Subject(outlets=frozenset(spelt_alike | named_in_part))
    stories = stories_about(name, news, STORIES_ON_A_TOPIC)
    by_initials = {outlet for outlet in named_in_part if outlet.split()[0].isupper() and len(outlet.split()[0]) > 2}
    if named_in_part and (by_initials or not stories):
        return Subject(outlets=frozenset(named_in_part))
    return Subject(stories=tuple(stories))


def is_absent_outlet(name: str, news: News) -> bool:
    """It is named as a publication is, and none in the index is it: "Fox News" is no request for news of foxes."""
    return bool(_PUBLICATION.search(name)) and not any(terms(name) <= terms(outlet) for outlet in news.outlets)


def terms(name: str) -> set[str]:
    return set(stems(name)) - _PADDING


def _run_together(name: str) -> str:
    """So that "Tech Crunch" is "TechCrunch" and "techcrunch.com"."""
    return "".join(word for word in re.findall(r"\w+", name.casefold()) if not _PADDING.issuperset(stems(word)))


def unmuted(story: Story, muted: Sequence[str], news: News) -> Story | None:
    """The story without its muted outlets' reports; nothing if those are all, or if its subject is muted."""
    articles = story.articles
    for name in muted:
        subject = resolve(name, news)
        if subject.outlets:
            articles = tuple(article for article in articles if article.outlet not in subject.outlets)
        elif subject.narrow(story) or any(story.id == other.id for other in subject.stories) or _names(story, name):
            return None
    return Story(story.id, articles) if articles else None


def _names(story: Story, name: str) -> bool:
    wanted = terms(name)
    return bool(wanted) and any(wanted <= terms(article.title) for article in story.articles)


def day_asked(text: str, focus: str | None, today: date) -> date | None:
    """The past day that a request names: "yesterday's news", "what happened on Monday?", but not "the Sunday Times"."""
    match = _DAY.search(text.replace(focus, "") if focus and terms(_DAY.sub("", focus)) else text)
    if not match:
        return None
    word = match[1].lower()
    return today - timedelta(days=1 if word == "yesterday" else (today.weekday() - _WEEKDAYS.index(word)) % 7)
