"""Routes for a listener's preferences, and to export or erase all that is kept of them."""

from typing import Annotated, Any

import msgspec
from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field

from newsnav.conversation.api import Name
from newsnav.conversation.memory import FASTEST, MOST_BOOKMARKS, SLOWEST, Bookmark, Preferences
from newsnav.errors import NotFound
from newsnav.index.news import News
from newsnav.server.deps import Admin, Product, Talk

router = APIRouter(prefix="/listeners/{name:path}", tags=["listeners"])


class MarkedStory(BaseModel):
    id: Name = Field(description="A story's id: all that is needed to add one.")
    title: str | None = None
    url: str | None = None


Marks = Annotated[list[MarkedStory], Field(max_length=MOST_BOOKMARKS)]


class Choices(BaseModel):
    model_config = ConfigDict(extra="forbid")

    muted: list[Name] = Field(default=[], max_length=MOST_BOOKMARKS, description="Topics, categories and outlets.")
    followed: Marks = []
    saved: Marks = []
    speed: float = Field(default=1.0, ge=SLOWEST, le=FASTEST, allow_inf_nan=False)


@router.get("/preferences", dependencies=[Talk])
def preferences(name: Name, product: Product) -> Choices:
    return _choices(product.memories.of(name).preferences)


@router.put("/preferences", dependencies=[Talk])
def change_preferences(name: Name, choices: Choices, product: Product) -> Choices:
    """Replace the fields that are sent, and leave the rest."""

    def change(old: Preferences) -> Preferences:
        sent = {
            "muted": tuple(dict.fromkeys(choices.muted)),
            "followed": _bookmarks(choices.followed, old.followed, product.news),
            "saved": _bookmarks(choices.saved, old.saved, product.news),
            "speed": choices.speed,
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


def _bookmarks(wanted: list[MarkedStory], old: tuple[Bookmark, ...], news: News) -> tuple[Bookmark, ...]:
    known = {mark.id: mark for mark in old}
    for item in wanted:
        if item.id not in known:
            story = news.find(item.id)
            if story is None:
                raise NotFound(f"No story has the id {item.id}.")
            known[item.id] = Bookmark.of(story)
    return tuple(dict.fromkeys(known[item.id] for item in wanted))
