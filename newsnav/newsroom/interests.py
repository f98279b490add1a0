"""What a listener cares for, learned from the stories that they ask about and the ones that they skip."""

from msgspec import structs

from newsnav.conversation.memory import Preferences
from newsnav.index.records import Sentence, Story
from newsnav.newsroom.subjects import terms

ASKED, SKIPPED = 0.3, -0.12
FADING = 0.98  # of every interest, at each new lesson
MOST_INTERESTS = 150
_NAMES = {"PERSON", "ORG", "GPE", "LOC", "EVENT", "NORP", "PRODUCT"}


def learn(preferences: Preferences, headline: Sentence, lesson: float) -> Preferences:
    interests = {trait: round(weight * FADING, 3) for trait, weight in preferences.interests.items()}
    names = " ".join(entity.text for entity in headline.parsed.entities if entity.label in _NAMES)
    for trait in sorted(terms(names)) + _section(headline.article.category):
        interests[trait] = max(-1.0, min(1.0, interests.get(trait, 0.0) + lesson))
    strongest = sorted(interests.items(), key=lambda interest: -abs(interest[1]))[:MOST_INTERESTS]
    return structs.replace(preferences, interests=dict(strongest))


def appeal(preferences: Preferences, story: Story, headline_terms: set[str]) -> float:
    """From -1 to 1."""
    total = sum(preferences.interests.get(trait, 0.0) for trait in [*headline_terms, *_section(story.lead.category)])
    return max(-1.0, min(1.0, total))


def _section(category: str | None) -> list[str]:
    return [f"category {category.casefold()}"] if category else []
