"""The route that lists the stories for a listener."""

from datetime import date, datetime
from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from newsnav import clock
from newsnav.conversation.api import Name
from newsnav.newsroom import story_list
from newsnav.newsroom.listener_news import FeedCounts, ListenerNews
from newsnav.newsroom.running_order import section_of, with_best_lead
from newsnav.server.deps import Listener, Product, Talk

router = APIRouter(dependencies=[Talk], tags=["talk"])

ORDERS = {"prominence": story_list.by_prominence, "sections": story_list.in_running_order}


class StoryItem(BaseModel):
    id: str
    title: str
    url: str | None
    outlets: list[str]
    category: str | None
    updated: datetime
    day: date = Field(description="In the server's time zone.")
    section: str | None
    main: bool = Field(description="In its day's main news. Only `order=sections` has any.")
    opinion: bool
    heard: bool
    saved: bool
    followed: bool
    sample: bool


class Stories(BaseModel):
    items: list[StoryItem]
    more: bool = Field(description="Whether a larger `offset` gives more.")
    today: date
    days: list[date] = Field(description="Every day that has stories, the newest first.")
    sections: list[str]


@router.get("/stories")
def stories(
    product: Product,
    listener: Listener,
    limit: Annotated[int, Query(ge=0, le=500)] = 30,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    order: Literal["prominence", "sections"] = "prominence",
    q: Annotated[Name | None, Query(description="A topic, an outlet, or words of a headline.")] = None,
    section: Name | None = None,
    day: date | None = None,
    marked: Literal["saved", "followed"] | None = None,
) -> Stories:
    """The most prominent stories from the newest day on, less those that the listener has muted."""
    news, memory = product.news, product.memories.of(listener)
    theirs = ListenerNews(news, memory, clock.now(), skipped=(), feeds=FeedCounts(0, 0))
    wanted = story_list.Filter(q and q.strip(), section, day, marked)
    listed = list(islice(ORDERS[order](theirs, wanted), offset, offset + limit + 1))
    saved = story_list.marked_ids(memory.preferences.saved, news)
    followed = story_list.marked_ids(memory.preferences.followed, news)

    def item(each: story_list.Listed) -> StoryItem:
        story = with_best_lead(each.story, theirs)  # as it is read when it is opened
        return StoryItem(
            id=story.id,
            title=story.lead.title,
            url=story.lead.url,
            outlets=story.outlets,
            category=story.lead.category,
            updated=story.updated,
            day=each.day,
            section=section_of(each.story, news),
            main=each.main,
            opinion=story.lead.opinion,
            heard=theirs.knows(news.stories[story.id]),
            saved=story.id in saved,
            followed=story.id in followed,
            sample=story.lead.sample,
        )

    return Stories(
        items=list(map(item, listed[:limit])),
        more=len(listed) > limit,
        today=theirs.today,
        days=list(news.days),
        sections=story_list.sections_of(news),
    )
