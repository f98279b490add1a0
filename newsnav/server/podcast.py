"""Routes for a listener to manage their podcast."""

from datetime import datetime

import msgspec
import segno
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from newsnav import clock
from newsnav.conversation.api import Name
from newsnav.newsroom.wishes import LONGEST_BRIEFING
from newsnav.server.admin import Accepted, jobs_of
from newsnav.server.deps import Product, Talk
from newsnav.server.podcast_feed import StoredPodcasts, folder_of
from newsnav.service import timetable
from newsnav.storage import jobs

router = APIRouter(prefix="/listeners/{name:path}", dependencies=[Talk], tags=["podcast"])


class NewEpisode(BaseModel):
    model_config = ConfigDict(extra="forbid")

    minutes: float | None = Field(
        default=None, ge=1, le=LONGEST_BRIEFING, strict=True, description="By default that of the daily episode, or 10."
    )


class EpisodeItem(BaseModel):
    title: str
    made: datetime
    seconds: float
    url: str
    fetched: bool


class PodcastReply(BaseModel):
    url: str = Field(description="The feed's address, which needs no token. Keep it private.")
    qr_code: str = Field(description="The address as an SVG picture, in a `data:` address.")
    job_id: str | None = Field(description="Of an episode that is being made.")
    episodes: list[EpisodeItem]


@router.get("/podcast")
def podcast(name: Name, request: Request, response: Response, product: Product, stored: StoredPodcasts) -> PodcastReply:
    """The listener's private feed and its episodes."""
    own = stored.of(name)
    folder = folder_of(own, request)
    with product.database.read() as connection:
        due = jobs.due(connection, timetable.KIND, clock.now())
    response.headers["Cache-Control"] = "no-store"
    return PodcastReply(
        url=f"{folder}/feed.xml",
        qr_code=segno.make_qr(f"{folder}/feed.xml").svg_data_uri(scale=6, light="white"),
        job_id=next((job.id for job in due if job.arguments["podcast"] == own.id), None),
        episodes=[
            EpisodeItem(
                title=episode.contents.title,
                made=episode.made,
                seconds=episode.contents.seconds,
                url=f"{folder}/{episode.id}.mp3",
                fetched=episode.fetched is not None,
            )
            for episode in stored.listed(own)
        ],
    )


@router.post("/podcast/renew")
def renew(name: Name, request: Request, response: Response, product: Product, stored: StoredPodcasts) -> PodcastReply:
    """Give the feed a new address. The old one stops working at once."""
    stored.renew(name)
    return podcast(name, request, response, product, stored)


@router.post("/episodes", status_code=202)
def make_episode(
    name: Name, request: Request, product: Product, stored: StoredPodcasts, wanted: NewEpisode | None = None
) -> Accepted:
    """Make an episode now. The listener's own token can watch its job."""
    minutes = (wanted and wanted.minutes) or timetable.usual_minutes(product.memories.of(name).preferences)
    order = timetable.Order(stored.of(name).id, minutes)
    return Accepted(job_id=jobs_of(request).submit(timetable.KIND, msgspec.to_builtins(order)))
