"""How prominent each story of a day is, whoever is listening."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from math import log
from typing import NamedTuple

from newsnav.index.records import Story

PER_DOUBLING_OF_OUTLETS = 0.6
PER_HOUR_OF_AGE = 0.02
THIN = {"full": 0.0, "summary": 0.15, "headline": 0.5}
MINOR = 1.0
CROWDING = 0.3  # times the log of a story's rank within its outlet, and half as much within its category


class Ranked(NamedTuple):
    prominence: float
    story: Story


def front_pages(stories: Iterable[Story]) -> dict[date, list[Ranked]]:
    days = defaultdict(list)
    for story in stories:
        days[story.day].append(story)
    return {day: _front_page(days[day]) for day in sorted(days, reverse=True)}


def _front_page(stories: list[Story]) -> list[Ranked]:
    latest = max(story.updated for story in stories)

    def merit(story: Story) -> float:
        carriers = len({article.outlet or article.id for article in story.articles})
        hours = (latest - story.updated).total_seconds() / 3600
        weakness = THIN[story.lead.extent] + MINOR * story.lead.minor + PER_HOUR_OF_AGE * hours
        return PER_DOUBLING_OF_OUTLETS * log(carriers, 2) - weakness

    outlets: Counter[str | None] = Counter()
    categories: Counter[str | None] = Counter()
    page = []
    for score, story in sorted(((merit(story), story) for story in stories), key=lambda s: (-s[0], s[1].lead.id)):
        outlets[story.lead.outlet] += 1
        categories[story.lead.category] += 1
        crowding = log(outlets[story.lead.outlet]) + log(categories[story.lead.category]) / 2
        page.append(Ranked(score - CROWDING * crowding, story))
    return sorted(page, key=lambda ranked: -ranked.prominence)
