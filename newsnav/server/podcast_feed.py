"""What a podcast app fetches. The secret in each address stands in for a token."""

import re
from hashlib import sha256
from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import StreamingResponse

from newsnav.podcast import documents
from newsnav.server.access import is_forwarded, is_loopback
from newsnav.server.deps import Product
from newsnav.service.household import public_address
from newsnav.service.podcasts import Podcast, Podcasts

PREFIX = "/podcast/"
HEADERS = {"Cache-Control": "private, no-cache", "X-Robots-Tag": "noindex", "Access-Control-Allow-Origin": "*"}
METHODS = ["GET", "HEAD"]

_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")
_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)

router = APIRouter(prefix=PREFIX + "{secret}", include_in_schema=False)


async def _stored(product: Product) -> Podcasts:
    return Podcasts(product.database, product.memories)


StoredPodcasts = Annotated[Podcasts, Depends(_stored)]


def page_address(request: Request) -> str:
    """The server as the caller's device reaches it. A public host is a proxy that speaks HTTPS."""
    settings, headers = request.app.state.product.settings, request.headers
    scheme = "https" if headers.get("x-forwarded-proto", request.url.scheme).startswith("https") else "http"
    host = headers.get("x-forwarded-host", request.url.netloc).partition(",")[0].strip().lower()
    host = host if _HOST.fullmatch(host) else "localhost"
    name = re.sub(r":\d+$", "", host).strip("[]")
    if name in settings.public_hosts:
        return f"{scheme if 'x-forwarded-proto' in headers else 'https'}://{host}"
    if (is_loopback(name) or is_forwarded(request)) and (public := public_address(settings)):
        return public
    return f"{scheme}://{host}"


def folder_of(podcast: Podcast, request: Request) -> str:
    return f"{page_address(request)}{PREFIX}{podcast.secret}"


@router.api_route("/feed.xml", methods=METHODS)
def feed(secret: str, request: Request, stored: StoredPodcasts) -> Response:
    podcast = stored.at(secret)
    page, folder = page_address(request), folder_of(podcast, request)
    document = documents.feed(podcast.id, podcast.listener, stored.listed(podcast), page, folder)
    return _whole(request, document, "application/rss+xml; charset=utf-8")


@router.api_route("/cover.png", methods=METHODS)
def picture(secret: str, request: Request, stored: StoredPodcasts) -> Response:
    from newsnav.podcast.cover import cover

    stored.at(secret)
    return _whole(request, cover(), "image/png")


@router.api_route("/{episode_id}.json", methods=METHODS)
def chapters(secret: str, episode_id: str, request: Request, stored: StoredPodcasts) -> Response:
    contents = stored.episode(stored.at(secret), episode_id).contents
    return _whole(request, msgspec.json.encode(documents.chapters(contents)), documents.CHAPTERS_TYPE)


@router.api_route("/{episode_id}.vtt", methods=METHODS)
def transcript(secret: str, episode_id: str, request: Request, stored: StoredPodcasts) -> Response:
    contents = stored.episode(stored.at(secret), episode_id).contents
    return _whole(request, documents.transcript(contents).encode(), documents.TRANSCRIPT_TYPE)


@router.api_route("/{episode_id}.mp3", methods=METHODS)
def audio(secret: str, episode_id: str, request: Request, stored: StoredPodcasts) -> Response:
    podcast = stored.at(secret)
    episode = stored.episode(podcast, episode_id)
    headers = {**HEADERS, "ETag": f'"{episode.id}"', "Accept-Ranges": "bytes"}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    wanted = byte_range(request.headers.get("range", ""), episode.size)
    start, end = wanted or (0, episode.size)
    headers["Content-Length"] = str(end - start)
    if wanted:
        headers["Content-Range"] = f"bytes {start}-{end - 1}/{episode.size}"
    body = stored.audio(podcast, episode, start, end) if request.method == "GET" else iter(())
    return StreamingResponse(body, 206 if wanted else 200, headers, documents.AUDIO_TYPE)


def byte_range(header: str, size: int) -> tuple[int, int] | None:
    """Its start, and the byte after its end. None means the whole file, which RFC 9110 allows for any odd header.

    An episode's audio never changes, so `If-Range` need not be checked.
    """
    if not (match := _RANGE.fullmatch(header)) or not any(match.groups()):
        return None
    first, last = match.groups()
    if first and last and int(last) < int(first):
        return None
    start = int(first) if first else max(size - int(last), 0)
    if start >= size:
        raise HTTPException(416, "That range is past the end of the file.", {"Content-Range": f"bytes */{size}"})
    return start, min(int(last) + 1, size) if first and last else size


def _whole(request: Request, body: bytes, media_type: str) -> Response:
    headers = {**HEADERS, "ETag": f'"{sha256(body).hexdigest()[:32]}"'}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(body, headers=headers, media_type=media_type)
