"""Routes for a listener's preferences, and to export or erase all that is kept of them."""

from datetime import time
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, field_validator

from newsnav.conversation.api import Name
from newsnav.conversation.memory import FASTEST, MOST_BOOKMARKS, SLOWEST, Bookmark, Preferences, Schedule
from newsnav.errors import NotFound
from newsnav.index.news import News
from newsnav.newsroom import mutes
from newsnav.newsroom.wishes import LONGEST_BRIEFING, MOST_TASTES, STRONGEST_TASTE
from newsnav.server.deps import Admin, Product, Talk

router = APIRouter(prefix="/listeners/{name:path}", tags=["listeners"])

EXAMPLES = 3  # of the headlines that a mute hides


class MarkedStory(BaseModel):
    id: Name = Field(description="A story's id: all that is needed to add one.")
    title: str | None = None
    url: str | None = None


Taste = Annotated[float, Field(ge=-STRONGEST_TASTE, le=STRONGEST_TASTE, allow_inf_nan=False)]
Marks = Annotated[list[MarkedStory], Field(max_length=MOST_BOOKMARKS)]


class DailyEpisode(BaseModel):
    model_config = ConfigDict(extra="forbid")

    at: time = Field(description="In the server's time zone.", examples=["07:00"])
    minutes: float = Field(ge=1, le=LONGEST_BRIEFING, allow_inf_nan=False)

    @field_validator("at")
    @classmethod
    def _without_zone(cls, at: time) -> time:
        if at.tzinfo:
            raise ValueError("give the time in the server's time zone, without an offset")
        return at


class Mute(BaseModel):
    name: str
    hides: int = Field(description=f"Of the {mutes.COUNTED} most prominent recent stories.")
    examples: list[str] = Field(description="The first of their headlines.")


class Mutes(BaseModel):
    items: list[Mute]


class Choices(BaseModel):
    model_config = ConfigDict(extra="forbid")

    muted: list[Name] = Field(default=[], max_length=MOST_BOOKMARKS, description="Topics, categories and outlets.")
    followed: Marks = []
    saved: Marks = []
    speed: float = Field(default=1.0, ge=SLOWEST, le=FASTEST, allow_inf_nan=False)
    tastes: dict[Name, Taste] = Field(default={}, max_length=MOST_TASTES, description="Above 0 for more of one.")
    episode: DailyEpisode | None = None


@router.get("/mutes", dependencies=[Talk])
def what_mutes_hide(name: Name, product: Product) -> Mutes:
    """Each mute, with the stories that it hides."""
    news = product.news
    hidden = {mute: mutes.hidden_by(mute, news) for mute in product.memories.of(name).preferences.muted}
    return Mutes(
        items=[
            Mute(name=mute, hides=len(stories), examples=[story.lead.title for story in stories[:EXAMPLES]])
            for mute, stories in hidden.items()
        ]
    )


@router.get("/preferences", dependencies=[Talk])
def preferences(name: Name, product: Product) -> Choices:
    return _choices(product.memories.of(name).preferences)


@router.put("/preferences", dependencies=[Talk])
def change_preferences(name: Name, choices: Choices, product: Product) -> Choices:
    """Replace the fields that are sent, and leave the rest."""

    def change(old: Preferences) -> Preferences:
        sent = {
            "muted": _distinct(choices.muted),
            "followed": _bookmarks(choices.followed, old.followed, product.news),
            "saved": _bookmarks(choices.saved, old.saved, product.news),
            "speed": choices.speed,
            "tastes": choices.tastes,
            "episode": choices.episode and Schedule(choices.episode.at, choices.episode.minutes),
        }
        return msgspec.structs.replace(old, **{field: sent[field] for field in choices.model_fields_set})

    return _choices(product.memories.change_preferences(name, change))


@router.get("", dependencies=[Admin])
def export(name: Name, product: Product) -> dict[str, Any]:
    """Everything that is stored of a listener."""
    return product.memories.export(name)


@router.delete("", dependencies=[Admin], status_code=204)
def erase(name: Name, product: Product) -> None:
    """Delete a listener's sessions, turns, preferences and memory of heard news."""
    product.memories.erase(name)


def _choices(preferences: Preferences) -> Choices:
    stored = msgspec.to_builtins(preferences)
    return Choices.model_validate({field: stored[field] for field in Choices.model_fields if field in stored})


def _distinct(names: list[str]) -> tuple[str, ...]:
    """Of "Sport" and "the sports", the first is kept."""
    kept: list[str] = []
    for name in names:
        if not any(mutes.same_subject(name, other) for other in kept):
            kept.append(name)
    return tuple(kept)


def _bookmarks(wanted: list[MarkedStory], old: tuple[Bookmark, ...], news: News) -> tuple[Bookmark, ...]:
    known = {mark.id: mark for mark in old}
    for item in wanted:
        if item.id not in known:
            story = news.find(item.id)
            if story is None:
                raise NotFound(f"No story has the id {item.id}.")
            known[item.id] = Bookmark.of(story)
    return tuple(dict.fromkeys(known[item.id] for item in wanted))
