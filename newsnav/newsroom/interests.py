"""What a listener cares for: what they say so of, and what they ask about or skip."""

from msgspec import structs

from newsnav.conversation.memory import Preferences
from newsnav.english.phrases.grammar import as_it_is_used
from newsnav.index.news import News
from newsnav.index.records import Sentence, Story
from newsnav.language.lexicon import NAMES
from newsnav.newsroom.subjects import resolve, terms

ASKED, SKIPPED = 0.3, -0.12
GUESSED = 0.35  # the weight of a learned interest, beside a wish that was stated
FADING = 0.98  # of every interest, at each new lesson
MOST_INTERESTS = 150
_NAMING = ("PERSON", "ORG", "EVENT", "GPE", "LOC", "FAC")  # the kinds of name that a story is known by, the best first


def learn(preferences: Preferences, headline: Sentence, lesson: float) -> Preferences:
    interests = {trait: round(weight * FADING, 3) for trait, weight in preferences.interests.items()}
    names = " ".join(entity.text for entity in headline.parsed.entities if entity.label in NAMES)
    for trait in sorted(terms(names)) + _section(headline.article.category):
        interests[trait] = _clipped(interests.get(trait, 0.0) + lesson)
    strongest = sorted(interests.items(), key=lambda interest: -abs(interest[1]))[:MOST_INTERESTS]
    return structs.replace(preferences, interests=dict(strongest))


def learned(preferences: Preferences, story: Story) -> float:
    """From -1 to 1."""
    traits = [*terms(story.lead.title), *_section(story.lead.category)]
    return _clipped(sum(preferences.interests.get(trait, 0.0) for trait in traits))


def stated(preferences: Preferences, story: Story, news: News) -> float:
    return sum(weight for name, weight in preferences.tastes.items() if resolve(name, news).covers(story))


def taste(preferences: Preferences, story: Story, news: News) -> float:
    """From -1 to 1."""
    followed = any(mark.marks(story) for mark in preferences.followed)
    return _clipped(GUESSED * learned(preferences, story) + stated(preferences, story, news) + followed)


def leading_name(story: Story, news: News) -> str | None:
    """The name that a story is known by. Capitals mislead in a headline, so the name is taken from the text."""
    headline, *body = news.sentences(story.lead)
    title = terms(headline.parsed.text)
    sentences = [sentence.parsed for sentence in body[:3] or [headline]]
    entities = [entity for sentence in sentences for entity in sentence.entities]
    named = [e for e in entities if e.label in _NAMING and e.text[-1].isalpha() and len(e.text.split()) <= 4]
    named = [e for e in named if (last := terms(e.text.split()[-1])) and last <= title and "'" not in e.text]
    rarest = max(named, key=lambda e: max(map(news.search.specificity, terms(e.text) & title)), default=None)
    return as_it_is_used(rarest.text, rarest.label, " ".join(each.text for each in sentences)) if rarest else None


def _clipped(weight: float) -> float:
    return max(-1.0, min(1.0, weight))


def _section(category: str | None) -> list[str]:
    return [f"category {category.casefold()}"] if category else []
