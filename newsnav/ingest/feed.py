"""From a feed's items to entries: plain text, an outlet, a category, and how much of the article is known."""

import re
from urllib.parse import urlsplit

from newsnav.ingest import cleaning, links, markup, naming
from newsnav.ingest.dates import instant
from newsnav.ingest.entries import PARAGRAPH_BREAK, Contents, Entry
from newsnav.ingest.formats import Item, read_channel

WHOLE_ARTICLE = 150  # words; a shorter text is taken for a teaser
LONGEST_TITLE = 500

_MINOR_PATH = re.compile(
    r"/(?:live|live-?blog|live-news|live-updates|videos?|av|watch|audio|podcasts?|sounds|iplayer|gallery|in-pictures)/"
    r"|-live-(?:updates|blog)\b|\.(?:mp3|mp4|m4a)$"
)
_MINOR_TITLE = re.compile(
    r"^(?:live|watch|video|listen|podcast)(?: live)? ?[:|]|\blive (?:updates|blog)\b"
    r"|[-–—] (?:live!?|video|podcast|as it happened|in pictures)$",
    re.IGNORECASE,
)
_VIDEO_SITES = ("youtube.com", "youtu.be", "vimeo.com")
_AGGREGATORS = ("news.google.com",)  # their links lead to a script, and their texts are lists of other headlines


def read_feed(body: bytes, url: str = "") -> Contents:
    """`url` is known if the feed was fetched. The charset in its headers is not asked for, being so often wrong."""
    channel = read_channel(body)
    site = links.web_link(channel.site, url)
    found = [_link(item, url, site) for item in channel.items]
    site = site or next(filter(None, found), None) or links.web_link(url)
    title = markup.line(channel.title)[:LONGEST_TITLE] or None
    contents = Contents(
        links.host_of(site) if site else title or "", title=title, outlet=naming.outlet_name(title, site)
    )
    if channel.damage:
        contents.problems.append(channel.damage)
    language = markup.line(channel.language)[:20]
    if re.match(r"(?!en|und|mul)[a-z]{2}", language.lower()):
        contents.refusal = f"the feed says that its language is '{language}', and newsnav reads only English"
        contents.skipped = len(channel.items)
        contents.problems.append(contents.refusal)
        return contents
    section = naming.section_of_title(title) or naming.section_in(channel.labels) or naming.section_of_link(site)
    sites = {".".join(links.host_of(link).split(".")[-2:]) for link in found if link}
    aggregates = len(sites) > max(2, len(found) / 2)
    for number, (item, link) in enumerate(zip(channel.items, found, strict=True), 1):
        entry = _entry(item, link, contents.outlet, section, aggregates)
        if entry.title or entry.text:
            contents.entries.append(entry)
        else:
            contents.skip(f"item {number}", "it has neither a title nor a text")
    return contents


def _link(item: Item, url: str, site: str | None) -> str | None:
    link = links.web_link(item.link, url or site or "")
    return link and links.without_secrets_of(url, link)


def _entry(item: Item, link: str | None, outlet: str | None, section: str | None, aggregates: bool) -> Entry:
    title, host = markup.line(item.title)[:LONGEST_TITLE], links.host_of(link or "")
    texts = [cleaning.from_feed(markup.paragraphs(body)) for body in item.bodies]
    paragraphs, cut = max(texts, key=lambda text: sum(map(len, text[0])), default=([], False))
    if host in _AGGREGATORS:
        headline, _, credited = title.rpartition(" - ")
        title, outlet, paragraphs = headline or title, markup.line(item.source) or credited or outlet, []
    paragraphs = [paragraph for paragraph in paragraphs if paragraph != title]
    comments = aggregates and bool(paragraphs)  # on another site's page, whose text must not be credited to this feed
    if aggregates and not comments:
        outlet = markup.line(item.source) or naming.outlet_name(None, link) or outlet
    path = urlsplit(link or "").path
    long = sum(len(paragraph.split()) for paragraph in paragraphs) >= WHOLE_ARTICLE
    minor = bool(_MINOR_PATH.search(path) or _MINOR_TITLE.search(title)) or host in _VIDEO_SITES
    minor = minor or (item.recording and not _is_read_aloud(paragraphs))
    if minor and long:
        paragraphs = paragraphs[:2]
    whole = not cut and not minor and (long or not link)
    labels = [markup.line(label) for label in item.labels]
    category = naming.section_of_link(link) or naming.section_in(labels) or section or naming.category_in(labels)
    return Entry(
        guid=item.guid.strip() or None,
        url=link,
        title=title or None,
        text=PARAGRAPH_BREAK.join(paragraphs),
        extent="headline" if not paragraphs else "full" if whole else "summary",
        published=instant(item.date),
        outlet=outlet and naming.shortened(outlet),
        category=category,
        minor=minor,
        wants_page=bool(link) and not (whole or minor or comments or host in _AGGREGATORS),
    )


def _is_read_aloud(paragraphs: list[str]) -> bool:
    """Newsletters attach a recording to an essay, which is then no podcast's notes."""
    return sum(len(paragraph.split()) for paragraph in paragraphs) >= 4 * WHOLE_ARTICLE
