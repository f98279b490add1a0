"""What a podcast app reads: the RSS feed with its notes, Podcasting 2.0 chapters and a WebVTT transcript."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from email.utils import format_datetime
from html import escape
from typing import Any
from uuid import UUID

from lxml import etree
from lxml.builder import ElementMaker

from newsnav.english.phrases import podcast as phrases
from newsnav.podcast.contents import Chapter, EpisodeContents, Link

NAMESPACES = {
    "itunes": "http://www.itunes.com/dtds/podcast-1.0.dtd",
    "podcast": "https://podcastindex.org/namespace/1.0",
    "content": "http://purl.org/rss/1.0/modules/content/",
}
AUDIO_TYPE, CHAPTERS_TYPE, TRANSCRIPT_TYPE = "audio/mpeg", "application/json+chapters", "text/vtt"

_RSS = ElementMaker(nsmap=NAMESPACES)
_ITUNES, _PODCAST, _CONTENT = (ElementMaker(namespace=name, nsmap=NAMESPACES) for name in NAMESPACES.values())
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Episode:
    id: str
    made: datetime
    size: int  # of the audio, in bytes
    fetched: datetime | None
    contents: EpisodeContents


def feed(podcast_id: str, listener: str, episodes: Iterable[Episode], page: str, folder: str) -> bytes:
    """`page` is the address of newsnav's page, and `folder` the address that the podcast's files are under."""
    title, picture = _clean(phrases.podcast_title(listener)), f"{folder}/cover.png"
    channel = _RSS.channel(
        _RSS.title(title),
        _RSS.link(page),
        _RSS.description(phrases.DESCRIPTION),
        _RSS.language(phrases.LANGUAGE),
        _RSS.image(_RSS.url(picture), _RSS.title(title), _RSS.link(page)),
        _ITUNES.image(href=picture),
        _ITUNES.author("newsnav"),
        _ITUNES.category(text="News"),
        _ITUNES.explicit("false"),
        _ITUNES.block("Yes"),  # keeps it out of the directories of Apple and of the apps that follow Apple
        _PODCAST.locked("yes"),
        _PODCAST.guid(str(UUID(podcast_id))),
        *(_item(episode, f"{folder}/{episode.id}") for episode in episodes),
    )
    document: bytes = etree.tostring(_RSS.rss(channel, version="2.0"), encoding="utf-8", xml_declaration=True)
    return document


def _item(episode: Episode, stem: str) -> Any:
    contents = episode.contents
    notes = _clean("".join(map(_note, contents.chapters)))
    return _RSS.item(
        _RSS.title(contents.title),
        _RSS.guid(episode.id, isPermaLink="false"),
        _RSS.pubDate(format_datetime(episode.made, usegmt=True)),
        _RSS.description(notes),
        _CONTENT.encoded(notes),
        _RSS.enclosure(url=f"{stem}.mp3", length=str(episode.size), type=AUDIO_TYPE),
        _ITUNES.duration(str(round(contents.seconds))),
        _PODCAST.chapters(url=f"{stem}.json", type=CHAPTERS_TYPE),
        _PODCAST.transcript(url=f"{stem}.vtt", type=TRANSCRIPT_TYPE, language=phrases.LANGUAGE),
    )


def _note(chapter: Chapter) -> str:
    """As HTML. Apps make a time at the start of a line into a link to that place."""
    minutes, seconds = divmod(round(chapter.start), 60)
    heading = [] if chapter.title == chapter.links[0].title else [escape(chapter.title)]
    return f"<p>{minutes:02}:{seconds:02} {'<br>'.join([*heading, *map(_anchor, chapter.links)])}</p>"


def _anchor(link: Link) -> str:
    title = f'<a href="{escape(link.url)}">{escape(link.title)}</a>' if link.url else escape(link.title)
    return f"{title} ({escape(link.outlet)})" if link.outlet else title


def chapters(contents: EpisodeContents) -> dict[str, Any]:
    def described(chapter: Chapter) -> dict[str, Any]:
        url = next((link.url for link in chapter.links if link.title == chapter.title), None)
        return {"startTime": chapter.start, "title": chapter.title} | ({"url": url} if url else {})

    return {"version": "1.2.0", "chapters": [described(chapter) for chapter in contents.chapters]}


def transcript(contents: EpisodeContents) -> str:
    cues = (f"{_time(c.start)} --> {_time(c.end)}\n{escape(_clean(c.text), quote=False)}\n" for c in contents.cues)
    return "\n".join(["WEBVTT\n", *cues])


def _time(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
